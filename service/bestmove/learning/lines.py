"""The pooled units of cpp/knowledge/lines.hpp, in floating point."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np

from bestmove.games.model.model import Shape
from bestmove.learning.vectors import add_row
from bestmove.learning.weights import Floats, Layers
from bestmove.learning.windows import Features


class Passes(NamedTuple):
    forward: Callable[[Layers, Features, Floats, Floats], None]
    """Adds to the hidden layer's sums. It leaves each line's units in an array, and their pool in
    its last row."""
    backward: Callable[[Layers, Layers, Features, Floats, Floats], None]
    """Adds to the slope, given the gradient for the hidden layer's sums."""


def line_passes(shape: Shape) -> Passes:
    first, inputs = np.uint32(shape.first_line_code), np.uint32(max(1, shape.line_inputs))
    lines, local, hidden = shape.lines, shape.local, shape.hidden
    zero, one = np.float32(0), np.float32(1)

    @numba.njit(fastmath=True, error_model="numpy")
    def forward(network: Layers, codes: Features, units: Floats, sums: Floats) -> None:
        line_rows, pool_rows = network.line_rows, network.pool_rows
        units[:] = 0
        for code in codes:
            at = np.uint32(code - first)
            add_row(units, at // inputs, line_rows, at % inputs, local)
        for line in range(lines):
            for unit in range(local):
                units[line, unit] = min(max(units[line, unit], zero), one)
                units[lines, unit] += units[line, unit] * units[line, unit]
        for unit in range(local):
            for each in range(hidden):
                sums[each] += units[lines, unit] * pool_rows[unit, each]

    @numba.njit(fastmath=True, error_model="numpy")
    def backward(
        network: Layers, slope: Layers, codes: Features, units: Floats, gradient: Floats
    ) -> None:
        pool_rows, pool_slope, line_slope = network.pool_rows, slope.pool_rows, slope.line_rows
        for unit in range(local):
            pooled, total = units[lines, unit], zero
            for each in range(hidden):
                pool_slope[unit, each] += pooled * gradient[each]
                total += pool_rows[unit, each] * gradient[each]
            units[lines, unit] = total + total
        for line in range(lines):
            for unit in range(local):
                clipped = units[line, unit]
                units[line, unit] = (clipped if clipped < one else zero) * units[lines, unit]
        for code in codes:
            at = np.uint32(code - first)
            add_row(line_slope, at % inputs, units, at // inputs, local)

    return Passes(forward, backward)
