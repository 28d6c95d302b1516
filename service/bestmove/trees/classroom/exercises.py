"""Makes different random trees that are worth searching by hand, and their keys."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlencode

from msgspec import Meta
from msgspec.structs import replace

from bestmove._core import trees as core
from bestmove.answers import Answer
from bestmove.errors import InvalidRequestError, TooLargeError
from bestmove.reading.validation import convert
from bestmove.trees.classroom.solution import Solution
from bestmove.trees.requests import Branching, RandomTree, TreeRequest
from bestmove.trees.run import allow, answer_about, load

MAX_LEAVES = 4096

_DEFAULT_DEPTH = 4
_PATIENCE_TREES, _PATIENCE_NODES = 20_000, 10_000_000
"""The search for another exercise ends when the unfit trees in a row reach either."""

Flaw = Literal["cuts", "ties", "repeats"]
_ADVICE: dict[Flaw, str] = {
    "cuts": 'Most have too few cuts: lower "min_cuts", or choose another shape or "order".',
    "ties": 'In most, a tie decides a cut or the best move: raise "max".',
    "repeats": 'Most are repeats: lower "count", raise "max", or choose a larger shape.',
}


class ExercisesRequest(RandomTree, kw_only=True):
    """The fields of `random`, whose `seed` is that of the whole set, and these."""

    branching: Annotated[
        Branching, Meta(description="Children per node, or a number per level.")
    ] = 2
    count: Annotated[int, Meta(ge=1, le=1000, description="How many exercises to make.")] = 40
    min_cuts: Annotated[int, Meta(ge=0, description="The fewest cutoffs in each.")] = 1
    root: Annotated[Literal["max", "min"], Meta(description="Who moves first.")] = "max"
    fail: Annotated[
        Literal["soft", "hard"], Meta(description="With hard, the keys' inner values are clamped.")
    ] = "soft"
    url: Annotated[str, Meta(description="The service that the links lead to.")] = (
        "http://127.0.0.1:8000"
    )


class Exercise(Answer):
    """A tree to search by hand."""

    id: int
    request: dict[str, Any]
    """The `tree`, and the options that differ from their defaults."""
    key: dict[str, Any]
    """The right answers, as `mark` takes them."""
    link: str
    """It opens the tree in the explorer's Practice view."""

    @property
    def tree(self) -> Any:
        return self.request["tree"]


def read_request(fields: Mapping[str, Any], from_text: bool = False) -> ExercisesRequest:
    """The request, with its depth and its seed settled."""
    request = convert(fields, ExercisesRequest, from_text=from_text)
    if request.depth is None and request.turns is None and isinstance(request.branching, int):
        request.depth = _DEFAULT_DEPTH
    if not request.url.lower().startswith(("http://", "https://")):
        raise InvalidRequestError('"url" must start with http:// or https://.', "url")
    request.seed = request.pick_seed()
    return request


def make_exercises(request: ExercisesRequest) -> list[Exercise]:
    levels = request.levels()
    if math.prod(levels) > MAX_LEAVES:
        raise TooLargeError(f"An exercise may have at most {MAX_LEAVES:,} leaves.")
    if not levels:
        raise InvalidRequestError('An exercise needs a "depth" of at least 1.', "depth")
    exercises: list[Exercise] = []
    seen: set[tuple[int, ...]] = set()
    flaws: Counter[Flaw] = Counter()
    candidates = _candidates(request)
    while len(exercises) < request.count:
        tree, search = next(candidates)
        if flaw := _flaw(tree, search, request.min_cuts, seen):
            flaws[flaw] += 1
            if flaws.total() >= min(_PATIENCE_TREES, _PATIENCE_NODES / tree.size):
                raise InvalidRequestError(
                    f"Only {len(exercises)} of {request.count} exercises were found among random "
                    f"trees of this kind. {_ADVICE[flaws.most_common()[0][0]]}"
                )
            continue
        flaws.clear()
        seen.add(leaves := _leaves(tree))
        solution = Solution(tree, search, allow(search))
        exercises.append(_exercise(len(seen), leaves, solution, request))
    return exercises


def _candidates(request: ExercisesRequest) -> Iterator[tuple[core.Tree, TreeRequest]]:
    seeds = random.Random(request.seed)
    while True:
        shape = replace(request, seed=seeds.getrandbits(63))
        search = TreeRequest(random=shape, root=request.root, fail=request.fail)
        yield load(search, allow(search))[0], search


def _flaw(
    tree: core.Tree, search: TreeRequest, min_cuts: int, seen: set[tuple[int, ...]]
) -> Flaw | None:
    """A search that does not cut on ties visits all that the usual one does, so counts suffice."""
    allowance = allow(search)
    usual = answer_about(tree, None, search, allowance)
    if usual.stats.cutoffs < min_cuts:
        return "cuts"
    strict = answer_about(tree, None, replace(search, prune_on_equal=False), allowance)
    if strict.comparisons != usual.comparisons:
        return "ties"
    moves = answer_about(tree, None, replace(search, include=["moves"]), allowance).moves or []
    if [move.value for move in moves].count(usual.value) > 1:
        return "ties"
    return "repeats" if _leaves(tree) in seen else None


def _leaves(tree: core.Tree) -> tuple[int, ...]:
    return tuple(int(value) for *_, value, _ in tree.nodes() if value is not None)


def _exercise(
    number: int, leaves: tuple[int, ...], solution: Solution, request: ExercisesRequest
) -> Exercise:
    levels = request.levels()
    nodes: list[Any] = list(leaves)
    for width in reversed(levels):
        nodes = [nodes[start : start + width] for start in range(0, len(nodes), width)]
    chosen = {"root": request.root, "fail": request.fail}
    options = {name: value for name, value in chosen.items() if value not in ("max", "soft")}
    typed = {"tree": " ".join(map(str, leaves)), "branching": " ".join(map(str, levels))}
    page = quote(request.url.partition("#")[0].rstrip("/"), safe=":/%@[]")
    link = f"{page}/#practice?{urlencode(typed | options)}"
    return Exercise(number, {"tree": nodes[0], **options}, _key(solution), link)


def _key(solution: Solution) -> dict[str, Any]:
    answer, nodes = solution.answer, solution.nodes
    return {
        "value": answer.value,
        "best_move": answer.best_move,
        "pruned": [n.path for n in nodes if n.parent and n.parent.steps and not n.steps],
        "comparisons": answer.comparisons.with_pruning,
        "values": {
            ".".join(map(str, node.path)) or "root": solution.result(node).event.value
            for node in nodes
            if node.children and node.steps
        },
    }
