"""The algorithms side by side: on one tree, and over many random ones."""

import math
from collections.abc import Iterator, Sequence
from typing import get_args

import msgspec
from msgspec.structs import replace

from bestmove.errors import Error, InvalidRequestError, LimitReachedError
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.requests import Algorithm, Order, RandomTree, TreeRequest
from bestmove.trees.run import allow, answer_about, load

ALGORITHMS: tuple[Algorithm, ...] = ("minimax", "alphabeta", "pvs", "mtdf", "sss")
ORDERS: tuple[Order, ...] = get_args(Order)
MAX_COMPARED_NODES = 10**9
"""Without limits of its own, each algorithm in a comparison stops here."""


class Comparison(msgspec.Struct):
    """Each algorithm's answer, or why it has none, and the fewest leaves that any could take."""

    results: dict[Algorithm, TreeAnswer | Error]
    knuth_moore: int | None


class Mean(msgspec.Struct):
    """The comparisons that one algorithm took on one kind of tree, over all seeds."""

    depth: int
    branching: int
    order: Order
    algorithm: Algorithm
    mean: float
    least: int
    most: int
    without_pruning: int
    knuth_moore: int


def knuth_moore(levels: Sequence[int]) -> int:
    """The leaves of a uniform tree's smallest proof: one strategy for each player, sharing one."""
    return math.prod(levels[::2]) + math.prod(levels[1::2]) - 1


def compare_algorithms(request: TreeRequest) -> Comparison:
    """Runs every algorithm on the request's tree. Each has the request's limits to itself."""
    tree, seed = load(request, allow(request))
    has_window = request.window() != (-math.inf, math.inf)
    if request.nodes is None and request.time_ms is None:
        request = replace(request, nodes=MAX_COMPARED_NODES)
    results: dict[Algorithm, TreeAnswer | Error] = {}
    for algorithm in ALGORITHMS:
        try:
            variant = replace(request, algorithm=algorithm)
            results[algorithm] = answer_about(tree, seed, variant, allow(request))
        except (LimitReachedError, InvalidRequestError) as error:
            results[algorithm] = error
    levels = None if has_window else tree.levels()
    return Comparison(results, None if levels is None else knuth_moore(levels[: request.depth]))


def measure(
    shapes: Sequence[RandomTree], algorithms: Sequence[Algorithm], seeds: Sequence[int]
) -> Iterator[Mean]:
    """A mean for each shape and algorithm. All algorithms search the same trees."""
    levels_of_each = [shape.levels() for shape in shapes]
    for shape, levels in zip(shapes, levels_of_each, strict=True):
        counts: dict[Algorithm, list[int]] = {algorithm: [] for algorithm in algorithms}
        for seed in seeds:
            request = TreeRequest(random=replace(shape, seed=seed))
            allowance = allow(request)
            tree, _ = load(request, allowance)
            for algorithm, taken in counts.items():
                answer = answer_about(tree, seed, replace(request, algorithm=algorithm), allowance)
                taken.append(answer.comparisons.with_pruning)
        for algorithm, taken in counts.items():
            yield Mean(
                depth=len(levels),
                branching=levels[0],
                order=shape.order,
                algorithm=algorithm,
                mean=sum(taken) / len(taken),
                least=min(taken),
                most=max(taken),
                without_pruning=math.prod(levels),
                knuth_moore=knuth_moore(levels),
            )
