"""The SVG elements that pictures are made of."""

import html
import math
from typing import NamedTuple

from bestmove.trees.pictures import palette

_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


class Point(NamedTuple):
    x: float
    y: float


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


def legend(centre: Point) -> str:
    x, y = centre.x - 270, centre.y
    pruned = Point(x + 150, y), Point(x + 200, y)
    labels = {52: "best line", 210: "pruned", 305: "≥, ≤  a bound: the rest was not needed"}
    return "".join(
        [
            line(Point(x, y), Point(x + 40, y), palette.BEST, 5),
            line(*pruned, palette.FADED, 1.6, dashed=True),
            strike(*pruned),
            *(
                label(text, Point(x + dx, y), 15, palette.QUIET, text_anchor="start")
                for dx, text in labels.items()
            ),
        ]
    )


def strike(start: Point, end: Point) -> str:
    """Two bars across the middle of an edge."""
    length = math.dist(start, end)
    dx, dy = (end.x - start.x) / length, (end.y - start.y) / length
    bars = []
    for along in (0.55 * length - 3.5, 0.55 * length + 3.5):
        x, y = start.x + dx * along, start.y + dy * along
        ends = Point(x - 11 * dy, y + 11 * dx), Point(x + 11 * dy, y - 11 * dx)
        bars.append(line(*ends, palette.CUT, 3))
    return "".join(bars)


def text_width(text: str, size: float) -> float:
    """The viewer chooses the font, so this allows for DejaVu Sans, the widest of ours."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " .,:·fijlrt":
        return 0.45
    if letter in "MWmw@%" or not (letter.isascii() or letter.islower() or letter in "−≤≥"):
        return 1.1
    return 0.7 if letter.isalnum() and not letter.isupper() else 0.85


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
