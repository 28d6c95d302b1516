"""What a game with dice says of itself, and what it may not."""

import math
from random import Random

import pyspiel
import pytest
from benchmarks.search.dice import distance_lead, leaves_below, positions
from open_spiel.python.algorithms.minimax import expectiminimax

import bestmove
from bestmove import reference
from bestmove.adapters import OpenSpielGame
from bestmove.examples import Pig
from support.dice import Wager, interpreted

ALGORITHMS = ["engine", "full_width", "alphabeta", "minimax"]
FAST_WAGER = bestmove.compiled(type("Wager", (Wager,), {}))


def test_a_position_before_a_roll_lists_the_rolls():
    before = bestmove.position(Wager(), moves="bet", include=["history"])
    assert (before.to_move, before.legal_moves) == ("chance", ["heads", "tails"])
    assert before.probabilities == [0.75, 0.25]
    after = bestmove.position(Wager(), moves="bet tails", include=["history"])
    assert [move.to_move for move in after.history] == ["x", "chance"]
    assert (after.result, "probabilities" in after.to_dict()) == ("o", False)
    assert bestmove.position(Pig(), "3 4 5 o rolling").probabilities == [1 / 6] * 6
    assert bestmove.perft(Pig(), 2) == 6 + 2


@pytest.mark.parametrize("search", [bestmove.search, reference.search])
def test_searching_before_a_roll_is_refused_with_advice(search):
    with pytest.raises(bestmove.InvalidRequestError, match='Add the roll to "moves": heads, tails'):
        search(Wager(), moves="bet")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_exact_expectation_is_no_win(algorithm):
    answer = bestmove.search(Wager(), algorithm=algorithm, multipv="all")
    assert (answer.best_move, answer.value, answer.exact, answer.pv) == ("bet", 0.5, True, ["bet"])
    assert (answer.outcome, answer.plies_to_end, answer.win_chance) == (None, None, 0.75)
    assert [move.draw_chance for move in answer.moves] == [None, 1, 0]
    assert [move.outcome for move in answer.moves] == [None, "draw", "loss"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("game", "value", "outcome"),
    [
        (Wager(payoffs=(1, 1)), 1, "win"),
        (Wager(payoffs=(1, 0.5)), 0.875, "win"),
        (Wager(chances=(1, 0)), 1, "win"),
        (Wager(chances=(1, 1e-20)), 1, None),
        (Wager(chances=(0.5, 0.5)), 0, None),
    ],
)
def test_an_outcome_is_given_where_no_roll_can_change_it(algorithm, game, value, outcome):
    answer = bestmove.search(game, algorithm=algorithm, search_moves=["bet"])
    assert (answer.value, answer.exact, answer.outcome) == (value, True, outcome)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("chances", "says"),
    [
        ((1.5, -0.5), "gave -0.5"),
        ((0.5, 0.4), "sum to 0.9, not 1"),
        ((math.nan, 1), "nan"),
        (("1/2", "1/2"), "not a number"),
    ],
)
def test_impossible_probabilities_name_the_method(algorithm, chances, says):
    with pytest.raises(bestmove.InvalidRequestError, match=rf"Wager\.probability\(\) .*{says}"):
        bestmove.search(Wager(chances), algorithm=algorithm)


def test_a_compiled_game_needs_probability_to_be_a_method_only_where_there_are_dice():
    game = FAST_WAGER()
    game.probability, game.start = 0.3, lambda: 1
    assert bestmove.search(game).outcome == "win"
    with pytest.raises(TypeError, match="not callable"):
        bestmove.search(game, 0)


def test_a_compiled_games_probabilities_are_checked_too():
    with pytest.raises(bestmove.InvalidRequestError, match=r"Wager\.probability\(\) .*sum to 0.9"):
        bestmove.search(FAST_WAGER((0.5, 0.4)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_value_beyond_max_value_is_refused_only_where_there_are_dice(algorithm):
    game = Wager()
    game.max_value = 0.5
    with pytest.raises(bestmove.InvalidRequestError, match=r"outcome\(\) gave .*max_value of 0.5"):
        bestmove.search(game, algorithm=algorithm)
    assert bestmove.search(game, algorithm=algorithm, search_moves="pass fold").value == 0


class Countdown(bestmove.Game):
    """Take one or two until none are left. Only then is a coin tossed, which favours the taker."""

    win_value = 1

    def start(self):
        return 14, 0, 0

    def to_move(self, state):
        return state[1] if state[0] else bestmove.CHANCE

    def moves(self, state):
        return [1, 2][: state[0]] if state[0] else [1, 2, 3]

    def play(self, state, move):
        return (state[0] - move, 1 - state[1], 0) if state[0] else (0, state[1], move)

    def outcome(self, state):
        return (1 if (state[2] > 1) == (state[1] == 1) else -1) if state[2] else None


@pytest.mark.parametrize("fields", [{}, {"solve": True}, {"depth": 20}, {"threads": 2}], ids=str)
def test_dice_that_come_late_are_averaged(fields):
    depths, fields = [], fields | {"time_ms": 20_000}
    for game in Countdown(), bestmove.compiled(type("Fast", (Countdown,), {}))():
        depths.clear()
        answer = bestmove.search(game, on_progress=lambda a: depths.append(a.stats.depth), **fields)
        assert (answer.best_move, answer.value) == ("2", pytest.approx(1 / 3))
        assert (answer.exact, answer.outcome, depths) == (True, None, sorted(depths))


def test_einstein_has_open_spiels_values_with_a_third_of_the_leaves():
    game = pyspiel.load_game("einstein_wurfelt_nicht")
    adapter, ours, theirs = OpenSpielGame(game, distance_lead), 0, 0
    for state in positions(game, 3, 20):
        truth = expectiminimax(state, 3, distance_lead, 0)[0] * (-1) ** state.current_player()
        for algorithm in ALGORITHMS:
            answer = bestmove.search(adapter, state, algorithm=algorithm, depth=3)
            assert answer.value == pytest.approx(truth, abs=1e-9)
        assert answer.comparisons.with_pruning == leaves_below(state, 3)
        answer = bestmove.search(adapter, state, algorithm="full_width", depth=4)
        ours, theirs = ours + answer.comparisons.with_pruning, theirs + leaves_below(state, 4)
    assert 3 * ours < theirs


def test_open_spiels_pig_has_its_own_expectiminimaxs_values():
    def lead(state):
        return Random(str(state)).uniform(-0.9, 0.9)

    game = pyspiel.load_game("pig(winscore=12,horizon=9)")
    for state in positions(game, 12, 7):
        truth = expectiminimax(state, 4, lead, 0)[0] * (-1) ** state.current_player()
        for algorithm in ALGORITHMS:
            answer = bestmove.search(OpenSpielGame(game, lead), state, algorithm=algorithm, depth=4)
            assert answer.value == pytest.approx(truth, abs=1e-9)


def test_a_start_that_open_spiel_draws_is_a_roll():
    game = OpenSpielGame("chess(chess960=true)")
    assert len(bestmove.position(game).probabilities) == 960
    after = bestmove.search(game, moves=["7"], depth=1).position_after
    assert bestmove.position(game, after).position == after


def test_pig_is_open_spiels_pig():
    ours, theirs, rng = interpreted(Pig(30)), pyspiel.load_game("pig(winscore=30)"), Random(0)
    names = {"roll": 0, "hold": 1} | {str(face + 1): face for face in range(6)}
    for _ in range(20):
        state, twin = ours.start(), theirs.new_initial_state()
        while not twin.is_terminal():
            assert ours.outcome(state) is None
            assert ours.read_position(ours.write_position(state)) == state
            mover = bestmove.CHANCE if twin.is_chance_node() else twin.current_player()
            assert ours.to_move(state) == mover
            moves = {names[ours.write_move(state, move)]: move for move in ours.moves(state)}
            action = rng.choice(twin.legal_actions())
            state, twin = ours.play(state, moves[action]), twin.child(action)
        assert ours.outcome(state) == twin.player_return(0)
