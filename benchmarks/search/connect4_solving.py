"""Connect Four's exact solves, beside BitBully without its book."""

import functools
import statistics
from collections.abc import Iterator

import bitbully

import bestmove
from benchmarks.inputs import suite_lines
from benchmarks.report import Row, ratio_row, timed

Case = tuple[str, int]  # moves, and their published score

EMPTY_BOARD = ("", 1)
SETS = {"middle-medium": 1000, "begin-medium": 1000, "begin-hard": 50}
TURNS = 20
THREAD_RUNS = 5


def run(scale: float) -> Iterator[Row]:
    for name, size in SETS.items():
        yield beside_bitbully(name, round(size * scale), target=3)
    if scale >= 1:
        work = "Connect Four, the empty board"
        yield _race(work, [EMPTY_BOARD], target=10)
        runs = [(_solve(EMPTY_BOARD), _solve(EMPTY_BOARD, threads=2)) for _ in range(THREAD_RUNS)]
        alone, shared = map(statistics.median, zip(*runs, strict=True))
        yield ratio_row(f"{work}, two threads", shared, "one", alone, 1.6)


def beside_bitbully(name: str, size: int, target: float) -> Row:
    """Solves the first positions of a public set. Each side must get every published score."""
    lines = suite_lines(f"connect4/{name}.txt")[: max(1, size)]
    cases = [(moves, int(score)) for moves, score in map(str.split, lines)]
    return _race(f"Connect Four `{name}`, {len(cases):,} positions", cases, target)


def _race(work: str, cases: list[Case], target: float) -> Row:
    """The two take turns, so that a change in the machine's speed meets both."""
    ours = theirs = 0.0
    for turn in range(TURNS):
        ours += sum(map(_solve, cases[turn::TURNS]))
        theirs += sum(map(_bitbully, cases[turn::TURNS]))
    return ratio_row(work, ours, "BitBully", theirs, target)


def _solve(case: Case, threads: int = 1) -> float:
    moves, score = case
    answer, seconds = timed(
        lambda: bestmove.search("connect4", moves=moves, solve=True, lookup=False, threads=threads)
    )
    if (answer.value, answer.exact) != (score, True) or (not moves and answer.best_move != "4"):
        raise SystemExit(f"bestmove gave column {answer.best_move}, {answer.value} for {case}")
    return seconds


def _bitbully(case: Case) -> float:
    """Only its search is timed: not emptying its table, nor setting up its board."""
    moves, score = case
    board = bitbully.Board([int(column) - 1 for column in moves])
    _agent().reset_transposition_table()
    value, seconds = timed(lambda: _agent().mtdf(board))
    if value != score:
        raise SystemExit(f"BitBully gave {value} for {case}")
    return seconds


@functools.cache
def _agent() -> bitbully.BitBully:
    return bitbully.BitBully(opening_book=None)
