"""The models that ship with the examples."""

import pytest

import bestmove
from bestmove import examples
from bestmove.games.model.finding import path_of
from support.dice import interpreted

TRAINED = [kind for kind in examples.CLASSES.values() if hasattr(getattr(examples, kind), "model")]


@pytest.mark.parametrize("name", TRAINED)
def test_each_has_a_small_model_that_gives_an_estimate_its_chance(name):
    game = interpreted(getattr(examples, name)())
    assert path_of(game).stat().st_size < 1_000_000
    start = bestmove.position(game)
    moves = start.legal_moves[:1] if start.to_move == "chance" else []
    answer = bestmove.search(game, moves=moves, depth=1)
    assert answer.value != 0
    assert 0.3 < answer.win_chance < 0.99


def test_backgammon_makes_its_five_point():
    game = interpreted(examples.Backgammon())
    assert bestmove.search(game, "4HPwATDgc/ABMA x 31", depth=1).best_move == "8/5 6/5"


def test_a_variant_of_an_example_does_not_inherit_its_model():
    class Misere(examples.Breakthrough):
        def outcome(self, state):
            return -(super().outcome(state) or 0) or None

    class Renamed(examples.Breakthrough):
        pass

    games = [examples.Breakthrough(6, 6), Misere(), Renamed(), examples.Breakthrough()]
    small, misere, renamed, own = (bestmove.search(interpreted(g), depth=1).value for g in games)
    assert small == misere == 0
    assert renamed == own != 0
