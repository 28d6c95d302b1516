"""Turns an answer, with its tree and trace, into a picture."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

from bestmove.errors import TooLargeError
from bestmove.trees.answers import TreeAnswer, show_value, to_value
from bestmove.trees.pictures.dot import draw_dot
from bestmove.trees.pictures.scene import Figure, Scene, printable
from bestmove.trees.pictures.svg import draw_svg
from bestmove.trees.pictures.terminal import draw_text
from bestmove.trees.requests import TreeRequest, Value
from bestmove.trees.trace import Range

MAX_DRAWN_NODES = 5000

Kind = Literal["svg", "dot", "text"]
_PAINTERS = {"svg": draw_svg, "dot": draw_dot, "text": draw_text}


def check_drawable(nodes: int) -> None:
    if nodes > MAX_DRAWN_NODES:
        raise TooLargeError(
            f"This tree has {nodes:,} nodes, and a picture holds at most {MAX_DRAWN_NODES:,}."
        )


def draw(request: TreeRequest, answer: TreeAnswer, kind: Kind, tick: Callable[[], None]) -> str:
    """The picture of an answer that includes its tree and its trace."""
    if answer.trace_truncated:
        raise TooLargeError("This search takes too many steps to draw. Try alphabeta.", "algorithm")
    return _PAINTERS[kind](_compose(request, answer, tick))


def _compose(request: TreeRequest, answer: TreeAnswer, tick: Callable[[], None]) -> Scene:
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
