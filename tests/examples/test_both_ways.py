"""Each example gives the same counts and exact values, compiled or interpreted."""

import copy
from random import Random

import pytest

import bestmove
from bestmove.batch import evaluate
from bestmove.crosscheck.claims import timeless
from bestmove.examples import Breakthrough, Draughts, Hex, Kalah, Mancala, Morris, UltimateTicTacToe
from bestmove.protocol import is_compiled


@pytest.fixture(params=[Breakthrough, UltimateTicTacToe, Morris, Hex, Draughts])
def twins(request):
    fast = request.param()
    slow = copy.copy(fast)
    slow._is_compiled = False
    assert (is_compiled(fast), is_compiled(slow)) == (True, False)
    return fast, slow


def finished_games(game, count):
    """The states of random games that end within 200 plies."""
    choose = Random(0).choice
    while count:
        states = [game.start()]
        while game.outcome(states[-1]) is None and len(states) < 200:
            states.append(game.play(states[-1], choose(list(game.moves(states[-1])))))
        if len(states) < 200:
            count -= 1
            yield states


def test_perft_and_textbook_counts_are_the_same(twins):
    fast, slow = twins
    (states,) = finished_games(slow, 1)
    for state in states[:: len(states) // 6]:
        assert bestmove.perft(fast, 2, state) == bestmove.perft(slow, 2, state)
        fields = {"algorithm": "alphabeta", "depth": 3}
        ours, theirs = (timeless(bestmove.search(game, state, **fields)) for game in twins)
        assert ours == theirs
    assert bestmove.perft(fast, 3, states[-12]) == bestmove.perft(slow, 3, states[-12])


def test_mancala_is_kalah_compiled():
    fast, slow = Mancala(), Kalah()
    fast.model = None
    assert (is_compiled(fast), is_compiled(slow)) == (True, False)
    for states in finished_games(slow, 3):
        for text in map(slow.write_position, states[::-4]):
            ours, theirs = (
                timeless(bestmove.search(game, text, algorithm="alphabeta", depth=4))
                for game in (fast, slow)
            )
            assert ours == theirs
        solved = [bestmove.search(game, states[-4], solve=True) for game in (fast, slow)]
        assert {(answer.value, answer.exact) for answer in solved} == {(solved[1].value, True)}


def test_a_compiled_game_that_has_been_searched_can_be_sent_to_workers():
    game = Hex(3)
    here = bestmove.search(game, moves="a1", solve=True)
    (there,) = evaluate([{"moves": "a1"}], game=game, solve=True, workers=1)
    assert there["best_move"] == here.best_move == "b2"


def test_solved_values_are_the_same(twins):
    fast, slow = twins
    distances = []
    for states in finished_games(slow, 4):
        for state in states[-5:-1]:
            truth = bestmove.search(slow, state, algorithm="full_width", depth=4, nodes=3000)
            if truth.exact:
                answer = bestmove.search(fast, state, solve=True)
                assert (answer.value, answer.plies_to_end) == (truth.value, truth.plies_to_end)
                distances.append(answer.plies_to_end or 0)
    assert max(distances) > 1
