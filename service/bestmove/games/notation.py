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
    rows = [row for row in position if isinstance(row, list) or len(row or "") > 1]
    if not position or [] in rows or 0 < len(rows) < len(position):
        raise InvalidPositionError("A grid is a list of rows, or a list of cells.", "position")
    if rows:
        return "/".join(_cells(row or "") for row in rows)
    return _cells([cell for cell in position if not isinstance(cell, list)])


def moves_text(moves: Moves | None, field: str) -> str | list[str]:
    """One transcript, or a list of single moves."""
    if isinstance(moves, str):
        return _clean(moves, field)
    return [_clean(str(move), field) for move in moves or ()]


def _cells(row: list[str | None] | str) -> str:
    """In a row typed as a string, a space is an empty cell unless something else marks those."""
    if isinstance(row, str):
        spaced_out = any(mark in row for mark in ".-_")
        return _clean(row if spaced_out else row.replace(" ", "."), "position")
    cells = [_clean(cell or "", "position") or "." for cell in row]
    for cell in cells:
        if len(cell) > 1:
            raise InvalidPositionError(f'A cell holds one mark, not "{cell}".', "position")
    return "".join(cells)


def _clean(text: str, field: str) -> str:
    if text.isascii():
        return text.strip()
    try:
        text.encode()
    except UnicodeError:
        raise InvalidRequestError(f'"{field}" is not valid Unicode.', field) from None
    return text.translate(_PASTED).strip()
