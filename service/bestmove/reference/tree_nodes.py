"""Game trees as linked nodes, built from each form that a request may give."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bestmove.errors import InvalidTreeError, UnknownFieldError
from bestmove.reading.numbers import read_number
from bestmove.trees.answers import Player
from bestmove.trees.requests import NODE_SCHEMA, Order
from bestmove.trees.text.nested import MAX_DEPTH, too_deep

PLAYERS: dict[str, Player] = {"max": "max", "min": "min", "chance": "chance"}
OPPONENT: dict[Player, Player] = {"max": "min", "min": "max"}


@dataclass(eq=False, slots=True)
class Node:
    player: Player
    value: float = math.nan
    """A leaf's utility, or an inner node's estimate. NaN if there is none."""
    children: list["Node"] = field(default_factory=list)
    name: str | None = None
    probability: float = math.nan


def build(given: Any, mover: Player, level: int = 0) -> Node:
    """The tree for a number, a list or a node object. `mover` plays unless it names a player."""
    if level > MAX_DEPTH:
        raise too_deep()
    if not isinstance(given, list | dict):
        return Node(mover, utility(given))
    fields = {"children": given} if isinstance(given, list) else given
    node = _bare_node(fields, mover)
    below = OPPONENT.get(node.player, mover)
    node.children = [build(child, below, level + 1) for child in fields.get("children") or []]
    if not node.children and math.isnan(node.value):
        raise InvalidTreeError("A node is empty: it needs children or a value.", "tree")
    if level == 0 and not math.isnan(node.probability):
        raise InvalidTreeError("The root cannot have a probability.", "tree")
    _settle_probabilities(node)
    return node


def utility(given: Any) -> float:
    """The value of a leaf: a number that a double holds, or an infinity."""
    number = None if isinstance(given, list | dict) else read_number(str(given))
    if number is None or math.isnan(number) or (isinstance(given, str) and math.isfinite(number)):
        raise InvalidTreeError("A value must be a number that a double can hold.", "tree")
    return float(number)


def _bare_node(fields: dict[str, Any], mover: Player) -> Node:
    if unknown := fields.keys() - NODE_SCHEMA["properties"].keys():
        raise UnknownFieldError(f'A node has no field "{min(unknown)}".', "tree")
    given = {key: value for key, value in fields.items() if value is not None}
    player = PLAYERS.get(str(given.get("player", mover)).lower())
    name, children = given.get("name", ""), given.get("children", [])
    if player is None or not isinstance(name, str) or not isinstance(children, list):
        raise InvalidTreeError("A node's player, name or children are invalid.", "tree")
    if not isinstance(given.get("position", ""), str):
        raise InvalidTreeError("A node's position must be a string.", "tree")
    node = Node(player, name=given.get("name"))
    if "value" in given:
        node.value = utility(given["value"])
    if "probability" in given:
        probability = read_number("".join(str(given["probability"]).split()))
        if probability is None or not 0 <= probability <= 1:
            raise InvalidTreeError("A probability must be from 0 to 1.", "tree")
        node.probability = float(probability)
    return node


def _settle_probabilities(node: Node) -> None:
    odds = [child.probability for child in node.children]
    if all(map(math.isnan, odds)):
        for child in node.children if node.player == "chance" else []:
            child.probability = 1 / len(odds)
    elif node.player != "chance" or not abs(sum(odds) - 1) <= 1e-9:
        raise InvalidTreeError(
            f"Probabilities under {node.name or 'a node'} must be a chance node's and sum to 1.",
            "tree",
        )


def uniform(levels: list[int], leaves: Iterator[float], mover: Player) -> Node:
    """The tree with this branching at each level, which takes its leaves from left to right."""
    if not levels:
        return Node(mover, next(leaves))
    below = levels[1:]
    return Node(mover, children=[uniform(below, leaves, OPPONENT[mover]) for _ in range(levels[0])])


def random_leaves(seed: int, least: int, greatest: int) -> Iterator[float]:
    """SplitMix64, reduced to the range."""
    for state in itertools.count(seed + 0x9E3779B97F4A7C15, 0x9E3779B97F4A7C15):
        x = state % 2**64
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        yield float(least + (x ^ x >> 31) % (greatest - least + 1))


def sort(node: Node, order: Order) -> float:
    """Sorts every node's children by their true values, and returns the value of `node`."""
    if not node.children:
        return node.value
    values = {child: sort(child, order) for child in node.children}
    descending = (node.player == "max") == (order == "best")
    node.children.sort(key=values.__getitem__, reverse=descending)
    return max(values.values()) if node.player == "max" else min(values.values())


def cut_at(node: Node, depth: int) -> Node:
    """The top of the tree, with the estimates at `depth` as its leaves."""
    if depth > 0:
        return replace(node, children=[cut_at(child, depth - 1) for child in node.children])
    if math.isnan(node.value):
        raise InvalidTreeError("The search stops at a node that has no estimate.", "depth")
    return replace(node, children=[])


def preorder(root: Node) -> Iterator[tuple[int, Node]]:
    """Every node, with its level."""
    waiting = [(0, root)]
    while waiting:
        level, node = waiting.pop()
        yield level, node
        waiting += [(level + 1, child) for child in reversed(node.children)]
