"""Batch jobs: memory and time against size, two cores against one, and one against a plain loop."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import bestmove
from benchmarks.report import Row

PLAIN_LOOP = """
import json, sys, bestmove
with open(sys.argv[1]) as rows, open(sys.argv[2], "w") as output:
    for row in rows:
        print(json.dumps(bestmove.search(**json.loads(row)).to_dict()), file=output)
"""
DISTINCT_POSITIONS = 2000


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(scale: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        yield from growth(Path(name), round(100_000 * scale))
        yield from speed(Path(name), round(20_000 * scale))


def growth(folder: Path, count: int) -> Iterator[Row]:
    rng = random.Random(1)
    requests = [
        random_position(rng, game, plies) | {"solve": True}
        for _ in range(min(count, DISTINCT_POSITIONS) // 2)
        for game, plies in (("tictactoe", rng.randint(2, 6)), ("connect4", 32))
    ]
    small = measure(job(write_rows(folder, requests, count)))
    large = measure(job(write_rows(folder, requests, 10 * count)))
    work, peer = f"{10 * count:,} tic-tac-toe and late Connect Four rows", f"{count:,} rows"
    memory, longer = large.megabytes / small.megabytes, large.seconds / small.seconds
    yield Row(
        f"{work}: peak memory of all processes",
        f"{large.megabytes:.0f} MB",
        f"{peer}: {small.megabytes:.0f} MB",
        f"{memory:.2f}×",
        "at most 1.2×",
        memory <= 1.2,
    )
    yield Row(
        f"{work}: time",
        f"{large.seconds:.1f} s",
        f"{peer}: {small.seconds:.1f} s",
        f"{longer:.1f}×",
        "about 10× (at most 12×)",
        longer <= 12,
    )


def speed(folder: Path, count: int) -> Iterator[Row]:
    """The rows are the shallowest searches that take a millisecond: the hardest case for a job."""
    rng = random.Random(2)
    positions = [random_position(rng, "connect4", 8) for _ in range(min(count, DISTINCT_POSITIONS))]
    depth = next(d for d in range(1, 43) if mean_ms(positions[:100], d) >= 1)
    source = write_rows(folder, [position | {"depth": depth} for position in positions], count)
    loop = measure([sys.executable, "-c", PLAIN_LOOP, source, folder / "loop.jsonl"], cores=1)
    one = measure([*job(source), "--workers", "1"], cores=1)
    two = measure([*job(source), "--workers", "2"], cores=2)
    work = f"{count:,} rows of {1000 * loop.seconds / count:.1f} ms"
    overhead, gain = one.seconds / loop.seconds, one.seconds / two.seconds
    yield Row(
        f"{work}, on one core",
        f"{one.seconds:.1f} s",
        f"a plain loop: {loop.seconds:.1f} s",
        f"{overhead:.2f}× the time",
        "at most 1.1×",
        overhead <= 1.1,
    )
    yield Row(
        f"{work}, on two cores",
        f"{two.seconds:.1f} s",
        f"one core: {one.seconds:.1f} s",
        f"{gain:.2f}× the speed",
        "at least 1.8×",
        gain >= 1.8,
    )


def random_position(rng: random.Random, game: str, plies: int) -> dict[str, Any]:
    """A game that is still going after so many random moves."""
    moves: list[str] = []
    while len(moves) < plies:
        legal = bestmove.position(game, moves=moves).legal_moves
        after = [[*moves, move] for move in rng.sample(legal, len(legal))]
        moves = next((m for m in after if bestmove.position(game, moves=m).result is None), [])
    return {"game": game, "moves": moves}


def mean_ms(positions: list[dict[str, Any]], depth: int) -> float:
    started = time.process_time()
    for position in positions:
        bestmove.search(**position, depth=depth)
    return 1000 * (time.process_time() - started) / len(positions)


def write_rows(folder: Path, requests: list[dict[str, Any]], count: int) -> Path:
    path, lines = folder / "rows.jsonl", [json.dumps(request) + "\n" for request in requests]
    with path.open("w") as file:
        file.writelines(lines[index % len(lines)] for index in range(count))
    return path


def job(source: Path) -> list[str | Path]:
    output = source.with_name("out.jsonl")
    output.unlink(missing_ok=True)
    return [sys.executable, "-m", "bestmove", "batch", source, "-o", output]


def measure(command: list[str | Path], cores: int | None = None) -> Cost:
    """The command and all its children are confined to so many cores."""
    try:
        import psutil
    except ModuleNotFoundError:
        raise SystemExit("The batch benchmark needs psutil.") from None
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started, peak = time.monotonic(), 0
    process = psutil.Popen(
        command, stderr=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    while True:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
            status = process.wait(0.5)
            break
        except (psutil.TimeoutExpired, psutil.NoSuchProcess):
            continue
    if status != 0:
        raise SystemExit(f"{command[:4]} ended with status {status}.")
    return Cost(time.monotonic() - started, peak / 1e6)
