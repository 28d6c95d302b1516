"""The SVG elements that pictures are made of."""

import html
from collections.abc import Iterable

from bestmove.trees.pictures.shapes import Label, Line, Outline, Point, Shape

_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


def image(title: str, width: float, height: float, parts: list[str]) -> str:
    """A self-contained document."""
    backdrop = [
        tag("title", html.escape(title)),
        tag("rect", width=width, height=height, fill="#ffffff"),
    ]
    document = tag(
        "svg",
        "\n".join(["", *backdrop, *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {number(width)} {number(height)}",
        role="img",
        font_family=_FONT,
        text_anchor="middle",
    )
    return f"{document}\n"


def render(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    if isinstance(shape, Line):
        return line(*shape)
    if isinstance(shape, Label):
        style: dict[str, str] = {} if shape.anchor == "middle" else {"text_anchor": shape.anchor}
        style |= {"font_weight": "bold"} if shape.bold else {}
        return label(shape.text, shape.middle, shape.size, shape.colour, **style)
    return _outline(shape)


def _outline(outline: Outline) -> str:
    (x, y), (dx, dy) = outline.centre, outline.half
    style: dict[str, str | float] = {
        "fill": outline.paint.fill,
        "stroke": outline.paint.outline,
        "stroke_width": outline.thickness,
    }
    style |= {"stroke_dasharray": "5 4"} if outline.dashed else {}
    if outline.form == "ellipse":
        return tag("ellipse", "", cx=x, cy=y, rx=dx, ry=dy, **style)
    if outline.form == "box":
        box = {"x": x - dx, "y": y - dy, "width": 2 * dx, "height": 2 * dy}
        return tag("rect", "", **box, rx=outline.rounding, **style)
    points = " ".join(number(part) for corner in outline.corners for part in corner)
    return tag("polygon", "", points=points, stroke_linejoin="round", **style)


def line(start: Point, end: Point, colour: str, thickness: float, dashed: bool = False) -> str:
    style = {"stroke_dasharray": "6 5"} if dashed else {"stroke_linecap": "round"}
    ends = {"x1": start.x, "y1": start.y, "x2": end.x, "y2": end.y}
    return tag("line", "", **ends, stroke=colour, stroke_width=thickness, **style)


def label(text: str, middle: Point, size: float, colour: str, **style: str) -> str:
    if not text:
        return ""
    baseline = middle.y + 0.35 * size
    content = html.escape(text)
    return tag("text", content, x=middle.x, y=baseline, font_size=size, fill=colour, **style)


def tag(name: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. The caller has escaped `content`, and no attribute holds a user's text."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
