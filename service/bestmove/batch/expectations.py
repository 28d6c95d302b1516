"""The answers that an input expects, and whether a search met them."""

from collections.abc import Callable

import msgspec

from bestmove.batch.rows import Output, Row
from bestmove.errors import AmbiguousMoveError, IllegalMoveError
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import run_position, set_up

# Chance nodes give values that are only this close to the true ones.
TOLERANCE = 1e-9


class Expected(msgspec.Struct, omit_defaults=True):
    """An answer meets this when it meets every part that is given."""

    value: int | float | None = None
    best_moves: list[str] = []
    avoid_moves: list[str] = []
    outcome: str | None = None
    plies_to_end: int | None = None
    """The outcome must be proven within so many plies."""


def is_met(expected: Expected, row: Row, output: Output) -> bool:
    """Judges an answer. Raises if an expected move is not legal."""
    return (
        _moves_agree(expected, row, output)
        and _value_agrees(expected, output)
        and _outcome_agrees(expected, output)
    )


def _value_agrees(expected: Expected, output: Output) -> bool:
    return expected.value is None or abs(float(output["value"]) - expected.value) <= TOLERANCE


def _outcome_agrees(expected: Expected, output: Output) -> bool:
    if expected.outcome is not None and output.get("outcome") != expected.outcome:
        return False
    plies = output.get("plies_to_end")
    return expected.plies_to_end is None or (plies is not None and plies <= expected.plies_to_end)


def _moves_agree(expected: Expected, row: Row, output: Output) -> bool:
    if not (expected.best_moves or expected.avoid_moves):
        return True
    identify = _move_identity(row, output)
    best = [identify(move) for move in expected.best_moves]
    avoid = [identify(move) for move in expected.avoid_moves]
    played = None if output["best_move"] is None else identify(str(output["best_move"]))
    return played not in avoid and (played in best or not best)


def _move_identity(row: Row, output: Output) -> Callable[[str], str]:
    """A function that gives one result for all the ways to write a move."""
    game, request = row.game, row.request
    if game is None or not isinstance(request, SearchRequest):
        names = {output.get("best_move_name"): str(output["best_move"])}
        return lambda move: names.get(move, move)
    here = set_up(game, request).notation()

    def position_after(move: str) -> str:
        step = PositionRequest(position=here, moves=[move], options=request.options)
        try:
            return run_position(game, step).position
        except (IllegalMoveError, AmbiguousMoveError) as error:
            raise type(error)(f"The expected move cannot be played. {error.detail}") from None

    return position_after
