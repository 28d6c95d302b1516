"""Answers requests about game positions, with the C++ core."""

import secrets
from collections.abc import Callable
from typing import Any

import msgspec

from bestmove._core import games as core
from bestmove.control import UNLIMITED, Control
from bestmove.games.answers import PositionAnswer, SearchAnswer
from bestmove.games.catalog import start_game
from bestmove.games.custom import Custom
from bestmove.games.notation import moves_text, position_text
from bestmove.games.requests import FULL_STRENGTH, PositionRequest, SearchRequest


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

    def to_answer(found: dict[str, Any]) -> SearchAnswer:
        moves = found["moves"] if request.multipv else None
        return msgspec.convert(
            found | {"moves": moves, "to_move": to_move, "seed": seed}, SearchAnswer
        )

    return to_answer(
        position.search(
            algorithm=request.algorithm,
            depth=request.depth,
            nodes=request.nodes,
            time_ms=control.remaining_ms(request.time_limit_ms),
            solve=request.solve,
            multipv=request.moves_listed,
            search_moves=moves_text(request.search_moves, "search_moves"),
            compare=request.compare,
            threads=request.threads,
            level=request.level,
            seed=seed or 0,
            table_bytes=control.table_bytes,
            cancelled=control.cancelled,
            on_progress=on_progress and (lambda found: on_progress(to_answer(found))),
        )
    )
