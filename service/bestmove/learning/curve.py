"""Fits `win_chance` and `draw_chance` to the engine's games against itself."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from bestmove.games.model.curve import Curve, open_to_stage
from bestmove.games.model.draws import SIGNS, Draws, most_draws, signs
from bestmove.games.model.stage import STAGE_SIGNS, Longest, shares, stage_signs
from bestmove.learning.estimates import Estimate, worst_tenth
from bestmove.learning.logistic import Doubles, Prior, fit_logistic

Games = Sequence[Sequence[Estimate]]
Part = TypeVar("Part", Curve, Draws)

_LEAST_GAMES = 40
_TRIALS_A_GAME = 4
"""A game's estimates share its result, so together they weigh only as much as this many."""
_KNOTS = [0.15, 0.3, 0.5, 0.65, 0.8, 0.9, 0.97]
"""The quantiles of the leads at which a curve may bend."""
_LEAST_RISE, _USUAL_RISE, _RISE_DEVIATION, _BEND_DEVIATION = 0.3, 3, 2.5, 0.5
"""In log-odds. Before any game, a curve is thought to be near a line that rises so far."""
_NEARLY_ALL = 0.995
_DRAW_DEVIATION, _STAGE_DEVIATION = 3, 2


class Forecast(NamedTuple):
    chances: Doubles
    results: Doubles

    def loss(self) -> float:
        chances, results = np.clip(self.chances, 1e-4, 1 - 1e-4), self.results
        return float(-np.sum(results * np.log(chances) + (1 - results) * np.log(1 - chances)))


def calibrate_curve(
    old: Curve | None, games: Games, value_range: float | None = None
) -> tuple[Curve, str]:
    """`value_range` is that of a user's network, if its values are the estimates."""

    def forecast(curve: Curve, estimates: Sequence[Estimate]) -> Forecast:
        rows = [(curve.chance(e.value, e.stage), e.points) for e in estimates]
        return Forecast(*np.transpose(rows))

    # In fewer games for each half, what sets the stages apart is luck.
    fit = functools.partial(fit_curve, value_range, len(games) >= 2 * _LEAST_GAMES)
    return _calibrate("win_chance", old, games, fit, forecast)


def calibrate_draws(old: Draws | None, curve: Curve, games: Games) -> tuple[Draws, str]:
    def forecast(draws: Draws, estimates: Sequence[Estimate]) -> Forecast:
        rows = [
            (draws.chance(curve.chance(value, stage), stage), points == 0.5)
            for value, stage, points in estimates
        ]
        return Forecast(*np.transpose(rows))

    return _calibrate("draw_chance", old, games, functools.partial(fit_draws, curve), forecast)


def _calibrate(
    name: str,
    old: Part | None,
    games: Games,
    fit: Callable[[Games], Part],
    forecast: Callable[[Part, Sequence[Estimate]], Forecast],
) -> tuple[Part, str]:
    """Gives a part of a model, and a sentence on it.

    Half of the games judge a fit to the others. The old part stays unless that is clearly better,
    and a new one is then fitted to them all.
    """
    if len(games) < _LEAST_GAMES:
        state = "as it was" if old else "rough"
        return old or fit(games), f"{name} is {state}: only {len(games)} games had estimates."
    part, held_out = fit(games[::2]), games[1::2]
    if old:
        gains = np.array([forecast(old, g).loss() - forecast(part, g).loss() for g in held_out])
        if gains.mean() <= 2 * gains.std() / np.sqrt(len(gains)):
            part = old
    chances, results = forecast(part, _joined(held_out))
    error = abs(np.mean(chances - results, where=worst_tenth(chances, results)))
    return part if part is old else fit(games), (
        f"{name} is {'as it was' if part is old else 'new'}. In its worst tenth it is off by "
        f"{error:.3f}, on {len(held_out):,} held-out games."
    )


def _joined(games: Games) -> list[Estimate]:
    return [estimate for game in games for estimate in game]


def _trials(games: Games) -> float:
    return min(1, _TRIALS_A_GAME * len(games) / max(1, sum(map(len, games))))


def fit_curve(value_range: float | None, by_stage: bool, games: Games) -> Curve:
    """A single logistic curve would miss where draws gather, and where values near their bound."""
    values, points = np.reshape([(e.value, e.points) for e in _joined(games)], (-1, 2)).T
    leads = np.abs(values)
    knots = np.unique([0, *_rounded(np.quantile(leads[leads > 0] if leads.any() else 1, _KNOTS))])
    widths = np.diff(knots)
    # How far along each segment a value has come. The last segment has no end.
    along = np.clip((leads[:, None] - knots[:-1]) / widths, 0, [*np.ones(len(widths) - 1), np.inf])
    along *= np.sign(values)[:, None]
    line, bend = widths / knots[-1], _BEND_DEVIATION
    if value_range:  # The network's logit is nearly in proportion to the log-odds.
        logits = np.arctanh(_NEARLY_ALL * knots / max(value_range, knots[-1]))
        line, bend = np.diff(logits) / logits[-1], _BEND_DEVIATION / 3
    covariance = _RISE_DEVIATION**2 * np.outer(line, line) + bend**2 * np.eye(len(line))
    prior = Prior(_USUAL_RISE * line, covariance, _LEAST_RISE * line)
    rises = fit_logistic(along, points, _trials(games), prior)
    curve = Curve(knots.tolist(), [0.0, *_rounded(np.cumsum(rises))])
    return _fit_stages(curve, games) if by_stage else curve


def _fit_stages(curve: Curve, games: Games) -> Curve:
    estimates = _joined(games)
    if (longest := _longest(estimates)) == (1, 1):
        return curve
    usual = np.array([curve.usual_log_odds(each.value) for each in estimates])
    rows = np.array([stage_signs(*shares(each.stage, longest)) for each in estimates])
    weights = fit_logistic(
        rows * np.vectorize(open_to_stage)(usual)[:, None],
        np.array([each.points for each in estimates]),
        _trials(games),
        Prior(np.zeros(STAGE_SIGNS), _STAGE_DEVIATION**2 * np.eye(STAGE_SIGNS)),
        given=usual,
    )
    return Curve(curve.values, curve.log_odds, tuple(_rounded(weights)), longest)


def _longest(estimates: Sequence[Estimate]) -> Longest:
    left, stalled = np.max([(1, 1), *(each.stage for each in estimates)], axis=0).tolist()
    return left, stalled


def fit_draws(curve: Curve, games: Games) -> Draws:
    estimates = _joined(games)
    longest = _longest(estimates)
    chances = [curve.chance(each.value, each.stage) for each in estimates]
    rows = [signs(p, e.stage, longest) for p, e in zip(chances, estimates, strict=True)]
    weights = fit_logistic(
        np.reshape(rows, (-1, SIGNS)),
        np.array([each.points == 0.5 for each in estimates], float),
        _trials(games),
        Prior(np.zeros(SIGNS), _DRAW_DEVIATION**2 * np.eye(SIGNS)),
        top=np.array([most_draws(chance) for chance in chances]),
    )
    return Draws(tuple(_rounded(weights)), longest)


def _rounded(numbers: Doubles) -> list[float]:
    """To three figures."""
    return [float(f"{number:.3g}") for number in numbers]
