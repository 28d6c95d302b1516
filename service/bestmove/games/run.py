"""Answers requests about game positions, with the C++ core."""

import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING

from bestmove._core import games as core
from bestmove.answers import Comparisons, Stats
from bestmove.control import UNLIMITED, Control
from bestmove.games.answers import MoveValue, PositionAnswer, SearchAnswer
from bestmove.games.catalog import start_game
from bestmove.games.custom import Custom
from bestmove.games.notation import moves_text, position_text
from bestmove.games.requests import FULL_STRENGTH, PositionRequest, SearchRequest

if TYPE_CHECKING:
    from bestmove._core.games import Found


def set_up(game: str | Custom, request: PositionRequest) -> core.Position:
    """The position that a request describes."""
    position = start_game(game, request.options)
    if text := position_text(request.position):
        position.set(text)
    if request.moves:
        position.play(moves_text(request.moves, "moves"))
    return position


def run_position(game: str | Custom, request: PositionRequest) -> PositionAnswer:
    """Describes the position after the request's moves."""
    return describe_position(set_up(game, request))


def describe_position(position: core.Position) -> PositionAnswer:
    return PositionAnswer(
        position=position.notation(),
        to_move=position.to_move(),
        legal_moves=position.legal_moves(),
        result=position.result(),
        can_claim_draw=position.can_claim_draw(),
    )


def run_search(
    game: str | Custom,
    request: SearchRequest,
    control: Control = UNLIMITED,
    on_progress: Callable[[SearchAnswer], None] | None = None,
) -> SearchAnswer:
    """Searches a position. `on_progress` gets the answer so far after each depth."""
    request.check()
    position = set_up(game, request)
    to_move = position.to_move()
    seed = None
    if request.level < FULL_STRENGTH:
        seed = secrets.randbits(32) if request.seed is None else request.seed

    def to_answer(found: "Found") -> SearchAnswer:
        best, moves, position_after, stop, comparisons, stats = found
        move, value, outcome, exact, plies_to_end, pv = best
        return SearchAnswer(
            best_move=move,
            value=value,
            outcome=outcome,
            exact=exact,
            plies_to_end=plies_to_end,
            pv=pv,
            to_move=to_move,
            position_after=position_after,
            stop=stop,
            comparisons=Comparisons(*comparisons),
            stats=Stats(*stats),
            moves=[MoveValue(*listed) for listed in moves] if request.multipv else None,
            seed=seed,
        )

    return to_answer(
        position.search(
            request.algorithm,
            request.depth,
            request.nodes,
            control.remaining_ms(request.time_limit_ms),
            request.solve,
            request.moves_listed,
            moves_text(request.search_moves, "search_moves"),
            request.compare,
            request.threads,
            request.level,
            seed or 0,
            control.table_bytes,
            control.cancelled,
            None if on_progress is None else lambda found: on_progress(to_answer(found)),
        )
    )
