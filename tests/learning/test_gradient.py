import functools
import math

import numpy as np
import pytest

from bestmove.games.model.finding import model_of
from bestmove.learning.gradient import backpropagation
from bestmove.learning.replay import Replay, Samples
from bestmove.learning.self_play import self_play_of
from bestmove.learning.weights import Layers, from_network

LAYERS = [
    *(("chess", layer) for layer in ("term_rows", "rows", "biases", "outputs", "output_biases")),
    *(("mnk", layer) for layer in ("local_rows", "line_rows", "pool_rows", "rows")),
]


@functools.cache
def position_of(game):
    """With a label of 0, its error is the network's chance to win."""
    player = self_play_of(game, model_of(game), {})
    replay = Replay(player, 2**22, 2**32)
    replay.add(f"{player.play(1, 50)}\n".encode())
    table, starts, features = replay.samples
    table["label"][: replay.size] = 0
    return Samples(table[replay.size - 1 :][:1], starts[replay.size - 1 :][:1], features)


def loss_and_slope(game, weights):
    shape, slope = model_of(game).network.shape, np.zeros_like(weights)
    layers = Layers.of(weights, shape), Layers.of(slope, shape)
    square, _ = backpropagation(shape)(*layers, position_of(game))
    return -math.log(1 - math.sqrt(square)), slope


@pytest.mark.parametrize(("game", "layer"), LAYERS)
def test_the_gradient_is_the_slope_of_the_cross_entropy(game, layer):
    network = model_of(game).network
    weights = from_network(network)
    step = np.zeros_like(weights)
    part = getattr(Layers.of(step, network.shape), layer)
    _, slope = loss_and_slope(game, weights)
    part[:] = 1e-4 * np.sign(getattr(Layers.of(slope, network.shape), layer))
    higher, lower = (loss_and_slope(game, weights + sign * step)[0] for sign in (1, -1))
    assert higher > lower
    assert (higher - lower) / 2 == pytest.approx(slope @ step, rel=0.02)
