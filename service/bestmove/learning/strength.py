"""One continuous scale of strength, and how matches rate the places on it."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bestmove.games.model.levels import ALL, NEVER, SAFE_LEAD, Handicap, along
from bestmove.games.model.model import Model
from bestmove.games.requests import MAX_DEPTH, SearchRequest
from bestmove.learning.arena import Arena, both_ways
from bestmove.learning.logistic import Doubles, Prior, fit_logistic
from bestmove.learning.openings import varied_openings
from bestmove.learning.players import Engine

ELO_A_LOG_ODD = 400 / math.log(10)

UNHANDICAPPED = Handicap(MAX_DEPTH, 50_000, 1, 0, 0, SAFE_LEAD)
"""Full strength, at the limit for which it is rated."""

RUNGS = (
    Handicap(MAX_DEPTH, 16, ALL, 40, 0.8, NEVER),
    Handicap(MAX_DEPTH, 32, 256, 12, 0.55, NEVER),
    Handicap(MAX_DEPTH, 64, 64, 6, 0.38, 32),
    Handicap(MAX_DEPTH, 160, 24, 3.5, 0.25, 16),
    Handicap(MAX_DEPTH, 400, 12, 2.2, 0.15, 8),
    Handicap(MAX_DEPTH, 1_000, 8, 1.4, 0.09, 6),
    Handicap(MAX_DEPTH, 2_500, 6, 0.9, 0.05, SAFE_LEAD),
    Handicap(MAX_DEPTH, 6_400, 4, 0.55, 0.025, SAFE_LEAD),
    Handicap(MAX_DEPTH, 18_000, 3, 0.3, 0.01, SAFE_LEAD),
    UNHANDICAPPED,
)
"""From random play to the best, in any game. Nodes limit them, as depths would be too coarse."""

_PARTS = 2
"""The rating is a line over each of so many parts of the way from one rung to the next."""
_LEAST_GAP = 4
_VARYING_ERROR = 0.5
"""Players that err less would repeat their games, and so are given openings."""
_ALIKE_RUNGS = 3
"""Gaps within about so many rungs of each other are thought to be alike."""


class Strengths:
    """Players at any place along some rungs, and their ratings.

    Before any match, the rungs are thought to be `gaps` Elo apart, give or take `deviation`.
    """

    def __init__(self, rungs: Sequence[Handicap], gaps: Doubles, deviation: float) -> None:
        self._rungs = rungs
        self._knots = np.arange(_PARTS * len(gaps) + 1) / _PARTS
        apart = np.abs(self._knots[1:, None] - self._knots[1:])
        self._prior = Prior(
            np.repeat(gaps, _PARTS) / _PARTS / ELO_A_LOG_ODD,
            np.exp(-apart / _ALIKE_RUNGS) * (deviation / _PARTS / ELO_A_LOG_ODD) ** 2,
            _LEAST_GAP / _PARTS / ELO_A_LOG_ODD,
        )
        self._matches: list[tuple[float, float, float, int]] = []
        self._ratings = self._fit()

    @property
    def top(self) -> float:
        """The strongest place's rating. The weakest's is 0."""
        return float(self._ratings[-1])

    def rating(self, place: float) -> float:
        return float(np.interp(place, self._knots, self._ratings))

    def place(self, rating: float) -> float:
        return float(np.interp(rating, self._ratings, self._knots))

    def handicap(self, place: float) -> Handicap:
        return along(self._rungs, place)

    def match(
        self, arena: Arena, model: Model, low: float, high: float, games: int, deadline: float
    ) -> list[float]:
        """Refits the ratings, and gives the points of the stronger."""
        both = replace(model, ladder=(self.handicap(high), self.handicap(low)))
        players = [Engine(both, SearchRequest(level=level)) for level in (1, 2)]
        given = varied_openings(arena) if both.ladder[1].error < _VARYING_ERROR else iter(())
        openings = itertools.chain(given, itertools.repeat([]))
        pairings = both_ways(itertools.islice(openings, games // 2))
        points = [game.points for game in arena.play(players, pairings, deadline)]
        del points[len(points) // 2 * 2 :]  # A lone game would count the first move's worth.
        if points:
            self._matches.append((low, high, sum(points) / len(points), len(points)))
            self._ratings = self._fit()
        return points

    def _fit(self) -> Doubles:
        low, high, shares, games = np.reshape(self._matches, (-1, 4)).T
        climbed = np.clip(_PARTS * (np.stack([low, high])[..., None] - self._knots[:-1]), 0, 1)
        gaps = fit_logistic(climbed[1] - climbed[0], shares, games, self._prior)
        return np.cumsum([0, *gaps * ELO_A_LOG_ODD], dtype=float)
