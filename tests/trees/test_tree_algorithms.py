"""The algorithms against the reference, against independent oracles, and against theory."""

import itertools
import math
import random
from fractions import Fraction

import pytest

import bestmove
from bestmove.crosscheck import trees as crosscheck
from support.trees import LECTURE, TEXTBOOK, leaves_in, stockman_leaves, true_values

ALGORITHMS = ["minimax", "alphabeta", "pvs", "mtdf", "sss"]


def requests(first_seed, count):
    return (
        crosscheck.generate(random.Random(seed)) for seed in range(first_seed, first_seed + count)
    )


def holds(bound, value, truth, slack):
    value = float(value)
    at_least, at_most = truth >= value - slack, truth <= value + slack
    return {"exact": at_least and at_most, "lower": at_least, "upper": at_most, None: True}[bound]


def check_against_minimax(request):
    answer = bestmove.search_tree(**{**request, "include": ["tree", "trace", "moves"]})
    tree = answer.tree
    truth = true_values(tree, request.get("depth"))
    slack = 1e-9 if "chance" in repr(tree) else 0
    assert holds(answer.bound, answer.value, truth[()], slack)
    assert answer.bound == "exact" or "alpha" in request or "beta" in request
    assert all(holds("exact", move.value, truth[move.move,], slack) for move in answer.moves)
    for event in answer.trace:
        assert event.bound is None or holds(event.bound, event.value, truth[*event.path,], slack)
    if answer.bound == "exact":
        for level, index in enumerate(answer.pv):
            above = answer.pv[:level]
            assert holds("exact", answer.value, truth[*above, index], slack)
            assert slack or all(truth[*above, left] != truth[()] for left in range(index))
    elif answer.best_move is not None:
        edge = request["beta" if answer.bound == "lower" else "alpha"]
        assert holds(answer.bound, edge, truth[answer.best_move,], slack)


@pytest.mark.parametrize("first_seed", range(0, 10_000, 2500))
def test_seeded_trees_equal_the_reference_and_every_claim_is_true_of_minimax(first_seed):
    for request in requests(first_seed, 2500):
        assert crosscheck.compare(request) is None, request
        try:
            check_against_minimax(request)
        except AssertionError as failure:
            raise AssertionError(request) from failure


def test_sss_never_evaluates_a_leaf_that_alphabeta_skips():
    for request in requests(0, 10_000):
        if crosscheck.mode(request).startswith(("star1", "expectiminimax")):
            continue
        request |= {"alpha": None, "beta": None, "include": ["pruned"]}
        by_sss = bestmove.search_tree(**{**request, "algorithm": "sss"}).pruned
        for path in bestmove.search_tree(**{**request, "algorithm": "alphabeta"}).pruned:
            assert any(path[: len(other)] == other for other in by_sss), request


def test_sss_evaluates_the_leaves_of_stockmans_open_list_in_order():
    for seed, root, greatest in itertools.product(range(60), ["max", "min"], [4, 1000]):
        shape = {"depth": 2 + seed % 3, "branching": 3, "max": greatest, "seed": seed}
        answer = bestmove.search_tree(
            random=shape, root=root, algorithm="sss", include=["tree", "trace"]
        )
        assert leaves_in(answer) == stockman_leaves(answer.tree)


@pytest.mark.parametrize("root", ["max", "min"])
@pytest.mark.parametrize("greatest", [3, 10**9])
def test_best_ordered_trees_take_the_knuth_moore_minimum(root, greatest):
    for b, d in itertools.product(range(1, 6), range(7)):
        shape = {"depth": d, "branching": b, "max": greatest, "seed": b + d, "order": "best"}
        answer = bestmove.search_tree(random=shape, root=root)
        assert answer.comparisons.with_pruning == b ** math.ceil(d / 2) + b ** (d // 2) - 1


def test_two_by_two_trees_with_distinct_leaves_take_eleven_thirds_on_average(search_tree):
    counts = [
        search_tree(leaves=leaves, branching=2).comparisons.with_pruning
        for leaves in itertools.permutations(range(4))
    ]
    assert Fraction(sum(counts), len(counts)) == Fraction(11, 3)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("tree", "value", "pv"),
    [
        (TEXTBOOK, 3, [0, 0]),
        (LECTURE, 8, [1, 1, 0, 1]),
        ([[10], [10, 0]], 10, [0, 0]),
        ([1000, [[1001]]], 1001, [1, 0, 0]),
        ([["-inf", 1], ["-inf", 2]], "-inf", [0, 0]),
        ([[0.1, 0.3], [math.inf, 0.2]], 0.2, [1, 1]),
        ([[2**53 - 1], [2**53], [10**18, -5]], 2**53, [1, 0]),
    ],
)
def test_known_values_and_lines(search_tree, algorithm, tree, value, pv):
    answer = search_tree(tree, algorithm=algorithm)
    assert (answer.value, type(answer.value), answer.pv) == (value, type(value), pv)


def test_a_die_is_worth_exactly_three_and_a_half_and_ties_go_left(search_tree):
    die = {"player": "chance", "children": [1, 2, 3, 4, 5, 6]}
    for tree in ([die, 3.5], [3.5, die]):
        answer = search_tree(tree)
        assert (answer.value, answer.best_move) == (3.5, 0)


def test_star1_stops_once_the_greatest_leaf_could_not_help(search_tree):
    # After the 0, the gamble is worth at most 10 / 2, which is less than the sure 6.
    answer = search_tree([6, {"player": "chance", "children": [0, 10]}], include=["pruned"])
    assert (answer.value, answer.pruned) == (6, [[1, 1]])


def test_a_chance_node_does_not_use_up_a_turn(search_tree):
    answer = search_tree({"player": "chance", "children": [[1, 3], [5, 7]]})
    assert (answer.value, answer.best_move) == (5, None)
    assert search_tree([{"player": "chance", "children": [[1, 3], [5, 7]]}]).value == 3


def test_a_root_that_fails_high_names_the_move_that_reached_beta(search_tree):
    answer = search_tree([[1, 2], [7, 9], [20, 30]], beta=5)
    assert (answer.value, answer.bound, answer.pv) == (7, "lower", [1])


def test_a_seed_gives_the_published_splitmix64_sequence(search_tree):
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    shape = {"depth": 1, "branching": 3, "min": -5, "max": 994, "seed": 1234567}
    leaves = search_tree(random=shape, include=["tree"]).tree["children"]
    assert [leaf["value"] for leaf in leaves] == [number % 1000 - 5 for number in published]


def test_a_chosen_seed_survives_javascript_and_repeats_the_tree():
    first = bestmove.search_tree(random={"turns": 2, "branching": 3}, include=["tree"])
    shape = {"depth": 4, "branching": 3, "seed": int(float(first.seed))}
    assert bestmove.search_tree(random=shape, include=["tree"]).tree == first.tree


def test_worst_order_puts_each_players_best_child_last():
    shape = {"depth": 3, "branching": 3, "max": 1000, "seed": 5}
    answer = bestmove.search_tree(random={**shape, "order": "worst"})
    assert (answer.pv, answer.value) == ([2, 2, 2], bestmove.search_tree(random=shape).value)


def test_the_trace_of_the_two_by_two_tree(search_tree):
    answer = search_tree([[3, 5], [2, 9]], include=["trace"])
    assert [(e.event, e.path, e.alpha, e.beta, e.value, e.bound) for e in answer.trace] == [
        ("enter", [], "-inf", "inf", None, None),
        ("enter", [0], "-inf", "inf", None, None),
        ("leaf", [0, 0], "-inf", "inf", 3, "exact"),
        ("update", [0], "-inf", 3, 3, None),
        ("leaf", [0, 1], "-inf", 3, 5, "exact"),
        ("return", [0], "-inf", 3, 3, "exact"),
        ("update", [], 3, "inf", 3, None),
        ("enter", [1], 3, "inf", None, None),
        ("leaf", [1, 0], 3, "inf", 2, "exact"),
        ("update", [1], 3, 2, 2, None),
        ("cut", [1], 3, 2, 2, None),
        ("return", [1], 3, 2, 2, "upper"),
        ("return", [], 3, "inf", 3, "exact"),
    ]
    cut = answer.trace[10]
    assert (cut.child, cut.comparisons, answer.trace_truncated) == (0, 3, False)
    assert "at most 2 ≤ α = 3" in cut.note


def test_the_returned_tree_is_a_request_for_the_same_answer():
    for request in requests(20_000, 300):
        request["include"] = ["tree", "pruned", "moves"]
        first = bestmove.search_tree(**request)
        sources = dict.fromkeys(["leaves", "branching", "random"])
        second = bestmove.search_tree(**{**request, **sources, "tree": first.tree})
        for part in ("tree", "value", "pv", "pruned", "moves", "comparisons"):
            assert getattr(first, part) == getattr(second, part), request


def test_the_comparison_notices_a_difference_and_shrinks_it(monkeypatch):
    def cuts_late(**fields):
        return bestmove.search_tree(**{**fields, "prune_on_equal": False})

    monkeypatch.setattr(bestmove.reference, "search_tree", cuts_late)
    request = {"leaves": [5, 5, 5, 5, 5, 5, 5, 5], "branching": 2, "include": ["trace"]}
    assert "in the core" in crosscheck.compare(request)
    while smaller := next(filter(crosscheck.compare, crosscheck.simpler(request)), None):
        request = smaller
    assert list(request) == ["tree"]
    assert bestmove.search_tree(**request).comparisons.without_pruning == 3
