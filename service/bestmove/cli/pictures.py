"""The kinds of picture that commands write, and the endings of their files."""

from pathlib import Path

import click

from bestmove.trees.drawing import PAINTERS
from bestmove.trees.pictures.layout import lay_out
from bestmove.trees.pictures.scene import Scene
from bestmove.trees.pictures.shapes import Document, alone
from bestmove.trees.pictures.tikz import draw_tikz

KINDS = {
    ".svg": "svg",
    ".tex": "tikz",
    ".pdf": "pdf",
    ".png": "png",
    ".dot": "dot",
    ".gv": "dot",
    ".txt": "text",
}
ENDINGS = "SVG (.svg), TikZ (.tex), PDF (.pdf), PNG (.png), Graphviz (.dot, .gv), text (.txt)"

blank_option = click.option(
    "--blank", is_flag=True, help="Draw the tree and its leaves, and nothing of the answer."
)


def ending(path: Path | None) -> str:
    return path.suffix.lower() if path else ""


def draw(scene: Scene, kind: str) -> bytes:
    if kind in PAINTERS:
        return PAINTERS[kind](scene).encode()
    return typeset(alone(lay_out(scene)), kind)


def typeset(document: Document, kind: str) -> bytes:
    if kind == "tikz":
        return draw_tikz(document).encode()
    try:
        from bestmove.trees.pictures import printer
    except ImportError:
        raise click.UsageError("PDF and PNG need matplotlib: install bestmove[plot].") from None
    return printer.draw_pdf(document) if kind == "pdf" else printer.draw_png(document)
