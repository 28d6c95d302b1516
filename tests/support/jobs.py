"""Running batch jobs in tests."""

import contextlib
import csv
import json
import random
import subprocess
import sys
import time
from typing import NamedTuple

import psutil
import pytest
from click.testing import CliRunner

from bestmove.cli import main
from support import ROOT

TROUBLE = {
    "BESTMOVE_GAMES": "trouble=support.troublesome:Trouble",
    "PYTHONPATH": str(ROOT / "tests"),
}


class Finished(NamedTuple):
    status: int
    said: str
    rows: list[dict]


def run_job(source, output, *flags, command="batch"):
    """Runs the command in this process, which saves starting Python. Its workers are real."""
    arguments = [command, source, "-o", output, *flags]
    if "--scheduler" not in flags:
        arguments[1:1] = ["--workers", 1]
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return Finished(
        result.exit_code, result.stderr, read_rows(output) if result.exit_code < 2 else []
    )


@contextlib.contextmanager
def started_job(*arguments, **options):
    command = [sys.executable, "-m", "bestmove", "batch", *map(str, arguments)]
    with subprocess.Popen(command, text=True, **{"stderr": subprocess.PIPE} | options) as job:
        try:
            yield job
        finally:
            job.kill()


def read_rows(path):
    if path.suffix == ".parquet":
        return pytest.importorskip("pyarrow.parquet").read_table(path).to_pylist()
    if path.suffix in (".pgn", ".pdn"):
        return path.read_text(encoding="utf-8").split("\n\n")[:-1]
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


def timeless(rows):
    """Output rows, from any format, without their timings."""
    return [
        {**row, "stats.time_ms": None, "stats": {**row.get("stats", {}), "time_ms": None}}
        for row in rows
    ]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def varied_rows(count, depth=5):
    """Trees, positions and bad rows, with ids that CSV must quote."""
    rng = random.Random(1)
    for index in range(count):
        label = {"id": f'row "{index}",\r\nof {count}'}
        if index % 17 == 16:
            yield label | {"tree": []}
        elif index % 2:
            yield label | {"random": {"depth": 4, "branching": 3, "seed": index}}
        else:
            moves = "".join(rng.choices("1234567", k=6))
            yield label | {"game": "connect4", "moves": moves, "depth": depth}


def wait_until(condition, what):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.002)


def wait_for_size(path, size):
    wait_until(lambda: path.exists() and path.stat().st_size >= size, f"{size} bytes of output")


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
