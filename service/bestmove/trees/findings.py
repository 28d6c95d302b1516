"""What a search finds, in plain numbers, and the answer that is made of it."""

from collections.abc import Callable
from typing import Any

from msgspec import Raw

from bestmove.answers import Comparisons, Stats
from bestmove.errors import TooLargeError
from bestmove.formats.nested import write_json
from bestmove.trees.answers import Bound, Path, Player, RootMove, TreeAnswer, to_value
from bestmove.trees.requests import TreeRequest
from bestmove.trees.trace import Step, narrate

MAX_RETURNED_NODES = 100_000

Findings = tuple[
    float,  # the value
    Bound,
    Path,  # the best line
    str | None,  # the best move's name
    int,  # the tree's leaves
    int,  # the leaves evaluated
    int,  # nodes
    int,  # cutoffs
    int,  # table hits
    int,  # depth
    float,  # milliseconds
    list[Path],  # pruned
    list[tuple[int, float, str | None]],  # each move's index, value and name
    list[Step],
]

FlatNode = tuple[int, str | None, Player, float | None, float | None]
"""A node in a preorder list: its level, name, player, value and probability."""


def make_answer(request: TreeRequest, findings: Findings, tick: Callable[[], None]) -> TreeAnswer:
    """The answer, apart from its `tree` and `seed`. `tick` is called between small steps."""
    value, bound, line, name, leaves, evaluated = findings[:6]
    answer = TreeAnswer(
        best_move=line[0] if line else None,
        best_move_name=name,
        value=to_value(value),
        bound=bound,
        pv=line,
        comparisons=Comparisons(leaves, evaluated),
        stats=Stats(*findings[6:11]),
    )
    if not request.include:
        return answer
    pruned, moves, steps = findings[11:]
    if "pruned" in request.include:
        answer.pruned = pruned
    if "moves" in request.include:
        answer.moves = [RootMove(index, to_value(worth), called) for index, worth, called in moves]
    if "trace" in request.include:
        answer.trace = narrate(steps, request.algorithm, tick)
        answer.trace_truncated = len(answer.trace) < len(steps)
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
