"""Connect Four's long solves, beside BitBully without its book."""

import functools
import multiprocessing
import statistics
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import bitbully

import bestmove
from benchmarks.match import GAMES_AT_ONCE
from benchmarks.report import SUITES, Row, ratio_row, timed

Case = tuple[str, int]  # moves, and their published score

EMPTY_BOARD = ("", 1)
THREAD_RUNS = 3


def run(scale: float) -> Iterator[Row]:
    """Two cases are solved at a time, each by us and then by BitBully on the same core."""
    works = {"Connect Four, the empty board": ([EMPTY_BOARD], 10)} if scale >= 1 else {}
    for name, size in (("begin-hard", 50), ("begin-medium", 1000)):
        cases = _cases(name, round(size * scale))
        works[_title(name, cases)] = (cases, 3)
    with ProcessPoolExecutor(GAMES_AT_ONCE, multiprocessing.get_context("spawn")) as pool:
        races = [pool.map(_race, cases) for cases, _ in works.values()]
        for (work, (_, target)), times in zip(works.items(), races, strict=True):
            yield _row(work, list(times), target)
    if scale >= 1:
        runs = [(_solve(EMPTY_BOARD), _solve(EMPTY_BOARD, threads=2)) for _ in range(THREAD_RUNS)]
        alone, shared = map(statistics.median, zip(*runs, strict=True))
        yield ratio_row("Connect Four, the empty board, two threads", shared, "one", alone, 1.6)


def beside_bitbully(name: str, size: int, target: float) -> Row:
    """Solves the first positions of a public set. Each side must get every published score."""
    cases = _cases(name, size)
    ours = [_solve(case) for case in cases]
    return _row(_title(name, cases), list(zip(ours, map(_bitbully, cases), strict=True)), target)


def _cases(name: str, size: int) -> list[Case]:
    lines = (SUITES / "connect4" / f"{name}.txt").read_text().splitlines()[: max(1, size)]
    return [(moves, int(score)) for moves, score in map(str.split, lines)]


def _title(name: str, cases: list[Case]) -> str:
    return f"Connect Four `{name}`, {len(cases):,} positions"


def _row(work: str, times: list[tuple[float, float]], target: float) -> Row:
    ours, theirs = map(sum, zip(*times, strict=True))
    return ratio_row(work, ours, "BitBully", theirs, target)


def _race(case: Case) -> tuple[float, float]:
    return _solve(case), _bitbully(case)


def _solve(case: Case, threads: int = 1) -> float:
    moves, score = case
    answer, seconds = timed(
        lambda: bestmove.search("connect4", moves=moves, solve=True, threads=threads)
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
