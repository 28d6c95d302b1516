import math

import numpy as np
import pytest

from bestmove.games.model.finding import model_of
from bestmove.learning.gradient import backpropagation
from bestmove.learning.replay import Replay, Samples
from bestmove.learning.self_play import self_play_of
from bestmove.learning.weights import Layers, from_network

MODEL = model_of("chess")
SHAPE = MODEL.network.shape


@pytest.fixture(scope="module")
def position():
    """With a label of 0, its error is the network's chance to win."""
    game = self_play_of("chess", MODEL, {})
    replay = Replay(game, 2**20, SHAPE.inputs + SHAPE.terms)
    replay.add(f"{game.play(1, 50)}\n".encode())
    table, starts, features = replay.samples
    table["label"][: replay.size] = 0
    return Samples(table[replay.size - 1 :][:1], starts[replay.size - 1 :][:1], features)


def loss_and_slope(weights, position):
    slope = np.zeros_like(weights)
    square, _ = backpropagation(SHAPE)(Layers.of(weights, SHAPE), Layers.of(slope, SHAPE), position)
    return -math.log(1 - math.sqrt(square)), slope


@pytest.mark.parametrize("layer", ["term_rows", "rows", "biases", "outputs", "output_biases"])
def test_the_gradient_is_the_slope_of_the_cross_entropy(layer, position):
    weights = from_network(MODEL.network)
    step = np.zeros_like(weights)
    part = getattr(Layers.of(step, SHAPE), layer)
    _, slope = loss_and_slope(weights, position)
    part[:] = 1e-4 * np.sign(getattr(Layers.of(slope, SHAPE), layer))
    higher, lower = (loss_and_slope(weights + sign * step, position)[0] for sign in (1, -1))
    assert higher > lower
    assert (higher - lower) / 2 == pytest.approx(slope @ step, rel=0.02)
