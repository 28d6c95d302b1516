"""Tells a position from a move string, for any game, by asking the game."""

import functools
import re

import msgspec

from bestmove.batch import rows
from bestmove.batch.expectations import Expected
from bestmove.batch.records import Record
from bestmove.batch.rows import Defaults, Row
from bestmove.errors import Error
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import run_position, set_up

_BEFORE_LAST_NUMBER = re.compile(r"(.*[^\s,;])[\s,;]+\S+", re.DOTALL)


def read_position_or_moves(record: Record, defaults: Defaults) -> tuple[Row, Expected | None]:
    """The row for a line, and its score. A number that is part of a position is no score."""
    assert defaults.game is not None
    whole = record.content.decode()
    scored = record.form == "scored_line" and _BEFORE_LAST_NUMBER.fullmatch(whole)
    text = scored[1] if scored else whole
    as_moves = [("moves", text, record.expected)]
    as_position = [("position", text, record.expected)]
    if scored:
        as_position.insert(0, ("position", whole, None))
    # A refusal costs more than a small search, so the likely reading comes first. Where a line
    # could be both, though, it is a position.
    moves_first = _looks_like_moves(text) and not _has_positions_like_moves(defaults.game)
    refusals = {}
    for field, value, expected in as_moves + as_position if moves_first else as_position + as_moves:
        row = refusals[field] = _checked(rows.convert({field: value}, record.line, defaults))
        if not isinstance(row.request, Error):
            return row, expected
    return refusals["moves" if _looks_like_moves(text) else "position"], record.expected


def _checked(row: Row) -> Row:
    """The row, or the same with the reason why its game refuses it."""
    if row.game is not None and isinstance(row.request, SearchRequest):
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
