"""How a user's game finds its model, and what a file may not make it do."""

import functools
import subprocess
import sys

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

import bestmove
from bestmove.examples import Nim
from bestmove.games.model.file import write_model
from bestmove.games.model.inputs import Field, Inputs, Pattern, Site
from bestmove.games.model.model import Model, Shape
from bestmove.learning.weights import to_network

SHAPE = Shape(8, 32, 1, 2, 0, 0, 0)
SITE = Site((Field((0,), (0, 1)),), (0, 1), 2)
INPUTS = Inputs(1, 0, (SITE,))
NETWORK = to_network(np.full(SHAPE.weights, 0.05), SHAPE, INPUTS)

RULES = """
import bestmove

class Count(bestmove.Game):
    model = "count.model"
    def start(self): return (0,)
    def to_move(self, state): return state[0] % 2
    def moves(self, state): return [1]
    def play(self, state, move): return (state[0] + move,)
    def outcome(self, state): return 0 if state[0] == 9 else None
"""
exec(RULES, names := {"__name__": __name__})
Count = names["Count"]


def search_with(path, game):
    game.model = path
    return bestmove.search(game, depth=1)


def test_a_script_s_model_is_found_by_its_workers_and_needs_no_numpy(tmp_path):
    write_model(tmp_path / "count.model", Model("Count", NETWORK))
    (tmp_path / "script.py").write_text(
        f"import sys; sys.modules['numpy'] = None{RULES}"
        "print(bestmove.search(Count(), depth=1).value)\n"
        "from bestmove.batch import evaluate\n"
        "print(next(evaluate([{'depth': 1}], game=Count(), workers=1))['value'])"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    here, there = map(float, done.stdout.split())
    assert here == there != 0


def test_games_that_share_an_abstract_base_do_not_share_a_model(tmp_path):
    class Base(bestmove.Game):
        win_value = 1

    class Other(Count, Base):
        pass

    write_model(path := tmp_path / "a.model", Model("Count", NETWORK))
    assert search_with(path, Other()).value != 0
    write_model(path, Model("Base", NETWORK))
    with pytest.raises(bestmove.InvalidRequestError, match="for Base, not Count"):
        search_with(path, Other())


def reading(path, values=(0, 1), count=1):
    return {"sites": [SITE._replace(fields=(Field(path, values),))] * count}


@pytest.mark.parametrize(
    ("shape", "inputs"),
    [
        ({}, reading(("__class__", "__name__"))),
        ({}, reading((0,) * 100_000)),
        ({}, reading((2**64 - 1,))),
        ({}, reading((-1,))),
        ({}, reading((1.5,))),
        ({}, reading(((),))),
        ({}, reading((({},),))),
        ({}, reading((functools.reduce(lambda key, _: [key], range(200), 0),))),
        ({}, reading((0,), values=())),
        ({}, reading((0,), count=5000)),
        ({}, {"sites": [SITE._replace(first=7)]}),
        ({}, {"sites": [SITE._replace(symbols=())]}),
        ({}, {"patterns": [Pattern((1,), 4)]}),
        ({}, {"patterns": [Pattern((0,) * 70, 4)]}),
        ({"hidden": -32}, {}),
        ({"hidden": 2**62}, {}),
        ({"inputs": 2**19}, {}),
    ],
)
def test_a_crafted_model_is_refused(shape, inputs, tmp_path):
    network = replace(NETWORK, shape=SHAPE._replace(**shape), inputs=None)
    if "inputs" in shape:
        network = replace(network, weights=bytes(network.shape.weights))
    network = replace(network, inputs=msgspec.structs.asdict(INPUTS) | inputs)
    write_model(path := tmp_path / "a.model", Model("Count", network))
    with pytest.raises(bestmove.DamagedDataError):
        search_with(path, Count())


class Corridor(Count):
    """After x's 1, o has one move at a time, and wins at the end. After 100, it has many."""

    win_value = 1

    def to_move(self, state):
        return int(state != (0,))

    def moves(self, state):
        return [1, 100] if state == (0,) else [1] if state[0] < 100 else range(1, 5)

    def outcome(self, state):
        return -1 if state[0] in (self.length, 101) else None


@pytest.mark.parametrize(("setting", "length", "move"), [(1, 7, "100"), (0, 7, "1"), (1, 31, "1")])
def test_quiescence_follows_a_few_moves_for_a_few_plies(setting, length, move, tmp_path):
    level = to_network(np.zeros(SHAPE.weights), SHAPE, INPUTS)
    write_model(path := tmp_path / "a.model", Model("Count", level, {"quiescence_moves": setting}))
    game = Corridor()
    game.length = length
    assert search_with(path, game).best_move == move


def test_a_name_that_is_no_model_s_may_start_with_a_tilde():
    assert search_with("~nobody-at-all", Nim()).best_move
