"""What a picture of a search shows, whatever it is drawn with."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from bestmove.trees.answers import Player, TreeAnswer, show_value, to_value
from bestmove.trees.requests import TreeRequest, Value
from bestmove.trees.trace import Range

_LONGEST_NAME = 80
_JOINERS = "\u200c\u200d"


@dataclass(eq=False, slots=True)
class Figure:
    """A node. All its text is ready to print, but not escaped."""

    level: int
    player: Player
    name: str
    probability: str
    value: str = ""
    """A leaf's value, or what the search proved about an inner node, such as "≤ 2"."""
    window: tuple[str, ...] = ()
    """α and β as the search last left the node."""
    pruned: bool = True
    on_best_line: bool = False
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


def compose(request: TreeRequest, answer: TreeAnswer, tick: Callable[[], None]) -> Scene:
    """The scene for an answer that has its tree and a whole trace."""
    figures = _figures(answer.tree or {}, request.depth)
    line = [figures[0]]
    proven: dict[Figure, Range] = {}
    for event in answer.trace or []:
        tick()
        level = len(event.path)
        line[level:] = [line[level - 1].children[event.path[-1]] if level else figures[0]]
        figure = line[-1]
        figure.pruned = False
        if event.event == "return" and request.algorithm != "minimax":
            figure.window = (f"α={_short(event.alpha)}", f"β={_short(event.beta)}")
        if figure.children and event.bound and event.value is not None:
            value = float(event.value)
            known = proven.setdefault(figure, Range())
            known.narrow(
                -math.inf if event.bound == "upper" else value,
                math.inf if event.bound == "lower" else value,
            )
            figure.value = _describe(known)
    best = figures[0]
    for index in answer.pv:
        best.on_best_line = True
        best = best.children[index]
    best.on_best_line = bool(answer.pv)
    return Scene(figures, caption(answer))


def caption(answer: TreeAnswer) -> list[str]:
    """The result in words."""
    move = (
        "none" if answer.best_move is None else name_move(answer.best_move, answer.best_move_name)
    )
    sign = {"exact": "", "lower": "≥ ", "upper": "≤ "}[answer.bound]
    counts = answer.comparisons
    return [
        f"Best move: {move}",
        f"Value: {sign}{show_value(answer.value)}",
        f"Comparisons: {counts.with_pruning:,} ({counts.without_pruning:,} without pruning)",
        *([] if answer.seed is None else [f"Seed: {answer.seed}"]),
    ]


def name_move(index: int, name: str | None) -> str:
    return f"{index} ({printable(name)})" if name else str(index)


def printable(text: str, longest: int | None = _LONGEST_NAME) -> str:
    """Text on one line, with nothing that a terminal or an XML parser would act on."""
    if longest is not None and len(text) > longest:
        text = f"{text[: longest - 1]}…"
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text
    )


def _figures(tree: dict[str, Any], depth: int | None) -> list[Figure]:
    figures: list[Figure] = []
    waiting: list[tuple[dict[str, Any], Figure | None]] = [(tree, None)]
    while waiting:
        node, parent = waiting.pop()
        figure = Figure(
            level=parent.level + 1 if parent else 0,
            player=node["player"],
            name=printable(node.get("name", "")),
            probability=_odds(node["probability"]) if "probability" in node else "",
            parent=parent,
        )
        figures.append(figure)
        if parent:
            parent.children.append(figure)
        if "children" in node and figure.level != depth:
            waiting += [(child, figure) for child in reversed(node["children"])]
        else:
            figure.value = show_value(node["value"])
    return figures


def _describe(known: Range) -> str:
    low, high = _short(to_value(known.low)), _short(to_value(known.high))
    if known.low >= known.high:
        return low
    if known.high == math.inf:
        return f"≥{low}"
    return f"≤{high}" if known.low == -math.inf else f"{low}…{high}"


def _short(value: Value) -> str:
    return f"{value:.6g}" if isinstance(value, float) else show_value(value)


def _odds(probability: float) -> str:
    """A decimal where that is exact, else a small fraction where that is."""
    decimal, fraction = f"{probability:.4g}", Fraction(probability).limit_denominator(1000)
    return str(fraction) if float(decimal) != probability == float(fraction) else decimal
