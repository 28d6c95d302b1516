"""Connect Four's long solves, beside BitBully without its book."""

import statistics
from collections.abc import Iterator

import bestmove
from benchmarks.report import SUITES, Row, ratio_row, timed

OUR_RUNS = 3


def run(scale: float) -> Iterator[Row]:
    yield beside_bitbully("begin-medium", 1000, scale, target=3)
    yield beside_bitbully("begin-hard", 50, scale, target=3)
    if scale >= 1:
        alone, shared = _empty_board(threads=1), _empty_board(threads=2)
        yield ratio_row(
            "Connect Four, the empty board", alone, "BitBully", _bitbully([("", 1)]), 10
        )
        yield ratio_row("The same with two threads", shared, "one thread", alone, 1.6)


def beside_bitbully(name: str, size: int, scale: float, target: float) -> Row:
    """Solves the first positions of a public set. Each side must get every published score."""
    lines = (SUITES / "connect4" / f"{name}.txt").read_text().splitlines()
    cases = [(m, int(s)) for m, s in map(str.split, lines[: max(1, round(size * scale))])]
    ours = sum(_solve(moves, score)[1] for moves, score in cases)
    work = f"Connect Four `{name}`, {len(cases)} positions"
    return ratio_row(work, ours, "BitBully", _bitbully(cases), target)


def _solve(moves: str, score: int, threads: int = 1) -> tuple[bestmove.SearchAnswer, float]:
    answer, seconds = timed(
        lambda: bestmove.search("connect4", moves=moves, solve=True, threads=threads)
    )
    if (answer.value, answer.exact) != (score, True):
        raise SystemExit(f"bestmove gave {answer.value} for {moves!r}, not {score}")
    return answer, seconds


def _empty_board(threads: int) -> float:
    runs = [_solve("", 1, threads) for _ in range(OUR_RUNS)]
    if any(answer.best_move != "4" for answer, _ in runs):
        raise SystemExit("bestmove did not open in column 4")
    return statistics.median(seconds for _, seconds in runs)


def _bitbully(cases: list[tuple[str, int]]) -> float:
    """Only its search is timed: not emptying its table, nor setting up its board."""
    import bitbully

    agent = bitbully.BitBully(opening_book=None)
    total = 0.0
    for moves, score in cases:
        board = bitbully.Board([int(column) - 1 for column in moves])
        agent.reset_transposition_table()
        value, seconds = timed(lambda board=board: agent.mtdf(board))
        if value != score:
            raise SystemExit(f"BitBully gave {value} for {moves!r}, not {score}")
        total += seconds
    return total
