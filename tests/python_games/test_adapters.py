"""OpenSpiel's and easyAI's games, against those libraries' own searches."""

import importlib
import math
import zlib
from random import Random

import pytest

import bestmove
from bestmove.adapters import EasyAIGame, OpenSpielGame

pyspiel = pytest.importorskip("pyspiel")
minimax = pytest.importorskip("open_spiel.python.algorithms.minimax")
easy_ai = pytest.importorskip("easyAI")


def noise(state):
    return zlib.crc32(str(state).encode()) / 2**31 - 1


@pytest.mark.parametrize(
    ("name", "depth"),
    [
        ("breakthrough(rows=5,columns=4)", 4),
        ("clobber(rows=4,columns=4)", 4),
        ("connect_four", 4),
        ("dots_and_boxes", 5),
        ("havannah(board_size=2)", 5),
        ("hex(board_size=3)", 5),
        ("mancala", 5),
        ("mnk(m=3,n=4,k=3)", 4),
        ("nim", 4),
        ("nine_mens_morris", 3),
        ("othello", 3),
        ("oware", 5),
        ("pentago", 1),
        ("tic_tac_toe", 6),
        ("y(board_size=4)", 4),
    ],
)
def test_values_equal_open_spiels_own(name, depth):
    game, rng = pyspiel.load_game(name), Random(name)
    state, ours = game.new_initial_state(), OpenSpielGame(game, noise)
    while not state.is_terminal() and state.move_number() < 40:
        sign = 1 - 2 * state.current_player()
        value, _ = minimax.alpha_beta_search(game, state, noise, depth, maximizing_player_id=0)
        answer = bestmove.search(ours, state, depth=depth)
        assert answer.value == sign * value
        assert answer.position_after.split() == [*map(str, state.history()), answer.best_move]
        for _ in range(3):
            if not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()))


def test_an_open_spiel_game_or_state_needs_no_adapter():
    game = pyspiel.load_game("tic_tac_toe")
    assert bestmove.search(game, solve=True).outcome == "draw"
    state = game.new_initial_state().child(0).child(3).child(1).child(4)
    for answer in (
        bestmove.search(state),
        bestmove.search(game, "0 3 1 4"),
        bestmove.search(OpenSpielGame("tic_tac_toe"), moves=[0, 3, 1, 4]),
    ):
        assert (answer.best_move, answer.outcome, answer.plies_to_end) == ("2", "win", 1)
    assert state.history() == [0, 3, 1, 4]
    over = bestmove.position(state, moves=[2])
    assert (over.result, over.to_move, over.legal_moves) == ("x", "o", [])


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("stones_and_gems", "has chance with no stated probabilities"),
        ("phantom_ttt", '"phantom_ttt" has hidden information'),
        ("kuhn_poker", "has hidden information"),
        ("matrix_rps", "simultaneous moves"),
        ("quoridor(players=3)", "3 player"),
        ("hexx", 'Did you mean "hex"'),
    ],
)
def test_open_spiel_games_that_minimax_cannot_search_are_refused_by_name(name, says):
    with pytest.raises(bestmove.Error, match=says):
        OpenSpielGame(name)


def test_an_illegal_action_in_a_position_is_refused():
    with pytest.raises(bestmove.InvalidPositionError, match='Action 2 \\("4"\\)'):
        bestmove.search(OpenSpielGame("tic_tac_toe"), "4 4")


def easy_game(name, **options):
    kind = getattr(importlib.import_module(f"easyAI.games.{name}"), name)
    return kind([easy_ai.Human_Player(), easy_ai.Human_Player()], **options)


@pytest.mark.parametrize(
    ("kind", "depth"),
    [("Reversi", 2), ("Knights", 3), ("TicTacToe", 3), ("Nim", 2), ("ConnectFour", 2)],
)
def test_values_equal_easy_ais_own(kind, depth):
    game, rng = easy_game(kind), Random(kind)
    for _ in range(8):
        if game.is_over():
            break
        theirs = easy_ai.Negamax(depth)
        theirs(game.copy())
        # easyAI adds a thousandth of a finished game's value for each ply to spare.
        assert bestmove.search(game, depth=depth).value == pytest.approx(theirs.alpha, rel=0.01)
        game.play_move(rng.choice(game.possible_moves()))


def test_an_easy_ai_game_is_searched_from_where_it_is_and_left_there():
    game = easy_game("Nim", piles=(1, 2, 4))
    answer = bestmove.search(EasyAIGame(game, win_value=100), moves="3,1 3,1", solve=True)
    assert (answer.best_move, answer.value, answer.outcome) == ("1,1", 100, "win")
    assert (game.piles, game.current_player) == ([1, 2, 4], 1)


def test_an_easy_ai_game_without_scoring_is_won_or_lost():
    # Gardner showed that the second player wins hexapawn on three by three.
    game = easy_game("Hexapawn", size=(3, 3))
    assert bestmove.search(game, solve=True).outcome == "loss"


def test_an_open_spiel_state_that_was_set_up_reads_back():
    game = pyspiel.load_game("chess")
    state = game.new_initial_state("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    answer = bestmove.search(game, state, depth=1)
    assert answer.outcome == "win"
    for source in (game, state):
        assert (
            bestmove.position(source, answer.position_after).result
            == bestmove.position(state, moves=[answer.best_move]).result
        )
        again = bestmove.position(source, bestmove.position(state).position)
        assert again.legal_moves == [str(action) for action in state.legal_actions()]
    with pytest.raises(bestmove.InvalidPositionError, match="set-up"):
        bestmove.position(game, "FEN: 8/8 w | 1")


@pytest.mark.parametrize(("win_value", "value"), [(None, 1e100), (50, 50), (math.inf, 1e100)])
def test_an_infinite_scoring_is_a_win(win_value, value):
    game = easy_game("Nim", piles=(1, 2))
    adapter = EasyAIGame(game, lambda state: math.inf if state.win() else 0, win_value)
    answer = bestmove.search(adapter, solve=True)
    assert (answer.outcome, answer.value, answer.plies_to_end) == ("win", value, 2)
