"""Lays exercises out for printing: a sheet for the students, and its key."""

import math
import textwrap

from bestmove.trees.classroom.exercises import Exercise
from bestmove.trees.pictures import palette
from bestmove.trees.pictures.layout import lay_out
from bestmove.trees.pictures.scene import Scene, printable
from bestmove.trees.pictures.shapes import Document, Label, Picture, Point, text_width
from bestmove.trees.run import convert_request, scene_of

_A4 = 595, 842
_MARGIN = 36
_SMALLEST_SCALE, _LARGEST_SCALE = 0.33, 0.6
"""At the smallest, a leaf's value is printed in 6 points."""
_TITLE_PT, _TEXT_PT, _LINK_PT = 15, 10, 6.5
_FOOT = 30
"""The room below a tree, for a link of two lines."""
_BELOW_HEADING = 0.75
"""The share of the first page that is left for trees."""
_LINE = "_" * 7
_TASK = (
    "Run alpha-beta on each tree, from left to right. Write in each node the value that it "
    "returns{}, and cross out the branches that are pruned. Moves count from 0, and each leaf "
    "that you evaluate is one comparison."
)


def sheet_and_key(exercises: list[Exercise], title: str, seed: int) -> tuple[Document, Document]:
    questions, answers = [], []
    for exercise in exercises:
        request, heading = convert_request(exercise.request), f"Exercise {exercise.id}"
        question, answer = scene_of(request, blank=True), scene_of(request)
        asked = [f"{name}: {_LINE}" for name in ("Best move", "Value", "Comparisons")]
        question.caption, answer.caption = [heading, *asked], [heading, *answer.caption]
        questions.append(question)
        answers.append(answer)
    title = printable(title, longest=200)
    clamps = ", clamped to its window" if exercises[0].request.get("fail") == "hard" else ""
    return (
        _document(title, [f"Name: {_LINE * 6}", _TASK.format(clamps)], questions, exercises),
        _document(f"{title}: key", [f"Seed: {seed}"], answers, exercises),
    )


def _document(
    title: str, preface: list[str], scenes: list[Scene], exercises: list[Exercise]
) -> Document:
    trees = [lay_out(scene) for scene in scenes]
    size = Point(max(tree.width for tree in trees), max(tree.height for tree in trees))
    paper = _paper(size.scaled(_SMALLEST_SCALE))
    room = Point(paper.x - 2 * _MARGIN, paper.y - 2 * _MARGIN)
    scale = _scale(size, room)
    heading = Picture(room.x, 0)
    _write(heading, title, _TITLE_PT, palette.INK, bold=True)
    for paragraph in preface:
        heading.height += _TEXT_PT
        _write(heading, paragraph, _TEXT_PT, palette.INK)
    heading.height += _TEXT_PT
    pictures = [tree.scaled(scale) for tree in trees]
    for picture, exercise in zip(pictures, exercises, strict=True):
        _write(picture, exercise.link, _LINK_PT, palette.QUIET, link=exercise.link)
        picture.height += _TEXT_PT
    return Document(title, paper, _MARGIN, [heading, *pictures])


def _scale(tree: Point, room: Point) -> float:
    """The largest that fits, or a little less if a page then holds one more tree."""
    largest = min(_LARGEST_SCALE, room.x / tree.x, _BELOW_HEADING * room.y / tree.y)
    rows = math.ceil(room.y / (tree.y * largest + _FOOT))
    closer = (room.y / rows - _FOOT) / tree.y
    return closer if closer >= max(0.85 * largest, _SMALLEST_SCALE) else largest


def _paper(tree: Point) -> Point:
    """A4, turned if a tree needs that, and enlarged if it needs more."""
    width, height = tree.x + 2 * _MARGIN, tree.y / _BELOW_HEADING + 2 * _MARGIN
    x, y = _A4 if width <= _A4[0] or height > width else _A4[::-1]
    growth = min(max(1, width / x, height / y), 16)
    return Point(x * growth, y * growth)


def _write(
    picture: Picture, text: str, size: float, colour: str, bold: bool = False, link: str = ""
) -> None:
    """Adds a paragraph at the foot of a picture."""
    letter = text_width(text, size) / max(len(text), 1)
    for line in textwrap.wrap(text, max(int(picture.width / (letter or 1)), 1)):
        middle = Point(0, picture.height + 0.7 * size)
        picture.groups.append([Label(line, middle, size, colour, "start", bold, link)])
        picture.height += 1.4 * size
