import random

import pytest

import bestmove
from bestmove.control import Control
from bestmove.games.requests import SearchRequest
from bestmove.games.run import run_search
from support import suite


def solve(moves="", **fields):
    return bestmove.search("connect4", moves=moves, solve=True, **fields)


@pytest.mark.parametrize("name", ["end-easy", "middle-easy", "middle-medium", "begin-easy"])
def test_the_public_sets_get_their_scores_and_the_best_move_keeps_them(name):
    for line in suite(f"connect4/{name}.txt").read_text().splitlines():
        moves, score = line.split()
        answer = solve(moves)
        assert (answer.value, answer.exact) == (int(score), True), moves
        assert solve(moves + answer.best_move).value == -int(score), moves


@pytest.mark.parametrize(
    ("width", "height", "outcome", "plies"),
    [
        (4, 4, "draw", None),
        (5, 4, "draw", None),
        (5, 5, "draw", None),
        (6, 5, "draw", None),
        (6, 4, "loss", 24),
    ],
)
def test_small_boards_have_their_known_results(width, height, outcome, plies):
    answer = solve(options={"width": width, "height": height})
    assert (answer.outcome, answer.plies_to_end) == (outcome, plies)


def late_game(rng, options, empty):
    """Moves that fill all but `empty` cells, neither winning nor blundering where they can."""
    moves = ""
    while len(moves) < options["width"] * options["height"] - empty:
        listed = bestmove.search("connect4", moves=moves, options=options, depth=2, multipv=9).moves
        going_on = [move for move in listed if move.plies_to_end != 1]
        quiet = [move for move in going_on if move.outcome is None] or going_on
        moves = moves + rng.choice(quiet).move if quiet else ""
    return moves


@pytest.mark.parametrize(("width", "height"), [(7, 6), (4, 4), (5, 5), (6, 7), (9, 7), (4, 10)])
def test_the_solver_values_every_move_as_plain_alpha_beta_does(width, height):
    """The textbook search uses none of the bounds that the solver rests on."""
    rng = random.Random(width * height)
    options = {"width": width, "height": height}
    for _ in range(25):
        fields = {"moves": late_game(rng, options, rng.randint(8, 15)), "options": options}
        plain = bestmove.search("connect4", algorithm="alphabeta", multipv="all", **fields)
        expected = {move.move: move.value for move in plain.moves}
        for table_mb in (0.0001, 4):
            request = SearchRequest(solve=True, multipv="all", **fields)
            solved = run_search("connect4", request, Control(table_mb=table_mb))
            assert {move.move: move.value for move in solved.moves} == expected, fields


@pytest.mark.parametrize(("width", "height"), [(7, 6), (5, 4), (9, 5)])
def test_short_wins_on_an_open_board_are_as_fast_as_a_plain_search_finds(width, height):
    rng = random.Random(width + height)
    options = {"width": width, "height": height}
    checked = 0
    while checked < 60:
        empty = rng.randint(width * height // 2, width * height - 6)
        fields = {"moves": late_game(rng, options, empty), "options": options}
        plain = bestmove.search("connect4", algorithm="full_width", depth=8, **fields)
        if plain.plies_to_end:
            assert solve(**fields).value == plain.value, fields
            checked += 1


def test_a_solved_line_is_perfect_play():
    moves = "5455174361263362"
    answer = solve(moves)
    assert len(answer.pv) > 5
    for plies in range(1, len(answer.pv) + 1):
        assert solve(moves + "".join(answer.pv[:plies])).value == answer.value * (-1) ** plies


def test_a_short_win_is_shown_to_its_end():
    answer = bestmove.search("connect4", moves="4455", depth=2)
    assert (answer.value, answer.plies_to_end) == (18, 3)
    assert bestmove.position("connect4", moves=["4", "4", "5", "5", *answer.pv]).result == "x"


def test_a_proven_bound_does_not_rank_a_move_below_those_that_may_be_worse():
    # Every reply to the centre loses, and the centre loses last. The solver refutes it first.
    answer = bestmove.search(
        "connect4", moves="4", solve=True, multipv="all", nodes=20_000_000, lookup=False
    )
    values = [move.value for move in answer.moves]
    assert (answer.stop, answer.best_move) == ("nodes", "4")
    assert values == sorted(values, reverse=True)
