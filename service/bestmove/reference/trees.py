"""Answers a tree request in pure Python."""

import math
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bestmove.errors import InvalidRequestError, InvalidTreeError, TooLargeError
from bestmove.reference import tree_nodes
from bestmove.reference.tree_nodes import Node
from bestmove.reference.tree_search import INF, Search
from bestmove.trees.answers import Bound, Path, TreeAnswer
from bestmove.trees.fields import convert_request
from bestmove.trees.findings import Findings, check_returnable, make_answer, normal_form
from bestmove.trees.requests import RandomTree, TreeRequest, fit_levels
from bestmove.trees.text.nested import MAX_DEPTH, read_json, untimed
from bestmove.trees.text.reader import read_text

MAX_RANDOM_LEAVES = 2**24
_FRAMES_PER_LEVEL = 4


def search_tree(tree: Any = None, **fields: Any) -> TreeAnswer:
    """The twin of `bestmove.search_tree`. It raises Python's recursion limit if a tree needs it."""
    request = convert_request({"tree": tree, **fields})
    deadline = None if request.time_ms is None else time.monotonic() + request.time_ms / 1000
    try:
        return _answer(request, deadline)
    except RecursionError:
        sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_PER_LEVEL * (MAX_DEPTH + 10))
        return _answer(request, deadline)


def _answer(request: TreeRequest, deadline: float | None) -> TreeAnswer:
    root, seed = _load(request)
    searched = root if request.depth is None else tree_nodes.cut_at(root, request.depth)
    answer = make_answer(request, _search(searched, request, deadline), untimed)
    answer.seed = seed
    if "tree" in request.include:
        nodes = [
            (level, node.name, node.player, _if_given(node.value), _if_given(node.probability))
            for level, node in tree_nodes.preorder(root)
        ]
        check_returnable(len(nodes))
        answer.tree_json = normal_form(nodes, untimed)
    return answer


def _load(request: TreeRequest) -> tuple[Node, int | None]:
    source = request.source()
    if isinstance(source, RandomTree):
        seed, levels = source.pick_seed(), source.levels()
        if math.prod(levels) > MAX_RANDOM_LEAVES:
            raise TooLargeError(
                f"The reference holds at most {MAX_RANDOM_LEAVES:,} leaves.", "random"
            )
        leaves = tree_nodes.random_leaves(seed, source.min, source.max)
        root = tree_nodes.uniform(levels, leaves, request.root)
        if source.order != "random":
            tree_nodes.sort(root, source.order)
        return root, seed
    given = read_json(source)
    if isinstance(given, str):
        given = read_text(given, request.branching, request.root, untimed)
    if request.branching is None:
        return tree_nodes.build(given, request.root), None
    if not isinstance(given, list):
        raise InvalidTreeError("The leaves must be a list of numbers.", "leaves")
    levels = fit_levels(len(given), request.branching)
    return tree_nodes.uniform(levels, map(tree_nodes.utility, given), request.root), None


def _search(root: Node, request: TreeRequest, deadline: float | None) -> Findings:
    alpha, beta = request.window()
    if request.algorithm == "minimax":
        alpha, beta = -INF, INF
    levels, leaves = _survey(root, request)
    least, greatest = min(leaves), max(leaves)
    plain = Search(
        "alphabeta",
        least,
        greatest if request.random is None else float(request.random.max),
        whole=all(math.isinf(x) or x.is_integer() for x in [*leaves, alpha, beta]),
        deadline=deadline,
    )
    search = replace(
        plain,
        algorithm=request.algorithm,
        fail_hard=request.fail == "hard",
        prune_on_equal=request.prune_on_equal,
        node_limit=request.nodes,
    )
    search.visited = set() if "pruned" in request.include else None
    search.steps = [] if "trace" in request.include else None

    start = time.perf_counter()
    value, line = search.run(root, alpha, beta)
    elapsed_ms = (time.perf_counter() - start) * 1000

    if request.algorithm in ("mtdf", "sss"):
        _, line = plain.run(root, alpha, beta)
    bound = _bound(value, alpha, beta) if root.children else "exact"
    if bound != "exact":
        line = line[:1] if (bound == "lower") == (root.player == "max") else []
    stats = {"nodes": search.nodes, "cutoffs": search.cutoffs, "table_hits": search.table_hits}
    return Findings(
        value=value,
        bound=bound,
        pv=line,
        best_move_name=root.children[line[0]].name if line else None,
        leaves=len(leaves),
        evaluated=search.leaves,
        stats={**stats, "depth": levels, "time_ms": elapsed_ms},
        pruned=list(_pruned(root, search.visited)) if search.visited else [],
        moves=_moves(root, plain) if "moves" in request.include else [],
        steps=search.steps or [],
    )


def _survey(root: Node, request: TreeRequest) -> tuple[int, list[float]]:
    """The tree's depth and its leaves. Raises if it has chance nodes and may not."""
    nodes = list(tree_nodes.preorder(root))
    leaves = [node.value for _, node in nodes if not node.children]
    if any(node.player == "chance" and node.children for _, node in nodes):
        if max(map(abs, leaves)) > 1e300:
            raise InvalidTreeError("A tree with chance nodes needs finite leaves.", "tree")
        if request.algorithm not in ("minimax", "alphabeta"):
            raise InvalidRequestError("Chance nodes need minimax or alphabeta.", "algorithm")
    return max(level for level, _ in nodes), leaves


def _bound(value: float, alpha: float, beta: float) -> Bound:
    if value <= alpha and alpha != -INF:
        return "upper"
    return "lower" if value >= beta and beta != INF else "exact"


def _pruned(root: Node, visited: set[Node]) -> Iterator[Path]:
    waiting: list[tuple[Node, Path]] = [(root, [])]
    while waiting:
        node, path = waiting.pop()
        if node in visited:
            waiting += reversed([(child, [*path, i]) for i, child in enumerate(node.children)])
        else:
            yield path


def _moves(root: Node, plain: Search) -> list[tuple[int, float, str | None]]:
    if root.player == "chance":
        return []
    moves = [(i, plain.run(child)[0], child.name) for i, child in enumerate(root.children)]
    return sorted(moves, key=lambda move: move[1], reverse=root.player == "max")


def _if_given(number: float) -> float | None:
    return None if math.isnan(number) else number
