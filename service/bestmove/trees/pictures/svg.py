"""A scene as a self-contained SVG image."""

import html
import math
import unicodedata
from typing import NamedTuple

from bestmove.trees.pictures import palette
from bestmove.trees.pictures.scene import Figure, Scene

_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_VALUE_SIZE, _NOTE_SIZE, _CAPTION_SIZE = 19, 15, 22
_LEVEL_HEIGHT = 118
_HALF_HEIGHT = 28
_LEAF_HEIGHT = 40
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 24, 112, 112
_LEAST_WIDTH, _LEAST_NOTE = 720, 44


class _Point(NamedTuple):
    x: float
    y: float


def draw_svg(scene: Scene) -> str:
    caption = "  ·  ".join(scene.caption)
    slots = _slots(scene.figures)
    tree_width = slots[scene.figures[0]]
    width = max(_LEFT + tree_width + _RIGHT, _text_width(caption, _CAPTION_SIZE), _LEAST_WIDTH)
    height = _TOP + _LEVEL_HEIGHT * max(figure.level for figure in scene.figures) + _BOTTOM
    centres = _place(scene.figures, slots, _LEFT + (width - _LEFT - _RIGHT - tree_width) / 2)
    # The best line is drawn last of the edges, so that none crosses it.
    edges = sorted(scene.figures[1:], key=lambda figure: figure.on_best_line)
    parts = [
        _tag("title", html.escape(caption)),
        _tag("rect", width=width, height=height, fill="#ffffff"),
        _text(caption, _Point(width / 2, 36), _CAPTION_SIZE, palette.INK, font_weight="bold"),
        *_level_names(scene.figures),
        *(_edge(figure, centres) for figure in edges),
        *(_node(figure, centres[figure]) for figure in scene.figures),
        _legend(_Point(width / 2, height - 28)),
    ]
    image = _tag(
        "svg",
        "\n".join(["", *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {_number(width)} {_number(height)}",
        role="img",
        font_family=_FONT,
        text_anchor="middle",
    )
    return f"{image}\n"


def _slots(figures: list[Figure]) -> dict[Figure, float]:
    """The width that each subtree has to itself."""
    slots: dict[Figure, float] = {}
    for figure in reversed(figures):
        slots[figure] = max(2 * _reach(figure), sum(slots[child] for child in figure.children))
    return slots


def _place(figures: list[Figure], slots: dict[Figure, float], left: float) -> dict[Figure, _Point]:
    """Centres each node over its children, as far as its slot allows."""
    lefts = {figures[0]: left}
    for figure in figures:
        spare = slots[figure] - sum(slots[child] for child in figure.children)
        edge = lefts[figure] + spare / 2
        for child in figure.children:
            lefts[child], edge = edge, edge + slots[child]
    centres: dict[Figure, _Point] = {}
    for figure in reversed(figures):
        start, end, reach = lefts[figure], lefts[figure] + slots[figure], _reach(figure)
        x = start
        if figure.children:
            x = (centres[figure.children[0]].x + centres[figure.children[-1]].x) / 2
        centres[figure] = _Point(min(max(x, start + reach), end - reach), _row(figure.level))
    return centres


def _row(level: int) -> float:
    return _TOP + _LEVEL_HEIGHT * level


def _half_width(figure: Figure) -> float:
    text = _text_width(figure.value, _VALUE_SIZE)
    return max(34, 0.7 * text + 8) if figure.children else max(22, text / 2 + 8)


def _reach(figure: Figure) -> float:
    """How far a node and its labels extend to either side."""
    notes = max(_text_width(text, _NOTE_SIZE) for text in [figure.name, *figure.window])
    if figure.children:
        return _half_width(figure) + max(notes, _LEAST_NOTE)
    return max(_half_width(figure), notes / 2, _text_width(figure.probability, _NOTE_SIZE)) + 6


def _text_width(text: str, size: float) -> float:
    """A generous guess, as the viewer chooses the font."""
    wide = sum(c in "MW@∞…" or unicodedata.east_asian_width(c) in "WF" for c in text)
    return size * (0.6 * len(text) + 0.4 * wide)


def _level_names(figures: list[Figure]) -> list[str]:
    """MAX or MIN beside each level whose nodes all belong to one player."""
    players: dict[int, set[str]] = {}
    for figure in figures:
        if figure.children:
            players.setdefault(figure.level, set()).add(figure.player.upper())
    return [
        _text(min(names), _Point(50, _row(level)), 16, palette.QUIET, font_weight="bold")
        for level, names in players.items()
        if len(names) == 1
    ]


def _edge(figure: Figure, centres: dict[Figure, _Point]) -> str:
    assert figure.parent is not None
    start = _Point(centres[figure.parent].x, centres[figure.parent].y + _HALF_HEIGHT)
    end = _Point(centres[figure].x, centres[figure].y - _HALF_HEIGHT)
    thickness = 5 if figure.on_best_line else 1.6
    parts = [_line(start, end, palette.edge_colour(figure), thickness, dashed=figure.pruned)]
    if figure.is_cut_off:
        parts.append(_strike(start, end))
    if figure.probability:
        side = 1 if end.x > start.x else -1
        at = _Point(0.2 * start.x + 0.8 * end.x + 9 * side, end.y - 20)
        anchor = "start" if side > 0 else "end"
        parts.append(_text(figure.probability, at, 14, palette.QUIET, text_anchor=anchor))
    return "".join(parts)


def _strike(start: _Point, end: _Point) -> str:
    """Two bars across the middle of an edge."""
    length = math.dist(start, end)
    dx, dy = (end.x - start.x) / length, (end.y - start.y) / length
    bars = []
    for along in (0.55 * length - 3.5, 0.55 * length + 3.5):
        x, y = start.x + dx * along, start.y + dy * along
        ends = _Point(x - 11 * dy, y + 11 * dx), _Point(x + 11 * dy, y - 11 * dx)
        bars.append(_line(*ends, palette.CUT, 3))
    return "".join(bars)


def _node(figure: Figure, centre: _Point) -> str:
    paint = palette.paint(figure)
    stroke: dict[str, str | float] = {"fill": paint.fill, "stroke": paint.outline}
    stroke |= {"stroke_width": 1.5, "stroke_dasharray": "5 4"} if figure.pruned else {}
    parts = _inner(figure, centre, stroke) if figure.children else _leaf(figure, centre, stroke)
    return _tag("g", "".join(parts), stroke_width=2, stroke_linejoin="round")


def _leaf(figure: Figure, centre: _Point, stroke: dict[str, str | float]) -> list[str]:
    half, colour = _half_width(figure), palette.paint(figure).text
    x, top = centre.x, centre.y - _HALF_HEIGHT
    parts = [
        _tag("rect", "", x=x - half, y=top, width=2 * half, height=_LEAF_HEIGHT, rx=6, **stroke),
        _text(figure.value, _Point(x, top + _LEAF_HEIGHT / 2), _VALUE_SIZE, colour),
        _text(figure.name, _Point(x, top + _LEAF_HEIGHT + 14), _NOTE_SIZE, colour),
    ]
    if figure.pruned:
        corners = _Point(x - half + 7, top + _LEAF_HEIGHT - 7), _Point(x + half - 7, top + 7)
        parts.append(_line(*corners, palette.CUT, 1.5))
    return parts


def _inner(figure: Figure, centre: _Point, stroke: dict[str, str | float]) -> list[str]:
    half, colour = _half_width(figure), palette.paint(figure).text
    x, y = centre
    to_base = {"max": 1, "min": -1, "chance": 0}[figure.player]
    if to_base:
        base, apex = y + to_base * _HALF_HEIGHT, y - to_base * _HALF_HEIGHT
        points = " ".join(map(_number, [x, apex, x + half, base, x - half, base]))
        shape = _tag("polygon", "", points=points, **stroke)
    else:
        shape = _tag("ellipse", "", cx=x, cy=y, rx=half - 6, ry=_HALF_HEIGHT, **stroke)
    # Labels sit where the triangle is narrow.
    beside, level = half - (4 if to_base else 0), y - to_base * 6
    return [
        shape,
        _text(figure.value, _Point(x, y + to_base * 13), _VALUE_SIZE, colour, font_weight="bold"),
        _text(figure.name, _Point(x - beside, level), _NOTE_SIZE, colour, text_anchor="end"),
        *(
            _text(
                text, _Point(x + beside, level + dy), _NOTE_SIZE, palette.QUIET, text_anchor="start"
            )
            for text, dy in zip(figure.window, (-9, 9), strict=False)
        ),
    ]


def _legend(centre: _Point) -> str:
    x, y = centre.x - 270, centre.y
    pruned = _Point(x + 150, y), _Point(x + 200, y)
    labels = {52: "best line", 210: "pruned", 305: "≥, ≤  a bound: the rest was not needed"}
    return "".join(
        [
            _line(_Point(x, y), _Point(x + 40, y), palette.BEST, 5),
            _line(*pruned, palette.FADED, 1.6, dashed=True),
            _strike(*pruned),
            *(
                _text(text, _Point(x + dx, y), _NOTE_SIZE, palette.QUIET, text_anchor="start")
                for dx, text in labels.items()
            ),
        ]
    )


def _line(start: _Point, end: _Point, colour: str, thickness: float, dashed: bool = False) -> str:
    style = {"stroke_dasharray": "6 5"} if dashed else {"stroke_linecap": "round"}
    ends = {"x1": start.x, "y1": start.y, "x2": end.x, "y2": end.y}
    return _tag("line", "", **ends, stroke=colour, stroke_width=thickness, **style)


def _text(text: str, middle: _Point, size: float, colour: str, **style: str) -> str:
    if not text:
        return ""
    baseline = middle.y + 0.35 * size
    content = html.escape(text)
    return _tag("text", content, x=middle.x, y=baseline, font_size=size, fill=colour, **style)


def _tag(name: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. The caller has escaped `content`, and no attribute holds a user's text."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
