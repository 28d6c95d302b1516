"""Chess problems: Win at Chess, and the exact distance of short mates."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import bestmove
import chess
from benchmarks.inputs import spread, suite_lines
from benchmarks.matches.match import GAMES_AT_ONCE
from benchmarks.report import Row

LONGEST_MATE = 4


def finds_best_move(epd: str, **limits: Any) -> bool:
    _, operations = chess.Board.from_epd(epd)
    best = {move.uci() for move in operations["bm"]}
    return bestmove.search("chess", epd, **limits).best_move in best


def mate_in(epd: str) -> int:
    """In moves; negative when the mover is mated."""
    return int(epd.partition("bm #")[2].partition(";")[0])


def finds_exact_mate(epd: str, **limits: Any) -> bool:
    moves = mate_in(epd)
    truth = ("win", 2 * moves - 1) if moves > 0 else ("loss", -2 * moves)
    answer = bestmove.search("chess", epd, solve=True, lookup=False, **limits)
    if answer.outcome and (answer.outcome != truth[0] or (answer.plies_to_end or 0) < truth[1]):
        raise SystemExit(f"A false claim, {answer.outcome} in {answer.plies_to_end} plies: {epd}")
    return answer.exact and (answer.outcome, answer.plies_to_end) == truth


def nine_in_ten(work: str, solves: Callable[[str], bool], problems: list[str]) -> Row:
    with ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
        solved = list(pool.map(solves, problems))
    share = sum(solved) / len(solved)
    return Row(work, f"{sum(solved)} of {len(solved)}", "", f"{share:.1%}", "90%", share >= 0.9)


def run(scale: float) -> Iterator[Row]:
    problems = spread(suite_lines("chess/wac.epd"), scale)
    yield nine_in_ten(
        "Chess, Win at Chess at 1 s each", partial(finds_best_move, time_ms=1000), problems
    )
    mates = [epd for epd in suite_lines("chess/mates.epd") if abs(mate_in(epd)) <= LONGEST_MATE]
    yield nine_in_ten(
        f"Chess, the exact distance of mates in {LONGEST_MATE} or fewer, at 5 s each",
        partial(finds_exact_mate, time_ms=5000),
        spread(mates, scale),
    )
