import os
import random

import pytest

import bestmove
from bestmove.reference.twins.othello import Othello, State

GAMES = int(os.environ.get("BESTMOVE_ORACLE_GAMES", "40"))


def test_paths_from_the_start_match_the_published_counts():
    counts = [bestmove.perft("othello", depth) for depth in range(1, 10)]
    assert counts == [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288]


def test_random_games_agree_with_openspiel():
    game = pytest.importorskip("pyspiel").load_game("othello")
    passes = 0
    for seed in range(GAMES):
        rng, theirs, ours = (
            random.Random(seed),
            game.new_initial_state(),
            bestmove.position("othello"),
        )
        while not theirs.is_terminal():
            actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
            assert (ours.legal_moves, ours.result) == (list(actions), None)
            assert ours.to_move == "xo"[theirs.current_player()]
            move = rng.choice(ours.legal_moves)
            passes += move == "pass"
            theirs.apply_action(actions[move])
            ours = bestmove.position("othello", ours.position, moves=[move])
        assert ours.legal_moves == []
        assert ours.result == {1: "x", 0: "draw", -1: "o"}[theirs.returns()[0]]
    assert passes > 0


def test_moves_and_flips_agree_with_the_reference_on_boards_that_no_game_reaches():
    """Lopsided boards have the longest runs, and runs that would wrap round an edge."""
    rng, rules = random.Random(1), Othello()
    for _ in range(300):
        cells = rng.choices("XO-", [rng.random(), 4 * rng.random(), rng.random()], k=64)
        state = State(tuple(cells), rng.choice("XO"))
        position = rules.write(state)
        assert bestmove.position("othello", position).legal_moves == rules.moves(state)
        for move in rules.moves(state):
            after = bestmove.position("othello", position, moves=[move])
            assert after.position == rules.write(rules.play(state, move))


@pytest.mark.parametrize(
    ("cells", "mover", "value", "result"),
    [
        ("XXX" + "-" * 60 + "O", "X", 62, "x"),
        ("XXX" + "-" * 60 + "O", "O", -62, "x"),
        ("X" + "-" * 62 + "O", "X", 0, "draw"),
        ("X" * 31 + "O" * 33, "O", 2, "o"),
    ],
)
def test_the_winner_of_a_finished_game_gets_the_empty_squares(cells, mover, value, result):
    answer = bestmove.search("othello", f"{cells} {mover}")
    assert (answer.best_move, answer.value, answer.stop) == (None, value, "game_over")
    assert bestmove.position("othello", f"{cells} {mover}").result == result
