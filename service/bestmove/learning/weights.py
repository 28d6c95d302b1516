"""A network's weights in floating point, in the order that cpp/knowledge/model.hpp describes."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove.errors import DamagedDataError
from bestmove.games.model.inputs import Inputs
from bestmove.games.model.model import Network, Shape

Floats = NDArray[np.float32]

ONE = 512
"""A stored weight is a whole multiple of 1 / ONE, as in cpp/knowledge/features.hpp."""
WINDOW_SHARE = 1 / 4
"""What the windows' scores count for in the logit."""
_COARSE = np.dtype([("part", "i1"), ("index", "<u4")])


class Layers(NamedTuple):
    """Views into one vector of weights."""

    local_rows: Floats
    line_rows: Floats
    pool_rows: Floats
    term_rows: Floats
    rows: Floats
    biases: Floats
    outputs: Floats
    output_biases: Floats

    @classmethod
    def of(cls, weights: Floats, shape: Shape) -> "Layers":
        sizes = (
            (shape.inputs, shape.local),
            (shape.line_inputs, shape.local),
            (shape.local, shape.hidden),
            (shape.terms, shape.term_units),
            (shape.inputs, shape.hidden),
            (shape.hidden,),
            (shape.buckets, shape.views, shape.hidden),
            (shape.buckets,),
        )
        parts = np.split(weights, np.cumsum([*map(math.prod, sizes[:-1])]))
        return cls(*map(np.reshape, parts, sizes))


def to_network(weights: Floats, shape: Shape, inputs: Inputs | None = None) -> Network:
    numbers = np.rint(weights * ONE).astype(np.int16)
    fine = numbers.astype(np.int8)
    (large,) = np.nonzero(numbers != fine)
    coarse = np.rec.fromarrays([(numbers[large] - fine[large]) >> 8, large], dtype=_COARSE)
    return Network(shape, fine.tobytes() + coarse.tobytes(), inputs)


def from_network(network: Network) -> Floats:
    count = network.shape.weights
    try:
        numbers = np.frombuffer(network.weights, np.int8, count).astype(np.float32)
        coarse = np.frombuffer(network.weights[count:], _COARSE)
        numbers[coarse["index"]] += 256.0 * coarse["part"]
    except (ValueError, IndexError):
        raise DamagedDataError("The model's weights are damaged.", "model") from None
    return numbers / np.float32(ONE)


def widened(weights: Floats, shape: Shape) -> Floats:
    """A network of `shape` from one with half the hidden units. Each unit becomes two that differ a
    little, so that it starts out knowing what the other did."""
    old = Layers.of(weights, shape._replace(hidden=shape.hidden // 2))
    noise = np.random.default_rng(0).normal(0, 0.004, old.rows.shape) * (old.rows != 0)
    layers = (
        old.local_rows,
        old.line_rows,
        np.tile(old.pool_rows, 2),
        old.term_rows,
        np.hstack([old.rows + noise, old.rows - noise]),
        np.hstack([old.biases + 0.1, old.biases - 0.1]),
        np.tile(old.outputs / 2, 2),
        old.output_biases,
    )
    return np.concatenate([layer.ravel() for layer in layers], dtype=np.float32)
