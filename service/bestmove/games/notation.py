"""Brings positions and moves, in the forms that requests allow, to the text that the core reads."""

import msgspec

from bestmove.errors import InvalidPositionError, InvalidRequestError
from bestmove.games.requests import Grid, Moves

# What copying from a web page or a word processor leaves in the text.
_PASTED = str.maketrans({"\ufeff": None, "\u200b": None, "\xa0": " "})


def position_text(position: str | Grid | None) -> str:
    """The position as text, which is empty for the start. A grid becomes rows joined by "/"."""
    if position is None:
        return ""
    if isinstance(position, str):
        text = _clean(position, "position")
        if not text.startswith("["):
            return text
        try:
            position = msgspec.json.decode(text, type=Grid)
        except msgspec.DecodeError:
            return text
    if not position:
        raise InvalidPositionError("The grid has no cells.", "position")
    if all(not isinstance(cell, list) and len((cell or "").strip()) <= 1 for cell in position):
        return "".join(_cell(cell) for cell in position if not isinstance(cell, list))
    return "/".join("".join(map(_cell, _row(row))) for row in position)


def moves_text(moves: Moves | None, field: str) -> str | list[str]:
    """One transcript, or a list of single moves."""
    if isinstance(moves, str):
        return _clean(moves, field)
    return [_clean(str(move), field) for move in moves or ()]


def _row(row: list[str | None] | str | None) -> list[str | None]:
    return row if isinstance(row, list) else [*(row or "").split()]


def _cell(cell: str | None) -> str:
    return _clean(cell or "", "position") or "."


def _clean(text: str, field: str) -> str:
    if text.isascii():
        return text.strip()
    try:
        text.encode()
    except UnicodeError:
        raise InvalidRequestError(f'"{field}" is not valid Unicode.', field) from None
    return text.translate(_PASTED).strip()
