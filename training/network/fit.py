"""Fits a network to self-play positions, by minibatch Adam on the cross-entropy."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

Floats = NDArray[np.float32]

# These two are those of cpp/knowledge/network.hpp.
ONE = 256
MOST_ACTIVATION = 8.0
MOST_WEIGHT = 16.0
BATCH = 1024
RESULT_SHARE = 0.2
"""How much of a label is the game's result. The rest is the search's score."""


class Sizes(NamedTuple):
    inputs: int
    hidden: int
    scale: int


class Samples(NamedTuple):
    features: sparse.csr_array
    """A row for each position. The last column is always 1, and stands for the hidden biases."""
    given: Floats
    """The logit that the game's evaluation has without the network."""
    labels: Floats

    @classmethod
    def parse(cls, data: bytes, sizes: Sizes) -> "Samples":
        """Reads what arena.hpp's `samples` writes."""
        numbers = np.frombuffer(data, np.int16)
        starts = np.fromiter(_starts(memoryview(data).cast("h")), np.int64)
        counts, half_points, scores, given = (numbers[starts + i] for i in range(4))
        columns = numbers.copy()
        columns[starts + 3] = sizes.inputs
        columns = np.delete(columns, np.concatenate([starts, starts + 1, starts + 2]))
        ends = np.concatenate([[0], np.cumsum(counts + 1)]).astype(np.int32)
        features = sparse.csr_array(
            (np.ones(len(columns), np.float32), columns.astype(np.int32), ends),
            shape=(len(starts), sizes.inputs + 1),
        )
        features.sum_duplicates()
        searched = special.expit(scores / sizes.scale)
        labels = RESULT_SHARE * half_points / 2 + (1 - RESULT_SHARE) * searched
        return cls(features, (given / sizes.scale).astype(np.float32), labels.astype(np.float32))

    @classmethod
    def join(cls, parts: list["Samples"]) -> "Samples":
        features, given, labels = zip(*parts, strict=True)
        return cls(sparse.vstack(features, "csr"), np.concatenate(given), np.concatenate(labels))

    def take(self, rows: NDArray[np.int64]) -> "Samples":
        return Samples(self.features[rows], self.given[rows], self.labels[rows])


def _starts(numbers: memoryview) -> Iterator[int]:
    start = 0
    while start < len(numbers):
        yield start
        start += 4 + numbers[start]


class Network:
    """The weights as one vector, in the order of the file, with a view of each layer."""

    def __init__(self, weights: Floats, sizes: Sizes) -> None:
        self.weights = weights
        self.sizes = sizes
        self.hidden = weights[: -sizes.hidden - 1].reshape(-1, sizes.hidden)
        self.output = weights[-sizes.hidden - 1 : -1]
        self.bias = weights[-1:]

    @classmethod
    def blank(cls, sizes: Sizes) -> "Network":
        """Scores everything 0."""
        return cls(np.zeros((sizes.inputs + 2) * sizes.hidden + 1, np.float32), sizes)

    @classmethod
    def from_bytes(cls, data: bytes, sizes: Sizes) -> "Network":
        return cls((np.frombuffer(data, "<i2") / ONE).astype(np.float32), sizes)

    @classmethod
    def from_source(cls, text: str, sizes: Sizes) -> "Network":
        numbers = text.partition("\n")[2].split(",")[:-1]
        return cls((np.array(numbers, int) / ONE).astype(np.float32), sizes)

    def to_bytes(self) -> bytes:
        return np.rint(self.weights * ONE).astype("<i2").tobytes()

    def to_source(self) -> str:
        """The items of a C++ array, a row of weights to a line."""
        numbers = [f"{number}," for number in np.frombuffer(self.to_bytes(), "<i2")]
        width = self.sizes.hidden
        rows = ("".join(numbers[start : start + width]) for start in range(0, len(numbers), width))
        return "\n".join(["// Written by `python -m training.network`. Do not edit.", *rows, ""])

    def forward(self, samples: Samples) -> tuple[Floats, Floats]:
        """The hidden layer's activations, and the logits."""
        activations = np.clip(samples.features @ self.hidden, 0, MOST_ACTIVATION)
        return activations, activations @ self.output + self.bias + samples.given

    def loss(self, samples: Samples) -> float:
        """The mean cross-entropy, above that of a perfect fit."""
        chances = special.expit(self.forward(samples)[1].astype(np.float64))
        labels = samples.labels
        return float(
            np.mean(special.rel_entr(labels, chances) + special.rel_entr(1 - labels, 1 - chances))
        )

    def gradient(self, samples: Samples) -> Floats:
        activations, logits = self.forward(samples)
        errors = (special.expit(logits) - samples.labels) / len(logits)
        active = (activations > 0) & (activations < MOST_ACTIVATION)
        hidden = samples.features.T @ (errors[:, None] * self.output * active)
        return np.concatenate([hidden.ravel(), errors @ activations, errors.sum(keepdims=True)])


def fit(
    start: Network, samples: Samples, epochs: int, rate: float = 0.01, decay: float = 0.2
) -> Network:
    """Goes on from `start`. The rate falls to nothing, and the weights decay as in AdamW.

    Steps are taken as if each feature had its mean subtracted. Otherwise the common features all
    push a hidden unit the same way, until it is never active again.
    """
    random = np.random.default_rng(0)
    sizes = start.sizes
    count = len(samples.labels)
    usual = (samples.features.sum(axis=0) / count)[:-1].astype(np.float32)
    network = Network(start.weights.copy(), sizes)
    if not network.weights.any():
        network.hidden[:-1] = random.normal(0, 0.05, (sizes.inputs, sizes.hidden))
        network.hidden[-1] = -usual @ network.hidden[:-1]
        network.output[:] = np.resize([0.25, -0.25], sizes.hidden)
    batches = -(-count // BATCH)
    mean, square = np.zeros_like(network.weights), np.zeros_like(network.weights)
    steps = 0
    for _ in range(epochs):
        for rows in np.array_split(random.permutation(count), batches):
            steps += 1
            gradient = Network(network.gradient(samples.take(rows)), sizes)
            gradient.hidden[:-1] -= np.outer(usual, gradient.hidden[-1])
            mean += (gradient.weights - mean) * max(0.1, 1 / steps)
            square += (gradient.weights**2 - square) * max(0.001, 1 / steps)
            step = Network(mean / (np.sqrt(square) + 1e-6) + decay * network.weights, sizes)
            step.hidden[-1] -= usual @ step.hidden[:-1]
            network.weights -= rate * (1 - steps / (epochs * batches)) * step.weights
            np.clip(network.weights, -MOST_WEIGHT, MOST_WEIGHT, out=network.weights)
    return network
