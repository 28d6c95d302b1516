"""Fits a network to self-play positions, by minibatch AdamW on the cross-entropy."""

from typing import NamedTuple

import numba
import numpy as np
from training.network.gradient import Rows, backpropagation
from training.network.samples import Samples
from training.network.weights import Floats, Layers, Sizes

LARGEST_WEIGHT = 8.0
"""This keeps the network's sums within their integers."""
COMMON = 0.002
"""Only features that are more frequent than this start with random weights."""


class Schedule(NamedTuple):
    batch: int = 2048
    rate: float = 0.004
    """The first step's size. It falls evenly to nothing."""
    decay: float = 0.05
    damping: float = 0.01
    """Adam's epsilon, large enough to slow the weights of rare features."""


def error(weights: Floats, sizes: Sizes, samples: Samples, rows: Rows) -> float:
    """The root of the mean squared error of the chances to win."""
    unused = Layers.of(np.zeros_like(weights), sizes)
    squares = backpropagation(sizes)(Layers.of(weights, sizes), unused, samples, rows)
    return float(np.sqrt(squares / len(rows)))


def fit(
    start: Floats, sizes: Sizes, samples: Samples, rows: Rows, epochs: int, schedule: Schedule
) -> Floats:
    """Goes on from `start`, or from random weights if those are all 0."""
    random = np.random.default_rng(0)
    usual = _frequencies(samples, sizes)
    weights = start.copy() if start.any() else _random_weights(sizes, usual, random)
    slope, mean, square = np.zeros((3, len(weights)), np.float32)
    network, slopes = Layers.of(weights, sizes), Layers.of(slope, sizes)
    if not network.local_rows.any():
        # A product of two zeros has no slope.
        spread = 0.03 * (usual > COMMON)
        network.local_rows[:] = random.normal(0, 1, network.local_rows.shape) * spread[:, None]
    batches = -(-len(rows) // schedule.batch)
    steps = 0
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(rows), batches):
            rate = schedule.rate * (1 - steps / (epochs * batches))
            steps += 1
            backpropagation(sizes)(network, slopes, samples, batch)
            # Step as if each feature had its mean subtracted. Otherwise the common features all
            # push a hidden unit the same way, until it is never active again.
            _subtract_outer(slopes.rows, usual, slopes.biases)
            before = usual @ network.rows
            _step(weights, slope, mean, square, steps, rate, schedule.decay, schedule.damping)
            network.biases[:] += before - usual @ network.rows
    return weights


def _frequencies(samples: Samples, sizes: Sizes) -> Floats:
    """How often each feature occurs in a view, on average."""
    some = samples.features[:: max(1, len(samples.features) // 20_000_000) | 1]
    shares = np.bincount(some % sizes.inputs, minlength=sizes.inputs) / len(some)
    shares = shares.reshape(-1, sizes.views).mean(axis=1).repeat(sizes.views)
    return np.asarray(shares * samples.table["features"].mean(), np.float32)


def _random_weights(sizes: Sizes, usual: Floats, random: np.random.Generator) -> Floats:
    """A unit's sum starts near a half, and varies mostly with the common features."""
    weights = np.zeros(sizes.weights, np.float32)
    network = Layers.of(weights, sizes)
    spread = 0.2 / np.sqrt(usual.sum()) * (usual > COMMON)
    network.rows[:] = random.normal(0, 1, network.rows.shape) * spread[:, None]
    network.biases[:] = 0.4 - usual @ network.rows
    network.outputs[:] = np.resize([1, -1], sizes.hidden) / np.sqrt(sizes.hidden)
    network.outputs[:, 1:] *= -1
    return weights


@numba.njit(fastmath=True)
def _subtract_outer(matrix: Floats, column: Floats, row: Floats) -> None:
    for i in range(len(column)):
        for j in range(len(row)):
            matrix[i, j] -= column[i] * row[j]


@numba.njit("void(f4[::1], f4[::1], f4[::1], f4[::1], i8, f4, f4, f4)", error_model="numpy")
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
