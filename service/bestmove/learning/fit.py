"""Fits a network to self-play positions, by minibatch AdamW on the cross-entropy."""

import time
from itertools import chain
from typing import NamedTuple

import numba
import numpy as np

from bestmove.games.model.model import Shape
from bestmove.learning.gradient import Rows, backpropagation
from bestmove.learning.samples import Samples
from bestmove.learning.weights import Floats, Layers

LARGEST_WEIGHT = 8.0
"""This keeps the network's sums within their integers."""
EPOCHS = 8
COMMON = 0.002
"""Only features that are more frequent than this start with random weights."""


class Schedule(NamedTuple):
    """The Recipe in cpp/knowledge/model.hpp explains all but the last."""

    batch: int
    rate: float
    decay: float
    damping: float
    seconds: float
    """The fit makes fewer passes if it would take longer than this."""


def error(weights: Floats, shape: Shape, samples: Samples, rows: Rows) -> float:
    """The root of the mean squared error of the chances to win."""
    unused = Layers.of(np.zeros_like(weights), shape)
    squares = backpropagation(shape)(Layers.of(weights, shape), unused, samples, rows)
    return float(np.sqrt(squares / len(rows)))


def fit(start: Floats, shape: Shape, samples: Samples, rows: Rows, schedule: Schedule) -> Floats:
    """Goes on from `start`, or from random weights if those are all 0."""
    random = np.random.default_rng(0)
    usual = _frequencies(samples, shape)
    weights = start.copy() if start.any() else _random_weights(shape, usual, random)
    slope, mean, square = np.zeros((3, len(weights)), np.float32)
    network, slopes = Layers.of(weights, shape), Layers.of(slope, shape)
    if not network.local_rows.any():
        # A product of two zeros has no slope.
        spread = 0.03 * (usual > COMMON)
        network.local_rows[:] = random.normal(0, 1, network.local_rows.shape) * spread[:, None]
    batches = -(-len(rows) // schedule.batch)
    passes = (np.array_split(random.permutation(rows), batches) for _ in range(EPOCHS))
    started = time.monotonic()
    for steps, batch in enumerate(chain.from_iterable(passes)):
        done = max(steps / (EPOCHS * batches), (time.monotonic() - started) / schedule.seconds)
        if done >= 1:
            break
        backpropagation(shape)(network, slopes, samples, batch)
        # Step as if each feature had its mean subtracted. Otherwise the common features all push a
        # hidden unit the same way, until it is never active again.
        _subtract_outer(slopes.rows, usual, slopes.biases)
        before = usual @ network.rows
        sizes = np.array([schedule.rate * (1 - done), schedule.decay, schedule.damping], np.float32)
        _step(weights, slope, mean, square, steps + 1, *sizes)
        network.biases[:] += before - usual @ network.rows
    return weights


def _frequencies(samples: Samples, shape: Shape) -> Floats:
    """How often each feature occurs in a view, on average."""
    some = samples.features[:: max(1, len(samples.features) // 20_000_000) | 1]
    shares = np.bincount(some % shape.inputs, minlength=shape.inputs) / len(some)
    shares = shares.reshape(-1, shape.views).mean(axis=1).repeat(shape.views)
    return np.asarray(shares * samples.table["features"].mean(), np.float32)


def _random_weights(shape: Shape, usual: Floats, random: np.random.Generator) -> Floats:
    """A unit's sum starts near a half, and varies mostly with the common features."""
    weights = np.zeros(shape.weights, np.float32)
    network = Layers.of(weights, shape)
    spread = 0.2 / np.sqrt(usual.sum()) * (usual > COMMON)
    network.rows[:] = random.normal(0, 1, network.rows.shape) * spread[:, None]
    network.biases[:] = 0.4 - usual @ network.rows
    network.outputs[:] = np.resize([1, -1], shape.hidden) / np.sqrt(shape.hidden)
    network.outputs[:, 1:] *= -1
    return weights


@numba.njit(fastmath=True)
def _subtract_outer(matrix: Floats, column: Floats, row: Floats) -> None:
    for i in range(len(column)):
        for j in range(len(row)):
            matrix[i, j] -= column[i] * row[j]


@numba.njit(error_model="numpy")
def _step(
    weights: Floats,
    slope: Floats,
    mean: Floats,
    square: Floats,
    steps: int,
    rate: float,
    decay: float,
    damping: float,
) -> None:
    """One step of AdamW. It clears the slope for the next."""
    fast, slow = np.float32(max(0.1, 1 / steps)), np.float32(max(0.001, 1 / steps))
    limit, tiny = np.float32(LARGEST_WEIGHT), np.float32(1e-12)
    for i in range(len(weights)):
        # `tiny` keeps idle weights from fading into subnormal numbers, which are slow.
        latest = slope[i] + tiny
        mean[i] += (latest - mean[i]) * fast
        square[i] += (latest * latest - square[i]) * slow
        step = mean[i] / (np.sqrt(square[i]) + damping) + decay * weights[i]
        weights[i] = min(max(weights[i] - rate * step, -limit), limit)
        slope[i] = 0
