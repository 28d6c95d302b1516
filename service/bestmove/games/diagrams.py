"""A position as a small board: SVG elements on a square of 100 by 100."""

import html
import re
import textwrap
from collections.abc import Callable

from bestmove.trees.pictures.elements import Point, label, number, tag
from bestmove.trees.pictures.scene import printable

_INK, _WHITE, _FIRST, _SECOND = "#1d2026", "#fffefb", "#1f4e8c", "#b8540f"
_CHESSMEN = dict(zip("kqrbnp", "♚♛♜♝♞♟", strict=True))

_Rows = list[str]
"""From the top, with a character for each cell, and "." where it is empty."""
_Piece = Callable[[str, float, float], str]
"""Draws a cell's character around a point, where a cell is 10 wide."""


def draw_position(game: str | None, position: str) -> tuple[str, int]:
    """The drawing, and the cells along its longer side. A game with no board is drawn as text."""
    title = tag("title", html.escape(printable(position, longest=500)))
    if game not in _BOARDS:
        return title + _as_text(position), 8
    read, background, piece = _BOARDS[game]
    rows = read(position)
    width, height = 10 * len(rows[0]), 10 * len(rows)
    pieces = [
        piece(mark, 10 * column + 5, 10 * row + 5)
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark != "."
    ]
    drawing = background(width, height) + "".join(pieces)
    return title + tag("svg", drawing, viewBox=f"0 0 {width} {height}"), max(width, height) // 10


def _as_text(position: str) -> str:
    lines = textwrap.wrap(printable(position), 14, max_lines=6, placeholder="…")
    top = 50 - 7.5 * (len(lines) - 1)
    labels = (label(line, Point(50, top + 15 * row), 12, _INK) for row, line in enumerate(lines))
    return tag("rect", width=100, height=100, fill=_WHITE) + "".join(labels)


def _read_grid(position: str) -> _Rows:
    return position.split()[0].split("/")


def _read_othello(position: str) -> _Rows:
    return re.findall(".{8}", position[:64].replace("-", "."))


def _read_chess(fen: str) -> _Rows:
    return _read_grid(re.sub(r"\d", lambda empties: "." * int(empties[0]), fen.split()[0]))


def _read_checkers(fen: str) -> _Rows:
    """Black's men are "x" and White's "o", with capitals for kings."""
    cells = ["."] * 64
    for side in fen.split(":")[1:3]:
        mark = "o" if side.startswith("W") else "x"
        for king, square in re.findall(r"(K?)(\d+)", side):
            row, column = divmod(int(square) - 1, 4)
            cells[8 * row + 2 * column + 1 - row % 2] = mark.upper() if king else mark
    return re.findall(".{8}", "".join(cells))


def _ruled(fill: str, rule: str) -> Callable[[int, int], str]:
    def draw(width: int, height: int) -> str:
        lines = [f"M{x} 0v{height}" for x in range(10, width, 10)]
        lines += [f"M0 {y}h{width}" for y in range(10, height, 10)]
        rules = tag("path", d="".join(lines), stroke=rule, stroke_width=0.5)
        return tag("rect", width=width, height=height, fill=fill) + rules

    return draw


def _chequered(width: int, height: int) -> str:
    rows = "".join(f"M{10 - y % 20} {y + 5}H{width}" for y in range(0, height, 10))
    dark = tag("path", d=rows, stroke="#b59b78", stroke_width=10, stroke_dasharray="10")
    return tag("rect", width=width, height=height, fill="#eee4cf") + dark


def _pencil(mark: str, x: float, y: float) -> str:
    if mark == "O":
        return tag("circle", cx=x, cy=y, r=2.9, fill="none", stroke=_SECOND, stroke_width=1.4)
    cross = f"M{number(x - 2.8)} {number(y - 2.8)}l5.6 5.6m0 -5.6l-5.6 5.6"
    return tag("path", d=cross, stroke=_FIRST, stroke_width=1.4)


def _disc(mark: str, x: float, y: float) -> str:
    fill = _INK if mark in "xX" else _WHITE
    return tag("circle", cx=x, cy=y, r=4, fill=fill, stroke=_INK, stroke_width=0.5)


def _checker(mark: str, x: float, y: float) -> str:
    crown = tag("circle", cx=x, cy=y, r=1.8, fill="#e0a800") if mark.isupper() else ""
    return _disc(mark, x, y) + crown


def _chessman(letter: str, x: float, y: float) -> str:
    figure = f"{_CHESSMEN[letter.lower()]}\ufe0e"  # as text, and not as an emoji
    if letter.islower():
        return label(figure, Point(x, y), 10.5, _INK)
    outline = {"stroke": _INK, "stroke_width": "0.9", "paint_order": "stroke"}
    return label(figure, Point(x, y), 10.5, _WHITE, **outline)


_PAPER = (_read_grid, _ruled(_WHITE, "#8d897e"), _pencil)
_BOARDS: dict[str | None, tuple[Callable[[str], _Rows], Callable[[int, int], str], _Piece]] = {
    "tictactoe": _PAPER,
    "mnk": _PAPER,
    "connect4": _PAPER,
    "othello": (_read_othello, _ruled("#43876a", "#1e4535"), _disc),
    "checkers": (_read_checkers, _chequered, _checker),
    "chess": (_read_chess, _chequered, _chessman),
}
