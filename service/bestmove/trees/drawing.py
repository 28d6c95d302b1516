"""Turns an answer, with its tree and trace, into a picture."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

from bestmove.errors import TooLargeError
from bestmove.trees.answers import Bound, TreeAnswer, show_value
from bestmove.trees.pictures.dot import draw_dot
from bestmove.trees.pictures.scene import Figure, Scene, printable
from bestmove.trees.pictures.svg import draw_svg
from bestmove.trees.pictures.terminal import draw_text
from bestmove.trees.requests import TreeRequest, Value

MAX_DRAWN_NODES = 5000
BLANK_CAPTION = "Find the best move"

Kind = Literal["svg", "dot", "text"]
PAINTERS: dict[str, Callable[[Scene], str]] = {"svg": draw_svg, "dot": draw_dot, "text": draw_text}


def check_drawable(nodes: int) -> None:
    if nodes > MAX_DRAWN_NODES:
        raise TooLargeError(
            f"This tree has {nodes:,} nodes, and a picture holds at most {MAX_DRAWN_NODES:,}."
        )


def compose(request: TreeRequest, answer: TreeAnswer, tick: Callable[[], None]) -> Scene:
    """The scene for an answer that includes its tree and its trace.

    Each node is as its last event left it, which is also how the explorer shows it.
    """
    if answer.trace_truncated:
        raise TooLargeError("This search takes too many steps to draw. Try alphabeta.", "algorithm")
    figures = _figures(answer.tree or {}, request.depth)
    line = [figures[0]]
    for event in answer.trace or []:
        tick()
        level = len(event.path)
        line[level:] = [line[level - 1].children[event.path[-1]] if level else figures[0]]
        figure = line[-1]
        figure.pruned = False
        if figure.children and event.event in ("return", "recall") and event.value is not None:
            figure.value = _bounded(event.value, event.bound)
            if request.algorithm != "minimax":
                figure.window = (f"α={_short(event.alpha)}", f"β={_short(event.beta)}")
    if figures[0].children:
        figures[0].value = _bounded(answer.value, answer.bound)
    best = figures[0]
    for index in answer.pv:
        best.on_best_line = True
        best = best.children[index]
    best.on_best_line = bool(answer.pv)
    return Scene(figures, caption(answer))


def compose_blank(tree: dict[str, Any], depth: int | None, seed: int | None) -> Scene:
    """The scene for a tree in normal form that has not been searched."""
    figures = _figures(tree, depth)
    for figure in figures:
        figure.pruned = False
    return Scene(figures, [BLANK_CAPTION, *_seed(seed)], is_blank=True)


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
        *_seed(answer.seed),
    ]


def _seed(seed: int | None) -> list[str]:
    return [] if seed is None else [f"Seed: {seed}"]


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


def _bounded(value: Value, bound: Bound | None) -> str:
    """A clamped value that proves nothing is in brackets."""
    return {"exact": "{}", "lower": "≥{}", "upper": "≤{}", None: "({})"}[bound].format(
        _short(value)
    )


def _short(value: Value) -> str:
    return f"{value:.6g}" if isinstance(value, float) else show_value(value)


def _odds(probability: float) -> str:
    """A decimal where that is exact, else a small fraction where that is."""
    decimal, fraction = f"{probability:.4g}", Fraction(probability).limit_denominator(1000)
    return str(fraction) if float(decimal) != probability == float(fraction) else decimal
