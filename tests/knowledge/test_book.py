"""Connect Four's book, and the solving beyond it."""

import random

import pytest

import bestmove
from support.columns import random_moves


def search(moves, **fields):
    return bestmove.search("connect4", moves=moves, **fields)


def test_the_first_moves_have_their_published_values():
    answer = search("", multipv="all", nodes=1)
    values = {move.move: move.value for move in answer.moves if move.exact}
    assert values == {"1": -2, "2": -1, "3": 0, "4": 1, "5": 0, "6": -1, "7": -2}
    assert (answer.best_move, answer.plies_to_end, answer.stop) == ("4", 41, "solved")
    assert 7 <= answer.stats.lookups <= answer.comparisons.with_pruning


@pytest.mark.parametrize("stones", range(9))
def test_a_position_of_up_to_eight_stones_needs_no_search(stones):
    rng = random.Random(stones)
    for _ in range(50):
        answer = search(random_moves(rng, stones), nodes=1, multipv="all" if stones < 8 else None)
        assert answer.exact
        assert all(move.exact for move in answer.moves or [])


@pytest.mark.parametrize("stones", [8, 11, 12, 13, 14])
def test_the_book_changes_no_exact_value(stones):
    rng = random.Random(stones)
    for _ in range(4):
        moves = random_moves(rng, stones)
        answer = search(moves, solve=True)
        played = search(moves, solve=True, lookup=False, search_moves=[answer.best_move])
        assert answer.value == played.value == search(moves, solve=True, lookup=False).value


def test_a_search_that_is_cut_short_still_knows_who_wins():
    answer = search("4444415666", nodes=10_000)
    assert (answer.outcome, answer.exact, answer.stop) == ("win", False, "nodes")
    assert answer.stats.lookups > 0
    kept = search("4444415666", search_moves=[answer.best_move], solve=True, lookup=False)
    assert kept.outcome == "win"


@pytest.mark.parametrize(
    "fields",
    [
        {"depth": 4},
        {"nodes": 1000, "compare": True},
        {"level": 9},
        {"nodes": 1000, "lookup": False},
        {"depth": 2, "lookup": True, "algorithm": "full_width"},
        {"depth": 2, "lookup": True, "algorithm": "alphabeta"},
        {"nodes": 1000, "options": {"width": 8}},
    ],
)
def test_nothing_is_looked_up_for(fields):
    answer = search("4", **fields)
    assert (answer.stats.lookups, answer.exact) == (0, False)


def test_a_depth_limit_may_ask_for_the_book():
    assert search("4", depth=2, lookup=True).value == -1


def test_only_the_moves_asked_for_are_valued():
    answer = search("", search_moves=["1", "2"], nodes=1)
    assert (answer.best_move, answer.value, answer.exact) == ("2", -1, True)
