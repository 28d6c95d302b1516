"""The answers that an input expects, and whether a search met them."""

import math

import msgspec
from msgspec.structs import replace

from bestmove.batch.rows import Output, Row
from bestmove.control import Control
from bestmove.errors import AmbiguousMoveError, IllegalMoveError
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import run_position, set_up
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import run_tree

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


def is_met(expected: Expected, row: Row, output: Output, control: Control) -> bool:
    """Judges an answer. Raises if an expected move is not legal."""
    return (
        _moves_agree(expected, row, output, control)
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


def _moves_agree(expected: Expected, row: Row, output: Output, control: Control) -> bool:
    if not (expected.best_moves or expected.avoid_moves):
        return True
    if isinstance(row.request, TreeRequest):
        return _has_best_value(expected.best_moves, row.request, output, control)
    game, request = str(row.game), row.request
    assert isinstance(request, SearchRequest)
    here = set_up(game, request).notation()

    def position_after(move: str) -> str:
        """This is the same for all the ways to write a move."""
        step = PositionRequest(position=here, moves=[move], options=request.options)
        try:
            return run_position(game, step).position
        except (IllegalMoveError, AmbiguousMoveError) as error:
            raise type(error)(f"The expected move cannot be played. {error.detail}") from None

    best = [position_after(move) for move in expected.best_moves]
    avoid = [position_after(move) for move in expected.avoid_moves]
    played = None if output["best_move"] is None else position_after(output["best_move"])
    return played not in avoid and (played in best or not best)


def _has_best_value(
    words: list[str], request: TreeRequest, output: Output, control: Control
) -> bool:
    """Whether one of a tree's moves, given by names or indices, is the best or ties with it."""
    if output["best_move"] is None:
        return False
    whole = " ".join(words)
    if whole == (output.get("best_move_name") or str(output["best_move"])):
        return True
    random = request.random and replace(request.random, seed=output["seed"])
    every_move = replace(request, random=random, include=["moves"], nodes=None, time_ms=None)
    moves = run_tree(every_move, control).moves or []
    best = float(moves[0].value)
    values = {str(move.move): float(move.value) for move in moves}
    values |= {move.name: float(move.value) for move in reversed(moves) if move.name}
    wanted = [whole] if whole in values else words
    for move in wanted:
        if move not in values:
            raise IllegalMoveError(f'The expected move "{move[:40]}" is no child of the root.')
    return any(math.isclose(values[move], best, rel_tol=0, abs_tol=TOLERANCE) for move in wanted)
