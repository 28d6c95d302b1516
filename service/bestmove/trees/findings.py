"""What a search finds, in plain numbers, and the answer that is made of it."""

from collections.abc import Callable
from typing import Any, TypedDict

from msgspec import Raw

from bestmove.answers import Comparisons, Stats
from bestmove.errors import TooLargeError
from bestmove.trees.answers import Bound, Path, Player, RootMove, TreeAnswer, to_value
from bestmove.trees.requests import TreeRequest
from bestmove.trees.text.nested import write_json
from bestmove.trees.trace import Step, narrate

MAX_RETURNED_NODES = 100_000


class Findings(TypedDict):
    """What the core, or the reference, reports of a search."""

    value: float
    bound: Bound
    pv: Path
    best_move_name: str | None
    leaves: int
    evaluated: int
    stats: dict[str, Any]  # the fields of `Stats`
    pruned: list[Path]
    moves: list[tuple[int, float, str | None]]  # each move's index, value and name
    steps: list[Step]


FlatNode = tuple[int, str | None, Player, float | None, float | None]
"""A node in a preorder list: its level, name, player, value and probability."""


def make_answer(request: TreeRequest, found: Findings, tick: Callable[[], None]) -> TreeAnswer:
    """The answer, apart from its `tree` and `seed`. `tick` is called between small steps."""
    answer = TreeAnswer(
        best_move=found["pv"][0] if found["pv"] else None,
        best_move_name=found["best_move_name"],
        value=to_value(found["value"]),
        bound=found["bound"],
        pv=found["pv"],
        comparisons=Comparisons(found["leaves"], found["evaluated"]),
        stats=Stats(**found["stats"]),
    )
    if "pruned" in request.include:
        answer.pruned = found["pruned"]
    if "moves" in request.include:
        answer.moves = [RootMove(i, to_value(value), name) for i, value, name in found["moves"]]
    if "trace" in request.include:
        answer.trace = narrate(found["steps"], request, tick)
        answer.trace_truncated = len(answer.trace) < len(found["steps"])
    return answer


def check_returnable(nodes: int) -> None:
    """Refuses to put a tree of so many nodes in an answer, if they are too many."""
    if nodes > MAX_RETURNED_NODES:
        raise TooLargeError(
            f'This tree has {nodes:,} nodes, and "include" can return at most '
            f"{MAX_RETURNED_NODES:,}.",
            "include",
        )


def normal_form(nodes: list[FlatNode], tick: Callable[[], None]) -> Raw:
    """The JSON of a tree in which every node is an object that names its player."""
    line: list[dict[str, Any]] = []
    for level, name, player, value, probability in nodes:
        tick()
        node: dict[str, Any] = {} if name is None else {"name": name}
        node["player"] = player
        if probability is not None:
            node["probability"] = probability
        if value is not None:
            node["value"] = to_value(value)
        if level:
            line[level - 1].setdefault("children", []).append(node)
        line[level:] = [node]
    return Raw(write_json(line[0], tick))
