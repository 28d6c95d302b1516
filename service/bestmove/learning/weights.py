"""A network's weights in floating point, in the order that cpp/knowledge/model.hpp describes."""

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove.games.model.inputs import Inputs
from bestmove.games.model.model import Network, Shape

Floats = NDArray[np.float32]

ONE = 512
"""A stored weight is a whole multiple of 1 / ONE, as in cpp/knowledge/network.hpp."""
WINDOW_SHARE = 1 / 4
"""What the windows' scores count for in the logit."""


class Layers(NamedTuple):
    """Views into one vector of weights."""

    local_rows: Floats
    rows: Floats
    biases: Floats
    outputs: Floats
    output_biases: Floats

    @classmethod
    def of(cls, weights: Floats, shape: Shape) -> "Layers":
        inputs, hidden, views, buckets, local, *_ = shape
        local_rows, table, output_biases = np.split(weights, [inputs * local, -buckets])
        table = table.reshape(-1, hidden)
        outputs = table[inputs + 1 :].reshape(buckets, views, hidden)
        return cls(
            local_rows.reshape(inputs, local), table[:inputs], table[inputs], outputs, output_biases
        )


def to_network(
    weights: Floats, shape: Shape, inputs: Inputs | None = None, is_for_keeps: bool = True
) -> Network:
    """One that is only passed to the workers is not worth compressing."""
    numbers = np.rint(weights * ONE).astype(np.int16)
    fine = numbers.astype(np.int8)
    coarse = ((numbers - fine) >> 8).astype(np.int8)
    stored = zlib.compress(fine.tobytes() + coarse.tobytes(), level=6 if is_for_keeps else 0)
    return Network(shape, stored, inputs)


def from_network(network: Network) -> Floats:
    fine, coarse = np.frombuffer(network.unpack(), np.int8).reshape(2, -1).astype(np.float32)
    return np.asarray((fine + 256 * coarse) / ONE, np.float32)


def widened(weights: Floats, shape: Shape) -> Floats:
    """A network of `shape` from one with half the hidden units. Each unit becomes two that differ a
    little, so that it starts out knowing what the other did."""
    old = Layers.of(weights, shape._replace(hidden=shape.hidden // 2))
    noise = np.random.default_rng(0).normal(0, 0.004, old.rows.shape) * (old.rows != 0)
    layers = (
        old.local_rows,
        np.hstack([old.rows + noise, old.rows - noise]),
        np.hstack([old.biases + 0.1, old.biases - 0.1]),
        np.tile(old.outputs / 2, 2),
        old.output_biases,
    )
    return np.concatenate([layer.ravel() for layer in layers], dtype=np.float32)
