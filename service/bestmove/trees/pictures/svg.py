"""A scene as a self-contained SVG image."""

from bestmove.trees.pictures import palette
from bestmove.trees.pictures.elements import (
    Point,
    image,
    label,
    legend,
    line,
    number,
    strike,
    tag,
    text_width,
)
from bestmove.trees.pictures.scene import Figure, Scene

_VALUE_SIZE, _NOTE_SIZE, _CAPTION_SIZE = 19, 15, 22
_LEVEL_HEIGHT = 118
_HALF_HEIGHT = 28
_LEAF_HEIGHT = 40
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 24, 112, 112
_LEAST_WIDTH, _LEAST_NOTE = 720, 44


def draw_svg(scene: Scene) -> str:
    caption = "  ·  ".join(scene.caption)
    slots = _slots(scene.figures)
    tree_width = slots[scene.figures[0]]
    width = max(_LEFT + tree_width + _RIGHT, text_width(caption, _CAPTION_SIZE), _LEAST_WIDTH)
    height = _TOP + _LEVEL_HEIGHT * max(figure.level for figure in scene.figures) + _BOTTOM
    centres = _place(scene.figures, slots, _LEFT + (width - _LEFT - _RIGHT - tree_width) / 2)
    # The best line is drawn last of the edges, so that none crosses it.
    edges = sorted(scene.figures[1:], key=lambda figure: figure.on_best_line)
    parts = [
        label(caption, Point(width / 2, 36), _CAPTION_SIZE, palette.INK, font_weight="bold"),
        *_level_names(scene.figures),
        *(_edge(figure, centres) for figure in edges),
        *(_node(figure, centres[figure]) for figure in scene.figures),
        legend(Point(width / 2, height - 28)),
    ]
    return image(caption, width, height, parts)


def _slots(figures: list[Figure]) -> dict[Figure, float]:
    """The width that each subtree has to itself."""
    slots: dict[Figure, float] = {}
    for figure in reversed(figures):
        slots[figure] = max(2 * _reach(figure), sum(slots[child] for child in figure.children))
    return slots


def _place(figures: list[Figure], slots: dict[Figure, float], left: float) -> dict[Figure, Point]:
    """Centres each node over its children, as far as its slot allows."""
    lefts = {figures[0]: left}
    for figure in figures:
        spare = slots[figure] - sum(slots[child] for child in figure.children)
        edge = lefts[figure] + spare / 2
        for child in figure.children:
            lefts[child], edge = edge, edge + slots[child]
    centres: dict[Figure, Point] = {}
    for figure in reversed(figures):
        start, end, reach = lefts[figure], lefts[figure] + slots[figure], _reach(figure)
        x = start
        if figure.children:
            x = (centres[figure.children[0]].x + centres[figure.children[-1]].x) / 2
        centres[figure] = Point(min(max(x, start + reach), end - reach), _row(figure.level))
    return centres


def _row(level: int) -> float:
    return _TOP + _LEVEL_HEIGHT * level


def _half_width(figure: Figure) -> float:
    text = text_width(figure.value, _VALUE_SIZE)
    return max(34, 0.7 * text + 8) if figure.children else max(22, text / 2 + 8)


def _reach(figure: Figure) -> float:
    """How far a node and its labels extend to either side."""
    notes = max(text_width(text, _NOTE_SIZE) for text in [figure.name, *figure.window])
    if figure.children:
        return _half_width(figure) + max(notes, _LEAST_NOTE)
    return max(_half_width(figure), notes / 2, text_width(figure.probability, _NOTE_SIZE)) + 6


def _level_names(figures: list[Figure]) -> list[str]:
    """MAX or MIN beside each level whose nodes all belong to one player."""
    players: dict[int, set[str]] = {}
    for figure in figures:
        if figure.children:
            players.setdefault(figure.level, set()).add(figure.player.upper())
    return [
        label(min(names), Point(50, _row(level)), 16, palette.QUIET, font_weight="bold")
        for level, names in players.items()
        if len(names) == 1
    ]


def _edge(figure: Figure, centres: dict[Figure, Point]) -> str:
    assert figure.parent is not None
    start = Point(centres[figure.parent].x, centres[figure.parent].y + _HALF_HEIGHT)
    end = Point(centres[figure].x, centres[figure].y - _HALF_HEIGHT)
    thickness = 5 if figure.on_best_line else 1.6
    parts = [line(start, end, palette.edge_colour(figure), thickness, dashed=figure.pruned)]
    if figure.is_cut_off:
        parts.append(strike(start, end))
    if figure.probability:
        side = 1 if end.x > start.x else -1
        at = Point(0.2 * start.x + 0.8 * end.x + 9 * side, end.y - 20)
        anchor = "start" if side > 0 else "end"
        parts.append(label(figure.probability, at, 14, palette.QUIET, text_anchor=anchor))
    return "".join(parts)


def _node(figure: Figure, centre: Point) -> str:
    paint = palette.paint(figure)
    stroke: dict[str, str | float] = {"fill": paint.fill, "stroke": paint.outline}
    stroke |= {"stroke_width": 1.5, "stroke_dasharray": "5 4"} if figure.pruned else {}
    parts = _inner(figure, centre, stroke) if figure.children else _leaf(figure, centre, stroke)
    return tag("g", "".join(parts), stroke_width=2, stroke_linejoin="round")


def _leaf(figure: Figure, centre: Point, stroke: dict[str, str | float]) -> list[str]:
    half, colour = _half_width(figure), palette.paint(figure).text
    x, top = centre.x, centre.y - _HALF_HEIGHT
    parts = [
        tag("rect", "", x=x - half, y=top, width=2 * half, height=_LEAF_HEIGHT, rx=6, **stroke),
        label(figure.value, Point(x, top + _LEAF_HEIGHT / 2), _VALUE_SIZE, colour),
        label(figure.name, Point(x, top + _LEAF_HEIGHT + 14), _NOTE_SIZE, colour),
    ]
    if figure.pruned:
        corners = Point(x - half + 7, top + _LEAF_HEIGHT - 7), Point(x + half - 7, top + 7)
        parts.append(line(*corners, palette.CUT, 1.5))
    return parts


def _inner(figure: Figure, centre: Point, stroke: dict[str, str | float]) -> list[str]:
    half, colour = _half_width(figure), palette.paint(figure).text
    x, y = centre
    to_base = {"max": 1, "min": -1, "chance": 0}[figure.player]
    if to_base:
        base, apex = y + to_base * _HALF_HEIGHT, y - to_base * _HALF_HEIGHT
        points = " ".join(map(number, [x, apex, x + half, base, x - half, base]))
        shape = tag("polygon", "", points=points, **stroke)
    else:
        shape = tag("ellipse", "", cx=x, cy=y, rx=half - 6, ry=_HALF_HEIGHT, **stroke)
    # Labels sit where the triangle is narrow.
    beside, level = half - (4 if to_base else 0), y - to_base * 6
    return [
        shape,
        label(figure.value, Point(x, y + to_base * 13), _VALUE_SIZE, colour, font_weight="bold"),
        label(figure.name, Point(x - beside, level), _NOTE_SIZE, colour, text_anchor="end"),
        *(
            label(
                text, Point(x + beside, level + dy), _NOTE_SIZE, palette.QUIET, text_anchor="start"
            )
            for text, dy in zip(figure.window, (-9, 9), strict=False)
        ),
    ]
