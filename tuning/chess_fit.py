"""Fits the weights so that the estimate predicts how games went on, by penalised least squares."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuning.chess_terms import PRESSURE, TERMS
from tuning.chess_weights import Floats, covariance, starting_weights

Singles = NDArray[np.float32]

PRESSURE_SCALE = 512
"""As kPressureScale in cpp/games/chess/evaluation.hpp."""
CENTIPAWNS_PER_LOGIT = 170
POSITIONS_PER_LESSON = 6
"""Positions of one game are alike: about this many tell as much as one independent sample."""
STEPS = 4
CHUNK = 4096

WEIGHT_COUNT = sum(prod(term.shape) for term in TERMS)
FIRST_PRESSURE = WEIGHT_COUNT - sum(prod(term.shape) for term in PRESSURE)

ROW = np.dtype(
    [("uses", np.int8, (2, 2, WEIGHT_COUNT)), ("shares", np.float32, (2, 2))], align=True
)
"""As Row in chess_games.cpp. `uses` is by colour, then merit or pressure, then weight."""


class Lessons(NamedTuple):
    """Some positions, and the points that White could expect in each."""

    merit: NDArray[np.int8]
    """By position and weight: White's uses less Black's."""
    pressure: NDArray[np.int8]
    """By position, colour and pressure weight."""
    shares: Singles
    points: Floats

    @classmethod
    def of(cls, rows: bytes, points: Floats) -> "Lessons":
        table = np.frombuffer(rows, ROW)
        merit, pressure = table["uses"][:, :, 0], table["uses"][:, :, 1]
        return cls(
            (merit[:, 0] - merit[:, 1])[:, :FIRST_PRESSURE].copy(),
            pressure[:, :, FIRST_PRESSURE:].copy(),
            table["shares"].copy(),
            points,
        )


class Prediction:
    """The engine's sum, in real numbers, with its derivatives."""

    def __init__(self, lessons: Lessons, weights: Floats) -> None:
        self.lessons = lessons
        merit, pressure = np.split(weights.astype(np.float32), [FIRST_PRESSURE])
        self.pressure = np.clip(lessons.pressure @ pressure, 0, 2 * PRESSURE_SCALE)
        worth = self.pressure**2 / PRESSURE_SCALE
        lead = lessons.merit.astype(np.float32) @ merit + worth[:, 0] - worth[:, 1]
        self.shares = np.where(lead[:, 1:] >= 0, lessons.shares[:, 0], lessons.shares[:, 1])
        self.centipawns = (lead * self.shares).sum(axis=1)
        self.points = expected_points(self.centipawns)
        self.errors = self.points - lessons.points

    def slopes(self) -> tuple[Singles, Singles]:
        """The derivatives of `points` by the middlegame weights, and by the endgame ones."""
        steepness = self.points * (1 - self.points) / CENTIPAWNS_PER_LOGIT
        by_pressure = self.pressure * np.float32([[2], [-2]]) / PRESSURE_SCALE
        middle, end = (
            np.hstack(
                [
                    self.lessons.merit,
                    np.einsum("pc,pcw->pw", by_pressure[..., phase], self.lessons.pressure),
                ]
            )
            * (steepness * self.shares[:, phase])[:, None]
            for phase in (0, 1)
        )
        return middle, end


def expected_points(centipawns: Floats) -> Floats:
    points: Floats = 0.5 + 0.5 * np.tanh(centipawns / (2 * CENTIPAWNS_PER_LOGIT))
    return points


def mean_square_error(chunks: list[Lessons], weights: Floats) -> float:
    return float(np.mean(np.concatenate([Prediction(c, weights).errors for c in chunks]) ** 2))


def prior_precision() -> Floats:
    """For all the middlegame weights, followed by all the endgame ones."""
    precision = np.zeros((WEIGHT_COUNT, WEIGHT_COUNT))
    first = 0
    for term in TERMS:
        block = slice(first, first + prod(term.shape))
        precision[block, block] = np.linalg.inv(covariance(term))
        first = block.stop
    return np.kron(np.eye(2), precision)


def fit(chunks: list[Lessons]) -> Iterator[Floats]:
    """Yields ever better weights, by Gauss-Newton steps from the starting ones."""
    start = weights = starting_weights()
    positions = sum(len(lessons.points) for lessons in chunks)
    pull = prior_precision() * mean_square_error(chunks, start) * POSITIONS_PER_LESSON

    def cost(candidate: Floats) -> float:
        drift = (candidate - start).T.ravel()
        return positions * mean_square_error(chunks, candidate) + float(drift @ pull @ drift)

    for _ in range(STEPS):
        gradient, curvature = pull @ (weights - start).T.ravel(), pull.copy()
        for lessons in chunks:
            prediction = Prediction(lessons, weights)
            slopes = np.hstack(prediction.slopes())
            gradient += prediction.errors.astype(np.float32) @ slopes
            curvature += slopes.T @ slopes
        step = np.linalg.solve(curvature, gradient).reshape(2, -1).T
        # Pressure is not linear, so a whole step can overshoot.
        weights = min((weights - share * step for share in (1, 0.5, 0.2)), key=cost)
        yield weights
