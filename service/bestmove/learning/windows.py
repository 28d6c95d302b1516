"""The windows of cpp/knowledge/tiles.hpp in floating point: their score, and its gradient."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from bestmove.games.model.model import Shape
from bestmove.learning.vectors import add_row
from bestmove.learning.weights import WINDOW_SHARE, Floats

Features = NDArray[np.uint32]
"""Each is a feature, plus its tile times the number of inputs."""


class Passes(NamedTuple):
    forward: Callable[[Floats, Features, Floats], float]
    """Returns what the local rows add to the logit, and leaves each window's sum in an array."""
    backward: Callable[[Floats, Features, Floats, float], None]
    """Adds the gradient of that, times the error, to the local rows' slope."""


def window_passes(shape: Shape) -> Passes:
    """A window has the number of its upper left tile."""
    inputs, local, columns = np.uint32(shape.inputs), shape.local, shape.tile_columns
    half, height = local // 2, shape.tile_rows
    numbers = np.arange(height * columns).reshape(height, columns)[:-1, :-1].flatten()
    share = np.float32(WINDOW_SHARE)

    @numba.njit(fastmath=True, error_model="numpy")
    def forward(rows: Floats, features: Features, sums: Floats) -> float:
        sums[:] = 0
        for code in features:
            add_row(sums, code // inputs, rows, code % inputs, local)
        score = np.float32(0)
        # In reading order, a window takes the place of a tile that no later one needs.
        for window in numbers:
            for tile in (window + 1, window + columns, window + columns + 1):
                add_row(sums, window, sums, tile, local)
            for unit in range(half):
                score += sums[window, unit] * sums[window, half + unit]
        return float(share * score)

    @numba.njit(fastmath=True, error_model="numpy")
    def backward(slope: Floats, features: Features, sums: Floats, error: float) -> None:
        tiles, factor = np.zeros_like(sums), np.float32(share * error)
        for window in numbers:
            for unit in range(half):
                first, second = sums[window, unit], sums[window, half + unit]
                sums[window, unit], sums[window, half + unit] = factor * second, factor * first
            for tile in (window, window + 1, window + columns, window + columns + 1):
                add_row(tiles, tile, sums, window, local)
        for code in features:
            add_row(slope, code % inputs, tiles, code // inputs, local)

    return Passes(forward, backward)
