"""Where the nodes of a scene go, with the root at the top, and the shapes that show them."""

from typing import Literal

from bestmove.trees.pictures import palette
from bestmove.trees.pictures.scene import Figure, Scene
from bestmove.trees.pictures.shapes import (
    Label,
    Line,
    Outline,
    Picture,
    Point,
    Shape,
    legend,
    strike,
    text_width,
)

_VALUE_SIZE, _NOTE_SIZE, _CAPTION_SIZE = 19, 15, 22
_LEVEL_HEIGHT = 118
_HALF_HEIGHT = 28
_LEAF_HEIGHT = 40
_LEFT, _RIGHT, _TOP, _BOTTOM = 96, 24, 112, 112
_LEAST_WIDTH, _LEAST_NOTE = 720, 44
_LEGEND_HEIGHT = 64
_FORMS: dict[str, Literal["up", "down", "ellipse"]] = {
    "max": "up",
    "min": "down",
    "chance": "ellipse",
}


def lay_out(scene: Scene) -> Picture:
    """It is measured in pixels."""
    caption = scene.title
    slots = _slots(scene.figures)
    tree_width = slots[scene.figures[0]]
    width = max(_LEFT + tree_width + _RIGHT, text_width(caption, _CAPTION_SIZE), _LEAST_WIDTH)
    height = _TOP + _LEVEL_HEIGHT * max(figure.level for figure in scene.figures) + _BOTTOM
    centres = _place(scene.figures, slots, _LEFT + (width - _LEFT - _RIGHT - tree_width) / 2)
    # The best line is drawn last of the edges, so that none crosses it.
    edges = sorted(scene.figures[1:], key=lambda figure: figure.on_best_line)
    groups: list[list[Shape]] = [
        [Label(caption, Point(width / 2, 36), _CAPTION_SIZE, palette.INK, bold=True)],
        _level_names(scene.figures),
        *(_edge(figure, centres) for figure in edges),
        *((_inner if f.children else _leaf)(f, centres[f]) for f in scene.figures),
    ]
    if scene.is_blank:
        return Picture(width, height - _LEGEND_HEIGHT, groups)
    return Picture(width, height, [*groups, legend(Point(width / 2, height - 28))])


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


def _level_names(figures: list[Figure]) -> list[Shape]:
    """MAX or MIN beside each level whose nodes all belong to one player."""
    players: dict[int, set[str]] = {}
    for figure in figures:
        if figure.children:
            players.setdefault(figure.level, set()).add(figure.player.upper())
    return [
        Label(min(names), Point(50, _row(level)), 16, palette.QUIET, bold=True)
        for level, names in players.items()
        if len(names) == 1
    ]


def _edge(figure: Figure, centres: dict[Figure, Point]) -> list[Shape]:
    assert figure.parent is not None
    start = Point(centres[figure.parent].x, centres[figure.parent].y + _HALF_HEIGHT)
    end = Point(centres[figure].x, centres[figure].y - _HALF_HEIGHT)
    thickness = 5 if figure.on_best_line else 1.6
    shapes: list[Shape] = [Line(start, end, palette.edge_colour(figure), thickness, figure.pruned)]
    if figure.is_cut_off:
        shapes += strike(start, end)
    if figure.probability:
        side = 1 if end.x > start.x else -1
        at = Point(0.2 * start.x + 0.8 * end.x + 9 * side, end.y - 20)
        shapes.append(
            Label(figure.probability, at, 14, palette.QUIET, "start" if side > 0 else "end")
        )
    return shapes


def _leaf(figure: Figure, centre: Point) -> list[Shape]:
    half, paint = Point(_half_width(figure), _LEAF_HEIGHT / 2), palette.paint(figure)
    x, y = middle = Point(centre.x, centre.y - _HALF_HEIGHT + half.y)
    shapes: list[Shape] = [
        Outline("box", middle, half, paint, _thickness(figure), figure.pruned),
        Label(figure.value, middle, _VALUE_SIZE, paint.text),
        Label(figure.name, Point(x, y + half.y + 14), _NOTE_SIZE, paint.text),
    ]
    if figure.pruned:
        dx, dy = half.x - 7, half.y - 7
        shapes.append(Line(Point(x - dx, y + dy), Point(x + dx, y - dy), palette.CUT, 1.5))
    return shapes


def _inner(figure: Figure, centre: Point) -> list[Shape]:
    half, paint = _half_width(figure), palette.paint(figure)
    x, y = centre
    to_base = {"max": 1, "min": -1, "chance": 0}[figure.player]
    size = Point(half if to_base else half - 6, _HALF_HEIGHT)
    # Labels sit where the triangle is narrow.
    beside, level = half - (4 if to_base else 0), y - to_base * 6
    return [
        Outline(_FORMS[figure.player], centre, size, paint, _thickness(figure), figure.pruned),
        Label(figure.value, Point(x, y + to_base * 13), _VALUE_SIZE, paint.text, bold=True),
        Label(figure.name, Point(x - beside, level), _NOTE_SIZE, paint.text, "end"),
        *(
            Label(text, Point(x + beside, level + dy), _NOTE_SIZE, palette.QUIET, "start")
            for text, dy in zip(figure.window, (-9, 9), strict=False)
        ),
    ]


def _thickness(figure: Figure) -> float:
    return 1.5 if figure.pruned else 2
