"""From a raw row to its request. This runs in the workers, since it may run a game's code."""

import functools
import pickle
import re

import msgspec

from bestmove.batch import rows
from bestmove.batch.expectations import Expected
from bestmove.batch.input.raw import RawRow
from bestmove.batch.rows import Defaults, Row
from bestmove.errors import Error, InvalidRequestError
from bestmove.games.answers import PositionAnswer
from bestmove.games.catalog import owner_of
from bestmove.games.requests import GameRequest, PositionRequest
from bestmove.games.run import run_position, set_up

_BEFORE_LAST_NUMBER = re.compile(r"(.*[^\s,;])[\s,;]+\S+", re.DOTALL)


def read_row(raw: RawRow, defaults: Defaults) -> tuple[Row, Expected | None]:
    """A raw row's request, and the answer that it expects."""
    if raw.form == "json":
        return rows.parse(raw.content, raw.line, defaults), raw.expected
    if raw.form == "cells":
        cells = msgspec.json.decode(raw.content)
        return rows.convert(cells, raw.line, defaults, from_text=True), raw.expected
    if raw.form == "puzzle":
        return _puzzle(raw, defaults)
    if raw.form == "request":
        return Row(raw.line, None, *pickle.loads(raw.content)), None
    return _position_or_moves(raw, defaults)


def _puzzle(raw: RawRow, defaults: Defaults) -> tuple[Row, Expected | None]:
    """The first move sets the puzzle, and the second solves it. One mate is as good as another."""
    cells = msgspec.json.decode(raw.content)
    moves = re.findall(r"[^\s,\[\]\"']+", cells.get("moves", "")[:100])
    if len(moves) < 2 or "position" not in cells:
        raise InvalidRequestError(
            "A puzzle needs a position, the opponent's move, and then the solution.", "moves"
        )
    row = rows.convert(cells | {"moves": moves[0]}, raw.line, defaults, from_text=True)
    if isinstance(row.request, Error):
        return row, None

    def after(*more: str) -> PositionAnswer:
        request = PositionRequest(position=cells.get("position"), moves=[moves[0], *more])
        return run_position(owner_of("puzzles"), request)

    solutions = [moves[1]]
    if after(moves[1]).reason == "checkmate":
        others = (move for move in after().legal_moves if move != moves[1])
        solutions += [move for move in others if after(move).reason == "checkmate"]
    return row, Expected(best_moves=solutions)


def _position_or_moves(raw: RawRow, defaults: Defaults) -> tuple[Row, Expected | None]:
    """Asks the game which of the two a line is. A number that ends a position is no score."""
    assert defaults.game is not None
    whole = raw.content.decode()
    scored = raw.form == "scored_line" and _BEFORE_LAST_NUMBER.fullmatch(whole)
    text = scored[1] if scored else whole
    as_moves = [("moves", text, raw.expected)]
    as_position = [("position", text, raw.expected)]
    if scored:
        as_position.insert(0, ("position", whole, None))
    # Try the likelier reading first, since an error costs more than a small search. A line that
    # can be read in both ways is a position.
    moves_first = _looks_like_moves(text) and not _has_positions_like_moves(defaults.game)
    refusals = {}
    for field, value, expected in as_moves + as_position if moves_first else as_position + as_moves:
        row = refusals[field] = _checked(rows.convert({field: value}, raw.line, defaults))
        if not isinstance(row.request, Error):
            return row, expected
    return refusals["moves" if _looks_like_moves(text) else "position"], raw.expected


def _checked(row: Row) -> Row:
    """The row, or the same with the reason why its game refuses it."""
    if row.game is not None and isinstance(row.request, GameRequest):
        try:
            set_up(row.game, row.request)
        except Error as error:
            return msgspec.structs.replace(row, request=error)
    return row


def _looks_like_moves(text: str) -> bool:
    return re.search("[1-9]", text) is not None and re.search("[/:]", text) is None


@functools.cache
def _has_positions_like_moves(game: str) -> bool:
    return _looks_like_moves(run_position(game, PositionRequest()).position)
