"""Checks a case about a game, and makes simpler ones of a case that fails."""

from collections.abc import Iterator

from bestmove.crosscheck.cases import (
    Case,
    Disagreement,
    Evidence,
    expect,
    mode_of,
    position_of,
    without,
)
from bestmove.crosscheck.claims import Claims, check_textbook, timeless
from bestmove.crosscheck.knowledge import check_lookup
from bestmove.crosscheck.rules import check_rules
from bestmove.crosscheck.subjects import TINY_TABLE, ask_core, reads_positions, unpack_position
from bestmove.games.answers import PositionAnswer
from bestmove.games.run import run_position

OPTIONAL_FIELDS = ("threads", "compare", "multipv", "search_moves", "level")


def check(case: Case) -> Evidence:
    """Raises Disagreement. The case's moves are a list, written as answers write them."""
    mode = mode_of(case)
    if mode == "rules":
        return check_rules(case)
    if mode == "lookup":
        return check_lookup(case)
    if mode in ("minimax", "alphabeta"):
        return check_textbook(case)
    claims = Claims(case)
    if not claims.moves:
        return check_textbook(position_of(case) | {"algorithm": "minimax"})
    answer = ask_core(case)
    claims.check(answer)
    try:
        claims.check(ask_core(case, TINY_TABLE))
    except Disagreement as found:
        raise Disagreement(f"With a table of {TINY_TABLE.table_mb} MB: {found}") from None
    is_seeded = answer.seed is None or "seed" in case
    if is_seeded and claims.request.threads == 1 and claims.request.time_limit_ms is None:
        again = ask_core(case)
        if "time" not in (answer.stop, again.stop):
            expect("the same request again", timeless(again), timeless(answer))
    return claims.oracle.evidence


def simpler(case: Case) -> Iterator[Case]:
    """Cases that are one step smaller, the boldest first."""
    yield from (without(case, name) for name in OPTIONAL_FIELDS if name in case)
    moves, depth = case.get("moves", []), case.get("depth")
    if mode_of(case) == "rules":
        yield from (_with_moves(case, moves[:count]) for count in _fractions(len(moves)))
    if reads_positions(case):
        for left in _fractions(len(moves)):
            position = describe(_with_moves(case, moves[: len(moves) - left])).position
            yield _with_moves(case | {"position": position}, moves[len(moves) - left :])
    if depth and depth > 1:
        yield case | {"depth": depth - 1}
        for move in describe(case).legal_moves:
            later = without(case, "search_moves") | {"moves": [*moves, move], "depth": depth - 1}
            if describe(later).to_move != "chance":
                yield later


def describe(case: Case) -> PositionAnswer:
    return run_position(*unpack_position(case))


def _with_moves(case: Case, moves: list[str]) -> Case:
    return case | {"moves": moves} if moves else without(case, "moves")


def _fractions(count: int) -> list[int]:
    """Numbers below `count`, from none to one less, in steps that halve."""
    return sorted({max(0, count - 2**step) for step in range(count.bit_length() + 1)} - {count})
