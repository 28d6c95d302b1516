"""The colours of pictures."""

from typing import NamedTuple

from bestmove.trees.pictures.scene import Figure

INK = "#1f2933"
QUIET = "#52606d"
FADED = "#9aa5b1"
BEST = "#0b8a5b"
CUT = "#d12f2f"


class Paint(NamedTuple):
    fill: str
    outline: str
    text: str


_INNER = {
    "max": Paint("#dbeafe", "#2563eb", INK),
    "min": Paint("#ffedd5", "#d9670b", INK),
    "chance": Paint("#ede9fe", "#7c3aed", INK),
}


def paint(figure: Figure) -> Paint:
    if figure.pruned:
        return Paint("#f8f9fa", FADED, "#7b8794")
    if figure.children:
        return _INNER[figure.player]
    return Paint("#d8f5e7", BEST, INK) if figure.on_best_line else Paint("#ffffff", QUIET, INK)


def edge_colour(figure: Figure) -> str:
    """The colour of the edge that leads to `figure`."""
    return BEST if figure.on_best_line else FADED if figure.pruned else QUIET
