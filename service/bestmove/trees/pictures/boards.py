"""A game's search as an SVG image, with a board at each node.

The tree grows to the right and reads downwards in the order of the search, so it stays as wide as
a page however many leaves it has. A pruned branch shows only its first position.
"""

from bestmove.trees.pictures import palette
from bestmove.trees.pictures.elements import image, label, line, render, tag
from bestmove.trees.pictures.scene import Figure, Scene
from bestmove.trees.pictures.shapes import Point, legend, strike, text_width

_MARGIN, _TOP, _BOTTOM = 20, 92, 56
_PADDING, _ROW_GAP, _COLUMN_GAP = 5, 10, 52
_TEXT_SIZE, _CAPTION_SIZE = 15, 20
_LEAST_WIDTH = 720


def draw_boards(scene: Scene, side: float) -> str:
    """`side` is the size of a board, in pixels."""
    shown = [figure for figure in scene.figures if not figure.pruned or figure.is_cut_off]
    texts = max(text_width(text, _TEXT_SIZE) for figure in shown for text in _texts(figure))
    card = Point(side + texts + 4 * _PADDING, side + 2 * _PADDING)
    corners = _place(shown, card)
    caption = scene.title
    right = max(corner.x for corner in corners.values()) + card.x + _MARGIN
    width = max(right, text_width(caption, _CAPTION_SIZE), _LEAST_WIDTH)
    height = corners[shown[-1]].y + card.y + _BOTTOM
    players = {corners[figure].x: figure.player.upper() for figure in shown if figure.children}
    edges = sorted(shown[1:], key=lambda figure: (figure.on_best_line, not figure.pruned))
    parts = [
        label(caption, Point(width / 2, 30), _CAPTION_SIZE, palette.INK, font_weight="bold"),
        *(
            label(f"{name} moves", Point(x + card.x / 2, _TOP - 18), _TEXT_SIZE, palette.QUIET)
            for x, name in players.items()
        ),
        *(_edge(figure, corners, card) for figure in edges),
        *(_card(figure, corners[figure], card) for figure in shown),
        "" if scene.is_blank else render(legend(Point(width / 2, height - 24))),
    ]
    return image(caption, width, height, parts)


def _place(figures: list[Figure], card: Point) -> dict[Figure, Point]:
    """Each card's top left corner. A first child is level with its parent."""
    corners, row = {}, 0
    for figure in figures:
        if figure.parent and figure is not figure.parent.children[0]:
            row += 1
        x = _MARGIN + figure.level * (card.x + _COLUMN_GAP)
        corners[figure] = Point(x, _TOP + row * (card.y + _ROW_GAP))
    return corners


def _texts(figure: Figure) -> list[str]:
    return [figure.name or "start", "" if figure.pruned else figure.value, *figure.window]


def _edge(figure: Figure, corners: dict[Figure, Point], card: Point) -> str:
    assert figure.parent is not None
    start = Point(corners[figure.parent].x + card.x, corners[figure.parent].y + card.y / 2)
    end = Point(corners[figure].x, corners[figure].y + card.y / 2)
    bends = Point(start.x + 14, start.y), Point(start.x + 14, end.y)
    colour, thickness = palette.edge_colour(figure), 4 if figure.on_best_line else 1.6
    stretches = [(start, bends[0]), bends, (bends[1], end)]
    lines = "".join(line(*ends, colour, thickness, dashed=figure.pruned) for ends in stretches)
    return lines + (render(strike(bends[1], end)) if figure.pruned else "")


def _card(figure: Figure, corner: Point, card: Point) -> str:
    paint, side = palette.paint(figure), card.y - 2 * _PADDING
    frame = tag(
        "rect",
        x=corner.x,
        y=corner.y,
        width=card.x,
        height=card.y,
        rx=6,
        fill=paint.fill,
        stroke=paint.outline,
        stroke_width=1.5,
        stroke_dasharray="5 4" if figure.pruned else "none",
    )
    board = tag(
        "svg",
        figure.board,
        x=corner.x + _PADDING,
        y=corner.y + _PADDING,
        width=side,
        height=side,
        viewBox="0 0 100 100",
        opacity=0.5 if figure.pruned else 1,
    )
    labels = [
        label(
            text,
            Point(corner.x + side + 3 * _PADDING, corner.y + 14 + 17 * row),
            _TEXT_SIZE,
            paint.text if row < 2 else palette.QUIET,
            text_anchor="start",
            font_weight="bold" if row == 1 else "normal",
        )
        for row, text in enumerate(_texts(figure))
    ]
    return tag("g", "".join([frame, board, *labels]))
