"""Fits the curve of `win_chance` to the engine's games against itself."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove._core import games as core
from bestmove.control import UNLIMITED
from bestmove.games.model.curve import Curve
from bestmove.games.model.model import Model
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position
from bestmove.learning.answers import GameRecord
from bestmove.learning.arena import Arena, Pairing
from bestmove.learning.openings import varied_openings
from bestmove.learning.players import Engine

Doubles = NDArray[np.float64]

_NODES = 2000
_LEAST_GAMES, _MOST_GAMES = 40, 10_000
_KNOTS = [0.3, 0.5, 0.65, 0.8, 0.9, 0.97]
"""The quantiles of the leads at which a curve may bend."""
_LEAST_RISE = 1
"""No part of a curve is flatter than a line that gains these log-odds by its last knot."""


class Estimates(NamedTuple):
    """Values, and the points that their movers went on to score."""

    values: Doubles
    points: Doubles


def calibrate_curve(arena: Arena, model: Model, deadline: float) -> tuple[Curve | None, str]:
    """Gives a curve, and a sentence on it. Half of the games are fitted, and half judge the fit.

    The model's own curve stays unless the new one is clearly better.
    """
    games = [each for each in map(_estimates, _play(arena, model, deadline)) if each.values.any()]
    if len(games) < _LEAST_GAMES:
        return model.curve, f"The curve is as it was: only {len(games)} games had estimates."
    curve, held_out = fit_curve(_joined(games[::2])), games[1::2]
    if model.curve:
        gains = np.array([_loss(model.curve, game) - _loss(curve, game) for game in held_out])
        if gains.mean() <= 2 * gains.std() / np.sqrt(len(gains)):
            curve = model.curve
    return curve, (
        f"The curve is {'as it was' if curve is model.curve else 'new'}. In its worst tenth it is "
        f"off by {_worst_tenth(curve, _joined(held_out)):.3f}, on {len(held_out):,} held-out games."
    )


def _play(arena: Arena, model: Model, deadline: float) -> Iterator[GameRecord]:
    # Without endgame tables, most estimates could come from long endings that users see proven.
    # A book would leave none.
    lookup = core.most_table_pieces(model.game) > 0
    request = SearchRequest(nodes=_NODES, lookup=lookup)
    if search_position(model, arena.start([]), request, UNLIMITED).exact:
        request = SearchRequest(depth=2)  # So small a game has estimates only at a limited depth.
    pairings = (Pairing(opening, 0) for opening in varied_openings(arena))
    players = [Engine(model, request)] * 2
    return arena.play(players, itertools.islice(pairings, _MOST_GAMES), deadline)


def _estimates(game: GameRecord) -> Estimates:
    turns = list(itertools.takewhile(lambda turn: turn.outcome is None, game.turns))
    points = [game.points if turn.side == game.first_side else 1 - game.points for turn in turns]
    return Estimates(np.array([turn.value for turn in turns], float), np.array(points, float))


def _joined(games: list[Estimates]) -> Estimates:
    return Estimates(*np.hstack(games))


def fit_curve(estimates: Estimates) -> Curve:
    """The curve with the least cross-entropy. A single logistic one misses where draws gather."""
    leads = np.abs(estimates.values)
    knots = np.unique(_rounded(np.quantile(leads[leads > 0], _KNOTS)))
    widths = np.diff(knots)
    # How far along each segment a value has come. The last segment has no end.
    along = np.clip((leads[:, None] - knots[:-1]) / widths, 0, [*np.ones(len(widths) - 1), np.inf])
    along *= np.sign(estimates.values)[:, None]
    least = _LEAST_RISE * widths / knots[-1]
    rises = least.copy()
    # Newton's method, on the rises that their bound does not hold. A slight pull towards 0 keeps a
    # rise finite where every lead was won.
    for _ in range(30):
        chances = (1 + np.tanh(along @ rises / 2)) / 2
        slope = along.T @ (chances - estimates.points) + rises
        bend = (along.T * chances * (1 - chances)) @ along + np.eye(len(rises))
        free = (rises > least) | (slope < 0)
        rises[free] -= np.linalg.solve(bend[np.ix_(free, free)], slope[free])
        rises = np.maximum(rises, least)
    return Curve(knots.tolist(), _rounded(np.cumsum(rises)))


def _rounded(numbers: Doubles) -> list[float]:
    """To three figures, after a 0."""
    return [0.0, *(float(f"{number:.3g}") for number in numbers)]


def _chances(curve: Curve, estimates: Estimates) -> Doubles:
    return np.clip([curve.chance(value) for value in estimates.values.tolist()], 1e-4, 1 - 1e-4)


def _loss(curve: Curve, estimates: Estimates) -> float:
    chances, points = _chances(curve, estimates), estimates.points
    return float(-np.sum(points * np.log(chances) + (1 - points) * np.log(1 - chances)))


def _worst_tenth(curve: Curve, estimates: Estimates) -> float:
    """The largest gap between the mean chance and the mean points, in a tenth of the range."""
    chances = _chances(curve, estimates)
    tenths, errors = (10 * chances).astype(int), chances - estimates.points
    return max(abs(float(errors[tenths == tenth].mean())) for tenth in np.unique(tenths))
