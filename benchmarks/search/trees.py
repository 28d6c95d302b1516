"""A million-leaf tree: the core beside the pure-Python reference, and beside `json.loads`."""

import json
import random
import time
from collections.abc import Callable, Iterator
from typing import Any

import bestmove
from benchmarks.report import Row
from bestmove.trees.run import decode_request, run_tree

BRANCHING = 10
REPEATS = 5


def run(scale: float) -> Iterator[Row]:
    depth = 6 if scale >= 1 else 4
    tree = _grow(random.Random(1), depth)
    title = f"a tree of {BRANCHING**depth:,} leaves"
    yield _beside_reference(tree, title)
    yield _beside_json_loads(tree, title)


def _beside_reference(tree: Any, title: str) -> Row:
    """Each side's own clock, which runs for the search alone."""
    ours = [bestmove.search_tree(tree, algorithm="minimax") for _ in range(REPEATS)]
    theirs = [bestmove.reference.search_tree(tree, algorithm="minimax") for _ in range(2)]
    if (ours[0].value, ours[0].comparisons) != (theirs[0].value, theirs[0].comparisons):
        raise SystemExit("The core and the reference disagree.")
    core_ms, reference_ms = (min(a.stats.time_ms for a in answers) for answers in (ours, theirs))
    ratio = reference_ms / core_ms
    return Row(
        f"Minimax over {title}",
        f"{core_ms:.2f} ms",
        f"the reference: {reference_ms:,.0f} ms",
        f"{ratio:,.0f}× as fast",
        "at least 50×",
        ratio >= 50,
    )


def _beside_json_loads(tree: Any, title: str) -> Row:
    body = json.dumps({"tree": tree, "algorithm": "minimax"}).encode()
    ours = _best_ms(lambda: run_tree(decode_request(body)))
    theirs = _best_ms(lambda: json.loads(body))
    return Row(
        f"Reading the JSON of {title}, and minimax over it",
        f"{ours:.1f} ms",
        f"`json.loads` alone: {theirs:.1f} ms",
        f"{ours / theirs:.0%} of the time",
        "under 50%",
        ours < theirs / 2,
    )


def _grow(rng: random.Random, depth: int) -> Any:
    if depth == 0:
        return rng.randint(-100, 100)
    return [_grow(rng, depth - 1) for _ in range(BRANCHING)]


def _best_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        del result  # Freeing it is not timed.
    return min(times) * 1000
