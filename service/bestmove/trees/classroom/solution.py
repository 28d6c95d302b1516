"""A searched tree as linked nodes, each with its own steps: what attempts are compared with."""

import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from bestmove._core import trees as core
from bestmove.errors import TooLargeError
from bestmove.trees.answers import EventKind, Path, Player, TraceEvent
from bestmove.trees.findings import MAX_RETURNED_NODES, FlatNode
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import answer_about
from bestmove.trees.trace import MAX_EVENTS, title_of


class Step(NamedTuple):
    number: int
    """Its place in the trace, from 1."""
    event: TraceEvent


@dataclass(eq=False, slots=True)
class Node:
    name: str | None
    player: Player
    parent: "Node | None"
    index: int
    children: list["Node"] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    """A pruned node has none."""

    @property
    def path(self) -> Path:
        return [node.index for node in self.upwards() if node.parent][::-1]

    @property
    def title(self) -> str:
        return title_of(self.player if self.children else "leaf", self.name, self.path)

    def upwards(self) -> Iterator["Node"]:
        """The node and its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def last(self, kind: EventKind) -> Step | None:
        return next((step for step in reversed(self.steps) if step.event.event == kind), None)

    def before(self, number: int) -> TraceEvent:
        """The node's last event before a step that comes after its first."""
        return self.steps[bisect.bisect_left(self.steps, number, key=lambda s: s.number) - 1].event


class Solution:
    """The search of a tree. Nodes below the request's `depth` are left out."""

    def __init__(self, tree: core.Tree, request: TreeRequest, allowance: core.Allowance) -> None:
        if tree.size > MAX_RETURNED_NODES:
            raise TooLargeError(
                f"This tree has {tree.size:,} nodes. At most {MAX_RETURNED_NODES:,} can be marked."
            )
        self.request = request
        traced = replace(request, include=["trace", "moves"])
        self.answer = answer_about(tree, None, traced, allowance)
        if self.answer.trace_truncated:
            raise TooLargeError(
                f"This search is too long to mark: a trace has {MAX_EVENTS:,} steps."
            )
        flat = tree.nodes()
        self.leaf_values = {value for *_, value, _ in flat if value is not None}
        self.nodes = _link(flat, request.depth)
        self.root = self.nodes[0]
        line: list[Node] = []
        for number, event in enumerate(self.answer.trace or [], 1):
            level = len(event.path)
            line[level:] = [line[level - 1].children[event.path[-1]] if level else self.root]
            line[-1].steps.append(Step(number, event))

    def result(self, node: Node) -> Step:
        """The step in which a visited node last gives its value."""
        step = node.steps[-1]
        if node is self.root and self.request.algorithm in ("mtdf", "sss"):  # Passes prove bounds.
            whole = replace(step.event, value=self.answer.value, bound=self.answer.bound)
            return Step(step.number, whole)
        return step


def _link(flat: list[FlatNode], depth: int | None) -> list[Node]:
    """In preorder."""
    nodes: list[Node] = []
    line: list[Node] = []
    for level, name, player, _, _ in flat:
        if depth is None or level <= depth:
            parent = line[level - 1] if level else None
            nodes.append(Node(name, player, parent, len(parent.children) if parent else 0))
            line[level:] = nodes[-1:]
            if parent:
                parent.children.append(nodes[-1])
    return nodes
