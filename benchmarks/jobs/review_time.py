"""The CPU time of reviews at the default limits, beside another installation of bestmove."""

import json
import subprocess
import sys
from collections.abc import Iterator

from benchmarks.inputs import peer_path, spread
from benchmarks.jobs.marks import connect4_games
from benchmarks.jobs.review import RECORDS, games
from benchmarks.report import Row

GAMES = 4
TIMER = """
import json, sys, time, bestmove
game, record = json.load(sys.stdin)
bestmove.search(game, nodes=1)
started = time.process_time()
bestmove.review(game, moves=record)
print(time.process_time() - started)
"""


def seconds(python: str, game: str, record: str | list[str]) -> float:
    command, request = [python, "-I", "-c", TIMER], json.dumps([game, record])
    return float(subprocess.check_output(command, input=request, text=True))


def run(scale: float) -> Iterator[Row]:
    release = peer_path("BESTMOVE_RELEASE", "the path of another installation's Python")
    count = max(1, round(GAMES * scale))
    samples = {game: spread(games(game), count / len(games(game))) for game in RECORDS}
    for game, records in (samples | {"connect4": connect4_games(count)}).items():
        pairs = [
            [seconds(each, game, one) for each in (sys.executable, release)] for one in records
        ]
        ours, theirs = map(sum, zip(*pairs, strict=True))
        yield Row(
            f"Reviewing {len(records)} games of {game}",
            f"{ours:.1f} s",
            f"the release: {theirs:.1f} s",
            f"{ours / theirs:.2f}× the CPU time",
            "at most 1.5×",
            ours <= 1.5 * theirs,
        )
