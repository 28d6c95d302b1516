"""Large Parquet and PGN jobs: memory against size, and the rows after ten kills."""

import hashlib
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import bestmove
from benchmarks.jobs.batch import DISTINCT_POSITIONS, measure, random_position
from benchmarks.report import Row

KILLS = 10


def run(scale: float) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        source, output = Path(name, "in.parquet"), Path(name, "out.parquet")
        yield from trial("Parquet rows", round(1_000_000 * scale), write_parquet, source, output)
        source, output = Path(name, "in.pgn"), Path(name, "out.jsonl")
        yield from trial("games in PGN", round(100_000 * scale), write_pgn, source, output)


def trial(
    what: str, count: int, write: Callable[[Path, int], None], source: Path, output: Path
) -> Iterator[Row]:
    job = [sys.executable, "-m", "bestmove", "batch", source, "-o", output, "--depth=1"]
    write(source, count // 10)
    small = measure([*job, "--overwrite"])
    write(source, count)
    large = measure([*job, "--overwrite"])
    ratio = large.megabytes / small.megabytes
    yield Row(
        f"{count:,} {what}: peak memory of all processes",
        f"{large.megabytes:.0f} MB",
        f"a tenth: {small.megabytes:.0f} MB",
        f"{ratio:.2f}×",
        "at most 1.2×",
        ratio <= 1.2,
    )
    undisturbed = digest(output)
    output.unlink()
    kills = sum(kill_later([*job, "--resume"], output, count * n * 30) for n in range(KILLS))
    measure([*job, "--resume"])
    is_same = digest(output) == undisturbed
    result = "the same rows" if is_same else "other rows"
    work = f"The same job, killed {kills} times and resumed"
    yield Row(work, result, "undisturbed", result, "the same", is_same and kills == KILLS)


def kill_later(command: list[str | Path], output: Path, size: int) -> bool:
    """Kills a job once its rows pass so many bytes. False if it ended first."""
    rows = output.with_name(f"{output.name}.partial") if output.suffix == ".parquet" else output
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as job:
        while job.poll() is None and not (rows.exists() and rows.stat().st_size > size):
            time.sleep(0.01)
        job.kill()
    return job.returncode < 0


def digest(output: Path) -> bytes:
    """Of the rows without their timings."""
    found = hashlib.sha256()
    if output.suffix == ".parquet":
        for batch in pq.ParquetFile(output).iter_batches():
            for row in batch.drop_columns("stats.time_ms").to_pylist():
                found.update(repr(row).encode())
    else:
        with output.open("rb") as file:
            for line in file:
                found.update(re.sub(rb'"time_ms":[^,}]*', b"", line))
    return found.digest()


def write_parquet(path: Path, count: int) -> None:
    """One row group, which is the hardest to read in little memory."""
    rng = random.Random(1)
    games = [rng.choices("1234567", k=6) for _ in range(DISTINCT_POSITIONS)]
    columns = {
        "id": range(count),
        "game": ["connect4"] * count,
        "moves": ["".join(games[index % len(games)]) for index in range(count)],
        "note": [rng.randbytes(16).hex() for _ in range(count)],
    }
    pq.write_table(pa.table(columns), path, row_group_size=count)


def write_pgn(path: Path, count: int) -> None:
    rng, games = random.Random(1), []
    for _ in range(100):
        played = bestmove.position(**random_position(rng, "chess", 60), include=["history"]).history
        numbers = (f"{ply // 2 + 1}. " * (ply % 2 == 0) for ply in range(len(played)))
        games.append(" ".join(n + move.move_text for n, move in zip(numbers, played, strict=True)))
    with path.open("w") as file:
        for index in range(count):
            file.write(f'[Event "Game {index}"]\n[Result "*"]\n\n{games[index % 100]} *\n\n')
