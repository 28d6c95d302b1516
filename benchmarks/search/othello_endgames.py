"""Solves the French Othello Federation's positions 40 to 49 on the vector and portable builds."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import bestmove
from benchmarks.inputs import suite_lines
from benchmarks.report import Row
from bestmove._core import BUILT, VARIANT
from bestmove.games.answers import SearchStats

ROOT = Path(__file__).resolve().parents[2]
FIRST = 40
POSITIONS = 10
SPEED_UP = 1.5
MOST_NODES = 2e9


class Effort(NamedTuple):
    variant: str
    nodes: int
    seconds: float

    def __str__(self) -> str:
        return (
            f"{self.variant}: {self.seconds:.1f} s, {self.nodes / self.seconds / 1e6:.0f} M nodes/s"
        )


class Problem(NamedTuple):
    number: int
    position: str
    scores: dict[str, int]

    @property
    def margin(self) -> int:
        return max(self.scores.values())

    def solve(self) -> SearchStats:
        """Checks the score and the move."""
        answer = bestmove.search("othello", self.position, solve=True)
        found = f"{VARIANT}, position {self.number}: {answer.best_move} {answer.value:+}"
        if not (
            answer.exact and answer.value == self.margin == self.scores.get(str(answer.best_move))
        ):
            raise SystemExit(f"Wrong answer on {found}; the scores are {self.scores}.")
        print(f"{found}, {answer.stats.nodes:,} nodes", file=sys.stderr)
        return answer.stats


def problems(scale: float) -> list[Problem]:
    found = []
    lines = suite_lines("othello/fforum-40-59.obf")[:POSITIONS]
    for number, line in enumerate(lines[: max(1, round(POSITIONS * scale))], FIRST):
        position, *notes = line.strip().rstrip(";").split(";")
        scores = {move.strip().lower(): int(score) for move, score in (n.split(":") for n in notes)}
        found.append(Problem(number, position, scores))
    return found


def solve(scale: float) -> Effort:
    stats = [problem.solve() for problem in problems(scale)]
    return Effort(VARIANT, sum(s.nodes for s in stats), sum(s.time_ms for s in stats) / 1000)


def solve_apart(scale: float, *, portable: bool) -> Effort:
    """A process chooses its build once, at import, so each build gets its own."""
    child = subprocess.run(
        [sys.executable, "-m", __name__, str(scale)],
        env={**os.environ, "BESTMOVE_PORTABLE": str(int(portable))},
        cwd=ROOT,
        stdout=subprocess.PIPE,
        check=True,
    )
    return Effort(*json.loads(child.stdout))


def run(scale: float) -> Iterator[Row]:
    if len(BUILT) < 2:
        raise SystemExit("This benchmark needs both builds: add --no-editable to `uv run`.")
    count = len(problems(scale))
    work = f"Othello positions {FIRST} to {FIRST + count - 1}, exact"
    vector, portable = solve_apart(scale, portable=False), solve_apart(scale, portable=True)
    ratio = portable.seconds / vector.seconds
    yield Row(
        work,
        str(vector),
        str(portable),
        f"{ratio:.2f} times as fast",
        f"{SPEED_UP} times",
        ratio >= SPEED_UP,
    )
    yield Row(
        f"{work}: nodes",
        f"{vector.nodes:,}",
        f"{portable.variant}: {portable.nodes:,}",
        f"{vector.nodes / 1e9:.2f} billion",
        f"under {MOST_NODES / 1e9:.0f} billion for all {POSITIONS}",
        count == POSITIONS and vector.nodes < MOST_NODES,
    )


if __name__ == "__main__":
    print(json.dumps(solve(float(sys.argv[1]))))
