"""Logistic regression with a normal prior, which stands in where games are few."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

_STEPS = 40
_LONGEST_STEP = 2


class Prior(NamedTuple):
    """What is believed of the weights before any game."""

    mean: Doubles
    covariance: Doubles
    least: Doubles | float = -np.inf


def fit_logistic(
    signs: Doubles,
    shares: Doubles,
    trials: Doubles | float,
    prior: Prior,
    top: Doubles | float = 1,
    given: Doubles | float = 0,
) -> Doubles:
    """The likeliest weights, if each row's share is top * sigmoid(given + signs @ weights).

    This is Fisher scoring, on the weights that their bound does not hold.
    """
    precision = np.linalg.inv(prior.covariance)
    weights = np.maximum(prior.mean, prior.least)
    for _ in range(_STEPS):
        sigmoid = np.clip((1 + np.tanh((given + signs @ weights) / 2)) / 2, 1e-9, 1 - 1e-9)
        chances = top * sigmoid
        pull = trials * (1 - sigmoid) / (1 - chances)
        slope = signs.T @ (pull * (chances - shares)) + precision @ (weights - prior.mean)
        bend = (signs.T * pull * chances * (1 - sigmoid)) @ signs + precision
        free = (weights > prior.least) | (slope < 0)
        step = np.linalg.solve(bend[np.ix_(free, free)], slope[free])
        if (length := np.abs(step).max(initial=0)) < 1e-4:
            break
        weights[free] -= step * min(1, _LONGEST_STEP / length)
        weights = np.maximum(weights, prior.least)
    return weights
