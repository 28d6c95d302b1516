"""Seeded tree requests, and the comparison of the core with the reference on them."""

import json
import math
import random
from collections.abc import Callable, Iterator
from typing import Any, get_args

import msgspec

import bestmove
from bestmove.crosscheck.cases import Case, without
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.requests import Algorithm, Order, Part

_Leaf = Callable[[], Any]

_MOST_LEAVES = 60


def generate(rng: random.Random) -> Case:
    """A valid request in plain JSON: ragged, full of ties, and with any algorithm and options."""
    has_chance = rng.random() < 0.2
    leaf = _leaves(rng, finite=has_chance)
    algorithms = ["minimax", "alphabeta", "alphabeta"] if has_chance else get_args(Algorithm)
    request: Case = {"algorithm": rng.choice(algorithms)}
    if has_chance or rng.random() < 0.75:
        estimated = rng.random() < 0.15
        grower = _Grower(rng, leaf, rng.choice([0, 0, 0.3]), 0.4 * has_chance, estimated)
        request["tree"] = grower.grow(rng.randint(0, 7), _MOST_LEAVES)
        if estimated:
            request["depth"] = rng.randint(0, 4)
    else:
        request |= _uniform(rng, leaf)
    for name, unusual in [("root", "min"), ("fail", "hard"), ("prune_on_equal", False)]:
        if rng.random() < 0.3:
            request[name] = unusual
    if rng.random() < 0.3:
        alpha, beta = sorted([leaf(), leaf()], key=float)
        ends = [{"alpha": alpha}, {"beta": beta}, {"alpha": alpha, "beta": beta}]
        if float(alpha) < float(beta):
            request |= rng.choice(ends)
    # The core takes a path of its own when there is nothing to record.
    request["include"] = list(get_args(Part)) if rng.random() < 0.85 else []
    return request


def compare(request: Case) -> str | None:
    """A sentence on the first disagreement, or None. Refusing alike is agreement."""
    core = _outcome(bestmove.search_tree, request)
    reference = _outcome(bestmove.reference.search_tree, request)
    if core == reference:
        return None
    return next(_differences(json.loads(core), json.loads(reference)), "The JSON differs.")


def _differences(core: Case, reference: Case) -> Iterator[str]:
    for name in {"error": None, **core, **reference}:
        ours, theirs = core.get(name), reference.get(name)
        if repr(ours) == repr(theirs):
            continue
        if name == "trace" and ours and theirs:
            pairs = enumerate(zip([*ours, None], [*theirs, None], strict=False))
            step, (ours, theirs) = next(
                pair for pair in pairs if repr(pair[1][0]) != repr(pair[1][1])
            )
            name = f"trace[{step}]"
        yield f"{name} is {ours!r} in the core, but {theirs!r} in the reference."


def simpler(request: Case) -> Iterator[Case]:
    """Requests that are one step smaller, the boldest first."""
    if "tree" in request:
        yield from ({**request, "tree": tree} for tree in _smaller(request["tree"]))
    else:
        source = {
            name: request[name] for name in ("leaves", "branching", "random") if name in request
        }
        tree = bestmove.reference.search_tree(**source, include=["tree"]).tree
        yield {"tree": _as_lists(tree), **without(request, *source)}
    for name in request:
        if name not in ("tree", "leaves", "branching", "random"):
            yield without(request, name)
    for part in request.get("include", []):
        yield {**request, "include": [other for other in request["include"] if other != part]}


def mode(request: Case) -> str:
    """A short label for what the request exercises."""
    algorithm = request.get("algorithm", "alphabeta")
    if "'chance'" in repr(request.get("tree")):
        algorithm = "expectiminimax" if algorithm == "minimax" else "star1"
    return f"{algorithm}, fail-{request.get('fail', 'soft')}"


def _outcome(search: Callable[..., TreeAnswer], request: Case) -> bytes:
    try:
        answer = search(**request)
    except bestmove.Error as error:
        return msgspec.json.encode({"error": error.code})
    answer.stats.time_ms = 0
    return msgspec.json.encode(answer)


def _leaves(rng: random.Random, finite: bool) -> _Leaf:
    """One tree's source of values."""
    kinds: list[_Leaf] = [
        lambda: rng.randint(0, 2),
        lambda: rng.randint(-6, 6),
        lambda: rng.randint(-1000, 1000),
        lambda: rng.randint(-8, 8) / 4,
        lambda: rng.uniform(-10, 10),
    ]
    if not finite:
        kinds.append(lambda: rng.choice(["inf", "-inf", -1, 0, 1]))
        kinds.append(
            lambda: rng.choice([-(2**53), 1 - 2**53, 0, 2**53 - 1, 2**53, 2**53 + 2, 1e300])
        )
    return rng.choice(kinds)


def _uniform(rng: random.Random, leaf: _Leaf) -> Case:
    levels = [rng.randint(1, 3) for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.4:
        return {"leaves": [leaf() for _ in range(math.prod(levels))], "branching": levels}
    least = rng.randint(-10, 5)
    bounds = {"min": least, "max": least + rng.choice([0, 2, 19, 10**6])}
    order = rng.choice(get_args(Order))
    return {"random": {"branching": levels, **bounds, "seed": rng.getrandbits(63), "order": order}}


class _Grower:
    """Grows ragged trees. `detail` and `chance` are the shares of nodes that are so."""

    def __init__(
        self, rng: random.Random, leaf: _Leaf, detail: float, chance: float, estimated: bool
    ) -> None:
        self.rng, self.leaf = rng, leaf
        self.detail, self.chance, self.estimated = detail, chance, estimated

    def grow(self, depth: int, room: int) -> Any:
        rng = self.rng
        node: Case = {"name": f"n{rng.randrange(100)}"} if rng.random() < self.detail else {}
        if depth == 0 or room < 1 or (room < _MOST_LEAVES and rng.random() < 0.1):
            return {**node, "value": self.leaf()} if node else self.leaf()
        width = rng.choice([1, 2, 2, 2, 3, 3, 4])
        children = [self.grow(depth - 1, room // width) for _ in range(width)]
        if rng.random() < self.chance:
            node["player"] = "chance"
            children = self.weigh(children) if rng.random() < 0.8 else children
        elif rng.random() < self.detail:
            node["player"] = rng.choice(["max", "min"])
        if self.estimated:
            node["value"] = self.leaf()
        return {**node, "children": children} if node else children

    def weigh(self, children: list[Any]) -> list[Case]:
        weights = [self.rng.randint(0, 4) for _ in children]
        weights[self.rng.randrange(len(weights))] += 1
        total = sum(weights)
        odds = [self.rng.choice([f"{weight}/{total}", weight / total]) for weight in weights]
        return [
            {**_as_object(child), "probability": p} for child, p in zip(children, odds, strict=True)
        ]


def _smaller(node: Any) -> Iterator[Any]:
    if not isinstance(node, list | dict):
        if node not in (0, 1):
            yield from (0, 1)
        return
    fields = _as_object(node)
    children = fields.get("children", [])

    def with_children(others: list[Any]) -> Any:
        return others if isinstance(node, list) else {**node, "children": others}

    yield from children
    yield fields.get("value", 0)
    for index in range(len(children) if len(children) > 1 else 0):
        yield with_children(children[:index] + children[index + 1 :])
    if isinstance(node, dict) and children:
        yield children
    for index, child in enumerate(children):
        for other in _smaller(child):
            yield with_children([*children[:index], other, *children[index + 1 :]])


def _as_object(node: Any) -> Case:
    if isinstance(node, dict):
        return node
    return {"children": node} if isinstance(node, list) else {"value": node}


def _as_lists(node: Any) -> Any:
    return [_as_lists(child) for child in node["children"]] if "children" in node else node["value"]
