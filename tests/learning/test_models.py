import json
import math
import os
import random

import numpy as np
import pytest
from msgspec.structs import replace

import bestmove
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import model_of
from bestmove.games.model.model import Model, Network
from bestmove.learning.tally import sprt
from bestmove.learning.weights import Layers, from_network, to_network
from support import run_cli
from support.data_files import SHIPPED

CHECKERS = (SHIPPED / "checkers.model").read_bytes()
SHAPE = model_of("checkers").network.shape


def reversed_model(game):
    """One whose network says the opposite."""
    model = model_of(game)
    weights = from_network(model.network)
    outputs = Layers.of(weights, model.network.shape).outputs
    np.negative(outputs, out=outputs)
    return replace(model, network=to_network(weights, model.network.shape))


def first_value(game, **model):
    player = {"depth": 1, "lookup": False, **model}
    records = bestmove.match(game, player, lambda _: None, 2, seed=3).records
    return next(turn.value for record in records for turn in record.turns)


@pytest.mark.parametrize("game", ["checkers", "chess", "mnk", "othello"])
def test_two_models_used_in_turn_give_their_own_scores(game, tmp_path):
    """Each is read anew into the memory that the other has left, and by the same thread."""
    path, values = tmp_path / "a.model", []
    for model in [model_of(game), reversed_model(game)] * 3:
        write_model(path, model)
        values.append(first_value(game, model=path))
    assert values == [first_value(game), values[1]] * 3
    assert values[0] != values[1]


def test_a_model_in_the_folder_of_tables_takes_the_shipped_one_s_place(tmp_path):
    write_model(tmp_path / "othello.model", Model("othello"))
    environment = os.environ | {"BESTMOVE_TABLES": str(tmp_path)}
    answer = json.loads(run_cli("search", "othello", "--depth=2", "--json", env=environment).stdout)
    assert (answer["value"], answer["win_chance"]) == (0, None)


def refusal(path, game="checkers"):
    with pytest.raises(bestmove.Error) as caught:
        bestmove.match(game, {"model": path, "depth": 1}, {"depth": 1}, 2)
    return caught.value


def test_any_damage_is_named(tmp_path):
    generator, path = random.Random(0), tmp_path / "mine.model"
    places = [*range(40), *generator.sample(range(len(CHECKERS)), 40)]
    for place in places:
        altered = bytearray(CHECKERS)
        altered[place] ^= 1 << generator.randrange(8)
        for contents in (altered, CHECKERS[:place], CHECKERS + b"\n"):
            path.write_bytes(contents)
            error = refusal(path)
            assert isinstance(error, bestmove.DamagedDataError)
            assert "mine.model" in error.detail


def test_a_model_for_another_game_is_refused():
    assert "a model for checkers, not chess" in refusal(SHIPPED / "checkers.model", "chess").detail


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"network": model_of("chess").network}, "does not fit"),
        ({"network": replace(model_of("checkers").network, weights=b"x")}, "weights"),
        ({"network": Network(SHAPE, bytes(SHAPE.weights) + b"\1\xff\xff\xff\xff")}, "weights"),
        ({"network": to_network(np.full(SHAPE.weights, 60.0), SHAPE)}, "weights"),
        ({"curve": {"values": [0, math.inf], "log_odds": [0, math.inf]}}, "curve"),
        ({"curve": {"values": [0, 5e-324], "log_odds": [0, 1]}}, "curve"),
        ({"selectivity": {"speed": 2}}, "speed"),
        ({"selectivity": {"futility": -1}}, "selectivity"),
        ({"ladder": ()}, "ladder"),
    ],
)
def test_a_model_that_is_whole_but_wrong_is_refused(change, cause, tmp_path):
    write_model(tmp_path / "a.model", replace(model_of("checkers"), **change))
    assert cause in refusal(tmp_path / "a.model").detail


def test_a_missing_model_is_named(tmp_path):
    assert "There is no file" in refusal(tmp_path / "absent.model").detail


def test_reckless_settings_lose_their_match(tmp_path):
    model, path = model_of("checkers"), tmp_path / "reckless.model"
    reckless = model.selectivity | {"late_moves": 1, "futility": 1, "reduction": 900}
    write_model(path, replace(model, selectivity=reckless))
    limits = {"nodes": 1000, "lookup": False}
    result = bestmove.match("checkers", limits | {"model": path}, limits, 200)
    assert result.share + result.share_error < 0.5
    assert not sprt(record.points for record in result.records)[0]
