"""What a picture of a search shows, whatever it is drawn with."""

from dataclasses import dataclass, field

_LONGEST_NAME = 80
_JOINERS = "\u200c\u200d"


@dataclass(eq=False, slots=True)
class Figure:
    """A node. Its text is ready to print, but not escaped."""

    level: int
    player: str
    name: str
    probability: str
    value: str = ""
    """A leaf's value, or what the search proved about an inner node, such as "≤ 2"."""
    window: tuple[str, ...] = ()
    """α and β as the search last left the node."""
    pruned: bool = True
    on_best_line: bool = False
    board: str = ""
    """In a game's tree: the position, as SVG elements on a square of 100 by 100."""
    parent: "Figure | None" = None
    children: list["Figure"] = field(default_factory=list)

    @property
    def is_cut_off(self) -> bool:
        """Whether a pruned branch starts here."""
        return self.pruned and self.parent is not None and not self.parent.pruned


@dataclass(slots=True)
class Scene:
    figures: list[Figure]
    """In preorder."""
    caption: list[str]
    is_blank: bool = False
    """Whether it shows only the question."""

    @property
    def title(self) -> str:
        return "  ·  ".join(self.caption)


def printable(text: str, longest: int | None = _LONGEST_NAME) -> str:
    """Text on one line, with nothing that a terminal or an XML parser would act on."""
    if longest is not None and len(text) > longest:
        text = f"{text[: longest - 1]}…"
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text
    )
