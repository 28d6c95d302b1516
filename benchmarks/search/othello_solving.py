"""Solves the French Othello Federation's positions 40 to 49, in turns with Zebra."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.inputs import peer_path
from benchmarks.report import Row
from benchmarks.search.othello_endgames import FIRST, Problem, problems

SPEED_UP = 3
TRIVIAL = Problem(0, "O" * 30 + "X" * 30 + "---- O", {})
"""Its time is what Zebra needs to start, which is not counted."""


def zebra_solves(program: Path, problem: Problem) -> tuple[int, float]:
    """The margin and the seconds, with one thread, no book and a table of 64 MB."""
    with TemporaryDirectory() as folder:
        script, results = Path(folder, "script"), Path(folder, "results")
        script.write_text(f"{problem.position}\n")
        Path(folder, "coeffs2.bin").symlink_to(program.with_name("coeffs2.bin"))
        words = [
            "-n",
            "1",
            "-b",
            "0",
            "-h",
            "22",
            "-line",
            "1",
            "-script",
            str(script),
            str(results),
        ]
        started = time.perf_counter()
        subprocess.run([program, *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - started
        black, _, white, *_ = results.read_text().split()
    lead = int(black) - int(white)
    return lead if problem.position.endswith("X") else -lead, seconds


def run(scale: float) -> Iterator[Row]:
    program = Path(peer_path("BESTMOVE_ZEBRA", "the path of Zebra")).resolve().with_name("scrzebra")
    _, to_start = zebra_solves(program, TRIVIAL)
    ours = theirs = 0.0
    for problem in problems(scale):
        ours += problem.solve().time_ms / 1000
        margin, seconds = zebra_solves(program, problem)
        if margin != problem.margin:
            raise SystemExit(f"Zebra gives position {problem.number} a margin of {margin}.")
        theirs += seconds - to_start
        print(f"so far: {ours:.1f} s to {theirs:.1f} s", file=sys.stderr)
    yield Row(
        f"Othello positions {FIRST} to {problem.number}, exact",
        f"{ours:.1f} s",
        f"Zebra: {theirs:.1f} s",
        f"{theirs / ours:.2f} times as fast",
        f"{SPEED_UP} times",
        theirs / ours >= SPEED_UP,
    )
