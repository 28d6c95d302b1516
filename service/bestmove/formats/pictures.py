"""Pictures of a tree search."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from bestmove._core import trees as core
from bestmove.control import UNLIMITED, Control
from bestmove.errors import TooLargeError
from bestmove.formats.dot import draw_dot
from bestmove.formats.scene import Scene, compose
from bestmove.formats.svg import draw_svg
from bestmove.formats.terminal import draw_text
from bestmove.trees.requests import TreeRequest
from bestmove.trees.search import allow, answer_about, load

MAX_DRAWN_NODES = 5000

Kind = Literal["svg", "dot", "text"]
_PAINTERS: dict[Kind, Callable[[Scene], str]] = {
    "svg": draw_svg,
    "dot": draw_dot,
    "text": draw_text,
}


def draw(request: TreeRequest, kind: Kind, control: Control = UNLIMITED) -> str:
    """Searches the request's tree, and draws it with the values, the cuts and the best line."""
    allowance = allow(request, control)
    return draw_loaded(*load(request, allowance), request, kind, allowance)


def draw_loaded(
    tree: core.Tree, seed: int | None, request: TreeRequest, kind: Kind, allowance: core.Allowance
) -> str:
    """The same, for a tree that is already loaded."""
    if tree.size > MAX_DRAWN_NODES:
        raise TooLargeError(
            f"This tree has {tree.size:,} nodes, and a picture holds at most {MAX_DRAWN_NODES:,}."
        )
    answer = answer_about(tree, seed, replace(request, include=["tree", "trace"]), allowance)
    if answer.trace_truncated:
        raise TooLargeError("This search takes too many steps to draw. Try alphabeta.", "algorithm")
    return _PAINTERS[kind](compose(request, answer, allowance.tick))
