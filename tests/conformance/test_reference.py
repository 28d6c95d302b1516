"""The reference's search over games, against figures from outside the project."""

import pytest

import bestmove
from bestmove import reference
from support import BUILT_IN


def test_alpha_beta_on_tic_tac_toe_has_the_published_counts():
    answer = reference.search("tictactoe")
    assert (answer.value, answer.best_move, answer.stop) == (0, "a1", "solved")
    assert (answer.stats.nodes, answer.comparisons.with_pruning) == (18_297, 7_330)


@pytest.mark.parametrize(
    ("game", "depth", "paths"), [("connect4", 3, 343), ("othello", 4, 244), ("checkers", 3, 302)]
)
def test_minimax_has_a_leaf_for_each_path(game, depth, paths):
    assert reference.search(game, depth=depth, compare=True).comparisons.without_pruning == paths


def test_connect_four_has_ponss_scores():
    answer = reference.search("connect4", moves="4455", depth=3)
    assert (answer.best_move, answer.value, answer.plies_to_end) == ("3", 22 - 4, 3)


def test_a_transcript_may_leave_out_a_pass():
    answer = reference.search("othello", "OX" + "-" * 62 + " X", moves="C1")
    assert (answer.stop, answer.value) == ("game_over", -64)


@pytest.mark.parametrize(
    ("game", "fields", "error"),
    [
        ("go", {}, bestmove.UnknownGameError),
        ("tictactoe", {"algorithm": "engine"}, bestmove.InvalidRequestError),
        ("tictactoe", {"nodes": 100}, bestmove.LimitReachedError),
        ("connect4", {"time_ms": 1}, bestmove.LimitReachedError),
        ("connect4", {"moves": "4444444"}, bestmove.IllegalMoveError),
        ("connect4", {"options": {"wide": 5}}, bestmove.UnknownFieldError),
        ("mnk", {"options": {"k": 0}}, bestmove.InvalidRequestError),
        *((game, {"position": "no such"}, bestmove.InvalidPositionError) for game in BUILT_IN),
    ],
)
def test_bad_requests_raise_the_librarys_errors(game, fields, error):
    with pytest.raises(error):
        reference.search(game, **fields)
