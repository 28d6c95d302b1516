"""The four games with networks, on two threads against the same engine on one."""

from collections.abc import Iterator
from itertools import islice
from statistics import mean

import bestmove
from benchmarks.matches.equal_time import GAMES
from benchmarks.matches.match import pairs, summary
from benchmarks.matches.release import MATCHES
from benchmarks.report import Row

MOVE_MS = 20
TARGET = 0.58
LINES = list(MATCHES)


def run(scale: float, lines: list[str] = LINES) -> Iterator[Row]:
    one = {"time_ms": MOVE_MS, "lookup": False}
    for game in lines:
        title, openings, _ = MATCHES[game]
        starts = list(islice(openings(), pairs(GAMES, scale)))
        records = bestmove.match(
            game, one | {"threads": 2}, one, games=2 * len(starts), openings=starts, workers=1
        ).records
        points = [record.points for record in records]
        ours, theirs = (sum(record.time_ms[side] for record in records) / 1000 for side in (0, 1))
        yield Row(
            f"{title}, {len(points)} games",
            f"two threads: {ours:.0f} s",
            f"one: {theirs:.0f} s",
            summary(points),
            f"{TARGET:.0%}",
            mean(points) >= TARGET,
        )
