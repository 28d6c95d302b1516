"""A document as PDF or PNG, by Matplotlib."""

import io
import math
from collections.abc import Iterator
from typing import Any

import matplotlib.style
from matplotlib import patches
from matplotlib.artist import Artist
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from bestmove.trees.pictures.shapes import Document, Label, Line, Outline, Picture, Shape

_POINTS_PER_INCH = 72
_DPI, _MOST_PIXELS = 192, 40e6
_ANCHORS: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}
_STYLE: list[Any] = ["default", {"pdf.fonttype": 42}]
"""A user's own settings could send text through TeX. TrueType keeps it searchable."""


def draw_pdf(document: Document) -> bytes:
    file = io.BytesIO()
    metadata = {"Title": document.title, "CreationDate": None}
    with matplotlib.style.context(_STYLE), PdfPages(file, metadata=metadata) as pdf:
        for page in _pages(document):
            pdf.savefig(_figure(page, document))
    return file.getvalue()


def draw_png(document: Document) -> bytes:
    """The document has one page."""
    file = io.BytesIO()
    dpi = min(_DPI, _POINTS_PER_INCH * math.sqrt(_MOST_PIXELS / math.prod(document.paper)))
    with matplotlib.style.context(_STYLE):
        figure = _figure(document.pictures, document)
        figure.savefig(file, format="png", dpi=dpi, metadata={"Title": document.title})
    return file.getvalue()


def _pages(document: Document) -> Iterator[list[Picture]]:
    page: list[Picture] = []
    room = document.paper.y - 2 * document.margin
    for picture in document.pictures:
        if page and sum(each.height for each in [*page, picture]) > room:
            yield page
            page = []
        page.append(picture)
    yield page


def _figure(page: list[Picture], document: Document) -> Figure:
    paper = document.paper
    figure = Figure(figsize=paper.scaled(1 / _POINTS_PER_INCH))
    top = paper.y - document.margin
    for picture in page:
        placed = Affine2D().scale(1, -1).translate((paper.x - picture.width) / 2, top)
        transform = placed.scale(1 / _POINTS_PER_INCH) + figure.dpi_scale_trans
        for shape in picture.shapes:
            artist = _artist(shape)
            artist.set(transform=transform, zorder=1)
            figure.add_artist(artist)
        top -= picture.height
    return figure


def _artist(shape: Shape) -> Artist:
    if isinstance(shape, Label):
        return Text(
            *shape.baseline,
            shape.text,
            color=shape.colour,
            fontsize=shape.size,
            fontweight="bold" if shape.bold else "normal",
            horizontalalignment=_ANCHORS[shape.anchor],
            parse_math=False,
            url=shape.link or None,
        )
    pen: dict[str, Any] = {"linewidth": shape.thickness, "linestyle": "--" if shape.dashed else "-"}
    if isinstance(shape, Line):
        xs, ys = zip(shape.start, shape.end, strict=True)
        return Line2D(xs, ys, color=shape.colour, solid_capstyle="round", **pen)
    paint = {"facecolor": shape.paint.fill, "edgecolor": shape.paint.outline, "joinstyle": "round"}
    return _patch(shape, pen | paint)


def _patch(outline: Outline, style: dict[str, Any]) -> patches.Patch:
    (x, y), (dx, dy) = outline.centre, outline.half
    if outline.form == "ellipse":
        return patches.Ellipse((x, y), 2 * dx, 2 * dy, **style)
    if outline.form == "box":
        rounded = f"round,pad=0,rounding_size={outline.rounding}"
        return patches.FancyBboxPatch((x - dx, y - dy), 2 * dx, 2 * dy, rounded, **style)
    return patches.Polygon(outline.corners, **style)
