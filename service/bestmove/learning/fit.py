"""Fits a network to self-play positions, by minibatch AdamW on the cross-entropy."""

import math
from typing import NamedTuple

import numba
import numpy as np
from msgspec.structs import replace

from bestmove.games.model.inputs import Inputs
from bestmove.games.model.model import Network, Shape
from bestmove.learning.batches import Expansion, make_batch
from bestmove.learning.gradient import backpropagation
from bestmove.learning.kinship import NO_KINSHIP, Kinship
from bestmove.learning.replay import Replay, Samples
from bestmove.learning.vectors import aligned_zeros
from bestmove.learning.weights import Floats, Layers, from_network, to_network

LARGEST_WEIGHT = 8.0
"""This keeps the network's sums within their integers."""
COMMON = 0.002
"""Only features that are more frequent than this start with random weights."""
_KIN_RATE = 0.3
"""A virtual feature moves many rows at once, so its steps are so much smaller."""
_STEPS_PER_COUNT = 200
_STEPS_PER_MEAN, _MEAN_SHARE = 8, 1 / 16
"""One step's weights are noisy, so the network that plays is their mean over the latest share."""


class Schedule(NamedTuple):
    """The Recipe in cpp/knowledge/model.hpp explains the first four."""

    batch: int
    rate: float
    decay: float
    damping: float
    window: float = 1
    """The share of all positions so far that is learned from: the latest."""
    most_window: float = math.inf
    """In positions. Labels are as old as their games, so a long window delays what is learned."""


class _Moments(NamedTuple):
    slope: Floats
    mean: Floats
    square: Floats


class Fit:
    """A network that is learning. Its samples' `given` is in units of the inputs' estimate."""

    def __init__(
        self,
        shape: Shape,
        schedule: Schedule,
        inputs: Inputs | None = None,
        symmetries: list[list[int]] | None = None,
        kinship: Kinship = NO_KINSHIP,
    ) -> None:
        self.shape, self.inputs, self.schedule, self._kinship = shape, inputs, schedule, kinship
        self._expansion = Expansion.of(inputs, symmetries or [])
        self._weights = aligned_zeros(shape.weights)
        self._moments = _Moments(*(aligned_zeros(shape.weights) for _ in range(3)))
        virtuals = int(kinship.virtuals.max(initial=0)) + 1
        self._kin_moments = _Moments(*np.zeros((3, virtuals * shape.hidden), np.float32))
        self._usual = np.zeros(shape.inputs, np.float32)
        self._usual_terms = np.zeros(shape.terms, np.float32)
        self._trust, self._trust_square = 1.0, 0.0  # in the game's own estimate
        self._mean, self._mean_trust = self._weights.copy(), self._trust
        self._random = np.random.default_rng(0)
        self.steps = 0

    def go_on_from(self, network: Network) -> None:
        self._weights[:] = from_network(network)
        if self.inputs and network.inputs and self.inputs.estimate_weight:
            self._trust = network.inputs.estimate_weight / self.inputs.estimate_weight or 1
        self._take_into_mean(1)

    def network(self) -> Network:
        inputs = self.inputs and replace(
            self.inputs, estimate_weight=self.inputs.estimate_weight * self._mean_trust
        )
        return to_network(self._mean, self.shape, inputs)

    def step(self, replay: Replay, pace: float) -> float:
        """Learns from one batch, at this share of the first rate. Gives its mean squared error."""
        if self.steps % _STEPS_PER_COUNT == 0:
            survey = self._batch(replay, 8192)
            self._usual, self._usual_terms = self._frequencies(survey)
            if self.steps == 0:
                self._start(survey)
        self.steps += 1
        size, rate, decay, damping, *_ = self.schedule
        network, slopes = (
            Layers.of(each, self.shape) for each in (self._weights, self._moments[0])
        )
        squares, along = backpropagation(self.shape)(network, slopes, self._batch(replay, size))
        # Step as if each feature had its mean subtracted. Otherwise the common features all push a
        # hidden unit the same way, until it is never active again.
        _subtract_outer(slopes.rows, self._usual, slopes.biases)
        _subtract_outer(slopes.term_rows, self._usual_terms, slopes.biases[: self.shape.term_units])
        before = self._usual_sums(network)
        rate *= pace * min(1, self.steps / 20)
        if len(self._kinship.members):
            moves = np.zeros_like(self._kin_moments.slope).reshape(-1, self.shape.hidden)
            members, virtuals, shares = self._kinship
            _add_rows(
                self._kin_moments.slope.reshape(moves.shape), virtuals, slopes.rows, members, shares
            )
            sizes = np.array([rate * _KIN_RATE, 0, damping], np.float32)
            _step(moves.ravel(), *self._kin_moments, self.steps, *sizes)
            _add_rows(network.rows, members, moves, virtuals, shares)
        _step(self._weights, *self._moments, self.steps, *np.array([rate, decay, damping], "f4"))
        network.biases[:] += before - self._usual_sums(network)
        if self.inputs and self.inputs.estimate_weight:
            self._trust_square += (along**2 - self._trust_square) * max(0.01, 1 / self.steps)
            change = math.exp(-2 * rate * along / (math.sqrt(self._trust_square) + damping))
            self._trust = min(max(self._trust * change, 0.001), 100)
        if self.steps == 1 or self.steps % _STEPS_PER_MEAN == 0:
            self._take_into_mean(min(1, _STEPS_PER_MEAN / (_MEAN_SHARE * self.steps)))
        return squares / size

    def _take_into_mean(self, share: float) -> None:
        self._mean += np.float32(share) * (self._weights - self._mean)
        self._mean_trust += share * (self._trust - self._mean_trust)

    def error(self, samples: Samples, rows: np.ndarray) -> float:
        """The root of the mean squared error of the chances to win."""
        unused = Layers.of(np.zeros_like(self._weights), self.shape)
        batch = self._prepare(samples, rows, self._mean_trust)
        squares, _ = backpropagation(self.shape)(Layers.of(self._mean, self.shape), unused, batch)
        return math.sqrt(squares / len(rows))

    def _batch(self, replay: Replay, size: int) -> Samples:
        window = min(
            replay.size,
            math.ceil(min(replay.total * self.schedule.window, self.schedule.most_window)),
        )
        rows = replay.size - 1 - self._random.integers(window, size=size)
        return self._prepare(replay.samples, rows, self._trust)

    def _prepare(self, samples: Samples, rows: np.ndarray, trust: float) -> Samples:
        turns = self._random.integers(len(self._expansion.symmetries) or 1, size=len(rows))
        batch = make_batch(samples, rows, turns, self._expansion)
        batch.table["given"] *= trust
        return batch

    def _frequencies(self, batch: Samples) -> tuple[Floats, Floats]:
        """How often each feature occurs in a view, on average, and each term."""
        inputs, views, terms = self.shape.inputs, self.shape.views, self.shape.terms
        codes = _codes(batch)
        features = codes[codes < self.shape.first_line_code]
        counts = np.bincount(features % (inputs + terms), minlength=inputs + terms)
        usual = (counts / (views * len(batch.table))).astype(np.float32)
        return usual[:inputs], usual[inputs:].reshape(-1, views).sum(axis=1).repeat(views)

    def _usual_sums(self, network: Layers) -> Floats:
        """What the features and terms add to each hidden unit, on average."""
        sums = _weighted_sum(network.rows, self._usual)
        sums[: self.shape.term_units] += _weighted_sum(network.term_rows, self._usual_terms)
        return sums

    def _start(self, batch: Samples) -> None:
        """A new unit's sum starts near a half, and varies mostly with the common features."""
        network, is_common = Layers.of(self._weights, self.shape), self._usual[:, None] > COMMON
        if not self._weights.any():
            spread = 0.2 / np.sqrt(self._usual.sum())
            network.rows[:] = self._random.normal(0, spread, network.rows.shape) * is_common
            network.biases[:] = 0.4 - self._usual_sums(network)
            # At first the network must not drown the game's own estimate in noise.
            size = 0.02 if self.inputs and self.inputs.estimate_weight else 1
            hidden = self.shape.hidden
            network.outputs[:] = np.resize([size, -size], hidden) / np.sqrt(hidden)
            network.outputs[:, 1:] *= -1
        # A product of two zeros has no slope.
        if not network.local_rows.any():
            network.local_rows[:] = (
                self._random.normal(0, 0.03, network.local_rows.shape) * is_common
            )
        if self.shape.lines and not network.pool_rows.any():
            codes, first = _codes(batch), self.shape.first_line_code
            seen = np.unique((codes[codes >= first] - first) % self.shape.line_inputs)
            network.line_rows[seen] = self._random.normal(0, 0.04, (len(seen), self.shape.local))
            network.pool_rows[:] = self._random.normal(0, 0.03, network.pool_rows.shape)


def _codes(batch: Samples) -> np.ndarray:
    return batch.features[: batch.table["features"].sum(dtype=int)]


@numba.njit(fastmath=True, nogil=True)
def _subtract_outer(matrix: Floats, column: Floats, row: Floats) -> None:
    for i in range(len(column)):
        if column[i]:
            for j in range(len(row)):
                matrix[i, j] -= column[i] * row[j]


@numba.njit(fastmath=True, nogil=True)
def _weighted_sum(matrix: Floats, weights: Floats) -> Floats:
    """NumPy's product would start threads, which take cores from self-play."""
    total = np.zeros(matrix.shape[1], np.float32)
    for i in range(len(weights)):
        if weights[i]:
            for j in range(len(total)):
                total[j] += weights[i] * matrix[i, j]
    return total


@numba.njit(fastmath=True, nogil=True)
def _add_rows(
    to: Floats, there: np.ndarray, rows: Floats, here: np.ndarray, shares: Floats
) -> None:
    for i in range(len(shares)):
        target, source, share = to[there[i]], rows[here[i]], shares[i]
        for j in range(len(target)):
            target[j] += share * source[j]


@numba.njit(error_model="numpy", nogil=True)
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
