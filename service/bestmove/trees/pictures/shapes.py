"""What a picture is made of, whether it becomes SVG, TikZ, PDF or PNG. Its y runs downwards."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bestmove.trees.pictures import palette

PICTURE_TITLE = "A game tree drawn by bestmove"

_POINTS_PER_PIXEL = 0.75
_LONGEST_PAGE = 14_000
"""In points. Neither TeX nor PDF viewers take much more."""


class Point(NamedTuple):
    x: float
    y: float

    def scaled(self, by: float) -> "Point":
        return Point(self.x * by, self.y * by)


class Line(NamedTuple):
    start: Point
    end: Point
    colour: str
    thickness: float
    dashed: bool = False

    def scaled(self, by: float) -> "Line":
        start, end = self.start.scaled(by), self.end.scaled(by)
        return self._replace(start=start, end=end, thickness=self.thickness * by)


class Outline(NamedTuple):
    """A node's shape. `half` is half its width and height."""

    form: Literal["up", "down", "ellipse", "box"]
    centre: Point
    half: Point
    paint: palette.Paint
    thickness: float
    dashed: bool

    @property
    def corners(self) -> list[Point]:
        """Of a triangle."""
        (x, y), to_base = self.centre, self.half.y if self.form == "up" else -self.half.y
        return [Point(x, y - to_base), *(Point(x + s * self.half.x, y + to_base) for s in (1, -1))]

    @property
    def rounding(self) -> float:
        """The radius of a box's corners."""
        return 0.3 * self.half.y

    def scaled(self, by: float) -> "Outline":
        centre, half = self.centre.scaled(by), self.half.scaled(by)
        return self._replace(centre=centre, half=half, thickness=self.thickness * by)


class Label(NamedTuple):
    text: str
    middle: Point
    size: float
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    link: str = ""

    @property
    def baseline(self) -> Point:
        return Point(self.middle.x, self.middle.y + 0.35 * self.size)

    def scaled(self, by: float) -> "Label":
        return self._replace(middle=self.middle.scaled(by), size=self.size * by)


Shape = Line | Outline | Label


@dataclass
class Picture:
    width: float
    height: float
    groups: list[list[Shape]] = field(default_factory=list)
    """Later ones are drawn over earlier ones."""

    @property
    def shapes(self) -> list[Shape]:
        every = (shape for group in self.groups for shape in group)
        return [shape for shape in every if not isinstance(shape, Label) or shape.text]

    def scaled(self, by: float) -> "Picture":
        groups = [[shape.scaled(by) for shape in group] for group in self.groups]
        return Picture(self.width * by, self.height * by, groups)


class Document(NamedTuple):
    """Pictures to put one below another on pages. All is measured in points."""

    title: str
    paper: Point
    margin: float
    pictures: list[Picture]


def alone(picture: Picture) -> Document:
    """A picture, measured in pixels, on a page of its own size."""
    scale = min(_POINTS_PER_PIXEL, _LONGEST_PAGE / max(picture.width, picture.height))
    page = picture.scaled(scale)
    return Document(PICTURE_TITLE, Point(page.width + 2, page.height + 2), 0, [page])


def legend(centre: Point) -> list[Shape]:
    x, y = centre.x - 270, centre.y
    pruned = Point(x + 150, y), Point(x + 200, y)
    labels = {52: "best line", 210: "pruned", 305: "≥, ≤  a bound: the rest was not needed"}
    return [
        Line(Point(x, y), Point(x + 40, y), palette.BEST, 5),
        Line(*pruned, palette.FADED, 1.6, dashed=True),
        *strike(*pruned),
        *(Label(text, Point(x + dx, y), 15, palette.QUIET, "start") for dx, text in labels.items()),
    ]


def strike(start: Point, end: Point) -> list[Shape]:
    """Two bars across the middle of an edge."""
    length = math.dist(start, end)
    dx, dy = (end.x - start.x) / length, (end.y - start.y) / length
    bars: list[Shape] = []
    for along in (0.55 * length - 3.5, 0.55 * length + 3.5):
        x, y = start.x + dx * along, start.y + dy * along
        ends = Point(x - 11 * dy, y + 11 * dx), Point(x + 11 * dy, y - 11 * dx)
        bars.append(Line(*ends, palette.CUT, 3))
    return bars


def text_width(text: str, size: float) -> float:
    """The viewer chooses the font, so this allows for DejaVu Sans, the widest of ours."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " .,:·fijlrt":
        return 0.45
    if letter in "MWmw@%" or not (letter.isascii() or letter.islower() or letter in "−≤≥"):
        return 1.1
    return 0.7 if letter.isalnum() and not letter.isupper() else 0.85
