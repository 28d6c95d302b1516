"""Reads what a Python game's `board` method gives. The core calls this."""

import inspect
import re
import string
from collections.abc import Iterator
from typing import Any

import msgspec

from bestmove.errors import InvalidRequestError
from bestmove.games.board import GRIDS, Board, Cell, Region


class _Cell(Cell, forbid_unknown_fields=True):
    pass


class _Region(Region, forbid_unknown_fields=True):
    pass


class _Board(Board, forbid_unknown_fields=True):
    cells: dict[str, _Cell]  # type: ignore[assignment]
    regions: list[_Region] = msgspec.field(default_factory=list)  # type: ignore[assignment]


def board_of(game: Any, state: Any) -> Board | None:
    """A fault is put down to "include", so that pictures and the explorer can do without."""
    if not inspect.isroutine(getattr(game, "board", None)):
        return None
    try:
        plain = msgspec.to_builtins(game.board(state), str_keys=True, enc_hook=_from_numpy)
        form = msgspec.convert(plain, str | list[str] | _Board)
        board = form if isinstance(form, Board) else Board(cells=dict(_cells_in(form)))
        _check(board)
    except Exception as fault:  # The method may have another purpose, and other arguments.
        raise InvalidRequestError(
            f"{type(game).__name__}.board() must give rows of text, or a board's fields. {fault}.",
            "include",
        ) from fault
    return board


def _from_numpy(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"It holds the type {type(value).__name__}")
    return value.tolist()


def _cells_in(rows: str | list[str]) -> Iterator[tuple[str, Cell]]:
    lines = re.split(r"[/\n]", rows.strip()) if isinstance(rows, str) else rows
    grid = ["".join(line.split()) for line in lines]
    for y, row in enumerate(grid):
        if len(row) != len(grid[0]) or len(row) > len(string.ascii_lowercase):
            raise ValueError(f"Row {y + 1} has {len(row)} cells: all need as many, up to 26")
        for x, mark in enumerate(row):
            if mark not in "XOxo.-_":
                raise ValueError(f'Row {y + 1} has "{mark}", which is not X, O or "."')
            side = mark.lower() if mark.isalpha() else None
            yield f"{string.ascii_lowercase[x]}{y + 1}", Cell(x, y, side)


def _check(board: Board) -> None:
    if not board.cells or set(board.sides) != {"x", "o"}:
        raise ValueError('It needs cells, and the sides "x" and "o"')
    places: dict[tuple[float, float], str] = {}
    for name, cell in board.cells.items():
        place = (cell.x, cell.y)
        if not all(0 <= at < 100 and not (board.look in GRIDS and at % 1) for at in place):
            raise ValueError(f'"{name}" must lie from 0 to 99, at whole numbers in a grid')
        if places.setdefault(place, name) != name:
            raise ValueError(f'"{name}" lies on "{places[place]}"')
        if board.look in GRIDS and cell.count is not None:
            raise ValueError(f'"{name}" has a count, but the cells of a grid hold one piece')
        if cell.side not in (None, "x", "o"):
            raise ValueError(f'The side on "{name}" must be "x" or "o"')
    if {*board.score, *(region.side for region in board.regions)} - {None, "x", "o"}:
        raise ValueError('The sides in "score" and "regions" must be "x" and "o"')
    for names in (*board.lines, *board.moves.values(), *(part.cells for part in board.regions)):
        if unknown := set(names) - board.cells.keys():
            raise ValueError(f'There is no cell "{min(unknown)}"')
