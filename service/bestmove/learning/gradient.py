"""The network in floating point: its loss on some samples, and the gradient of that."""

import math
from collections.abc import Callable
from functools import cache

import numba
import numpy as np

from bestmove.games.model.model import Shape
from bestmove.learning.lines import line_passes
from bestmove.learning.replay import Samples
from bestmove.learning.vectors import add_row, aligned_zeros
from bestmove.learning.weights import Layers
from bestmove.learning.windows import window_passes

Backpropagation = Callable[[Layers, Layers, Samples], tuple[float, float]]


def backpropagation(shape: Shape) -> Backpropagation:
    """A function that adds the gradient of a batch's cross-entropy to `slope`.

    It returns the sum of the squared errors, and the gradient for scaling what is `given`. It is
    compiled for the shape, so that each loop over the hidden layer is a few vector instructions.
    """
    return _compiled_for(shape if shape.local or shape.terms else shape._replace(inputs=1))


@cache
def _compiled_for(shape: Shape) -> Backpropagation:
    inputs, hidden, views, _, local, _, _, _, term_units, lines, _ = shape
    lines_forward, lines_backward = line_passes(shape)
    windows_forward, windows_backward = window_passes(shape)
    tiles = shape.tile_rows * shape.tile_columns
    zero, one = np.float32(0), np.float32(1)

    @numba.njit(fastmath=True, error_model="numpy", nogil=True)
    def run(network: Layers, slope: Layers, samples: Samples) -> tuple[float, float]:
        term_rows, terms_slope = network.term_rows, slope.term_rows
        weights, weights_slope = network.rows, slope.rows
        biases, biases_slope = network.biases, slope.biases
        outputs, outputs_slope = network.outputs, slope.outputs
        output_biases, output_biases_slope = network.output_biases, slope.output_biases
        table, starts = samples.table, samples.starts
        units = aligned_zeros(views * hidden).reshape(views, hidden)
        windows = np.empty((tiles, local), np.float32)
        line_units = aligned_zeros((lines + 1) * local).reshape(lines + 1, local)
        squares = along = 0.0
        for sample, start in zip(table, starts):  # noqa: B905 (Numba knows no `strict`)
            bucket, features = sample.bucket, samples.features[start : start + sample.features]
            if local:  # Each feature is on one tile and four lines.
                features, on_lines = features[: len(features) // 5], features[len(features) // 5 :]
            logit, seen = sample.given + output_biases[bucket], len(features)
            while term_units and seen and features[seen - 1] >= inputs:
                seen -= 1
            terms, seen = features[seen:], seen // views
            for view in range(views):
                for unit in range(hidden):
                    units[view, unit] = biases[unit]
                for code in features[view * seen : (view + 1) * seen]:
                    feature = code % np.uint32(inputs) if local else code
                    add_row(units, view, weights, feature, hidden)
                for code in terms:
                    add_row(units, view, term_rows, (code - inputs) ^ view, term_units)
                if local:
                    lines_forward(network, on_lines, line_units, units[view])
                for unit in range(hidden):
                    units[view, unit] = min(max(units[view, unit], zero), one)
                    logit += units[view, unit] * units[view, unit] * outputs[bucket, view, unit]
            if local:
                logit += windows_forward(network.local_rows, features, windows)
            error = one / (one + math.exp(-logit)) - sample.label
            squares += error * error
            along += error * sample.given
            output_biases_slope[bucket] += error
            if local:
                windows_backward(slope.local_rows, features, windows, error)
            for view in range(views):
                for unit in range(hidden):
                    clipped = units[view, unit]
                    outputs_slope[bucket, view, unit] += error * clipped * clipped
                    inside = clipped if clipped < one else zero
                    units[view, unit] = (error + error) * inside * outputs[bucket, view, unit]
                    biases_slope[unit] += units[view, unit]
                for code in features[view * seen : (view + 1) * seen]:
                    feature = code % np.uint32(inputs) if local else code
                    add_row(weights_slope, feature, units, view, hidden)
                for code in terms:
                    add_row(terms_slope, (code - inputs) ^ view, units, view, term_units)
                if local:
                    lines_backward(network, slope, on_lines, line_units, units[view])
        return squares, along

    return run
