"""A position as a small board: SVG elements on a square of 100 by 100."""

import html
import textwrap

from bestmove.games.board import GRIDS, Board, Cell
from bestmove.trees.pictures.elements import label, number, tag
from bestmove.trees.pictures.scene import printable
from bestmove.trees.pictures.shapes import Point

_INK, _WHITE, _FIRST, _SECOND = "#1d2026", "#fffefb", "#1f4e8c", "#b8540f"
_FIGURES = {"king": "♚", "queen": "♛", "rook": "♜", "bishop": "♝", "knight": "♞", "pawn": "♟"}


def draw_position(position: str, board: Board | None) -> tuple[str, float]:
    """The drawing, and the cells along its longer side. Any board but a grid is drawn as text."""
    title = tag("title", html.escape(printable(position, longest=500)))
    if not board or board.look not in GRIDS:
        return title + _as_text(position), 8
    cells = board.cells.values()
    width = 10 * round(max(cell.x for cell in cells) + 1)
    height = 10 * round(max(cell.y for cell in cells) + 1)
    pieces = [_piece(cell, cell.side, board) for cell in cells if cell.side]
    drawing = _ground(board.look, width, height) + "".join(pieces)
    return title + tag("svg", drawing, viewBox=f"0 0 {width} {height}"), max(width, height) / 10


def _as_text(position: str) -> str:
    lines = textwrap.wrap(printable(position), 14, max_lines=6, placeholder="…")
    top = 50 - 7.5 * (len(lines) - 1)
    labels = (label(line, Point(50, top + 15 * row), 12, _INK) for row, line in enumerate(lines))
    return tag("rect", width=100, height=100, fill=_WHITE) + "".join(labels)


def _ground(look: str, width: int, height: int) -> str:
    if look == "chequered":
        rows = "".join(f"M{10 - y % 20} {y + 5}H{width}" for y in range(0, height, 10))
        dark = tag("path", d=rows, stroke="#b59b78", stroke_width=10, stroke_dasharray="10")
        return tag("rect", width=width, height=height, fill="#eee4cf") + dark
    fill, rule = ("#43876a", "#1e4535") if look == "baize" else (_WHITE, "#8d897e")
    lines = [f"M{x} 0v{height}" for x in range(10, width, 10)]
    lines += [f"M0 {y}h{width}" for y in range(10, height, 10)]
    rules = tag("path", d="".join(lines), stroke=rule, stroke_width=0.5)
    return tag("rect", width=width, height=height, fill=fill) + rules


def _piece(cell: Cell, side: str, board: Board) -> str:
    """A cell is 10 wide. Of sides with other names, the first is drawn as Black."""
    x, y, called = 10 * cell.x + 5, 10 * cell.y + 5, board.sides[side]
    if called == "O":
        return tag("circle", cx=x, cy=y, r=2.9, fill="none", stroke=_SECOND, stroke_width=1.4)
    if called == "X":
        cross = f"M{number(x - 2.8)} {number(y - 2.8)}l5.6 5.6m0 -5.6l-5.6 5.6"
        return tag("path", d=cross, stroke=_FIRST, stroke_width=1.4)
    is_dark = called == "Black" or (called != "White" and side == next(iter(board.sides)))
    fill = _INK if is_dark else _WHITE
    if figure := _FIGURES.get(cell.piece or ""):
        outline = (
            {} if is_dark else {"stroke": _INK, "stroke_width": "0.9", "paint_order": "stroke"}
        )
        return label(f"{figure}\ufe0e", Point(x, y), 10.5, fill, **outline)  # not as an emoji
    crown = tag("circle", cx=x, cy=y, r=1.8, fill="#e0a800") if cell.piece == "crowned" else ""
    return tag("circle", cx=x, cy=y, r=4, fill=fill, stroke=_INK, stroke_width=0.5) + crown
