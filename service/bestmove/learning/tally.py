"""What a match's points show. The two games of a pair share an opening, so they count as one."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

_Z_95 = 1.96
_GAIN = 0.02
"""The sequential test tells a share of 50% from one this much higher, which is 14 Elo."""
_ERROR_RATE = 0.05
_LEAST_PAIRS = 30
"""With fewer, the variance is too uncertain for that test."""


class Tally(NamedTuple):
    """The first player's points."""

    games: int = 0
    points: float = 0
    squares: float = 0
    """The sum over the games of their pair's share, squared."""

    @classmethod
    def of(cls, points: Iterable[float]) -> "Tally":
        return max(_running(points), default=cls())

    @property
    def share(self) -> float:
        return self.points / self.games if self.games else 0.5

    @property
    def error(self) -> float:
        """Half the width of the share's 95% interval.

        The variance takes in one more pair won and one lost, since a clean sweep is not certainty.
        """
        games = self.games + 4
        variance = (self.squares + 2) / games - ((self.points + 2) / games) ** 2
        return min(1, _Z_95 * math.sqrt(2 * variance / self.games)) if self.games else 1

    @property
    def elo(self) -> float:
        return self._elo(self.share)

    @property
    def elo_error(self) -> float:
        """The interval is longer on one side, and this is that side."""
        ends = self.share - self.error, self.share + self.error
        return max(abs(self._elo(end) - self.elo) for end in ends)

    def _elo(self, share: float) -> float:
        least = 0.5 / (self.games + 1)  # A clean sweep would be infinite.
        share = min(max(share, least), 1 - least)
        return 400 * math.log10(share / (1 - share))

    def __str__(self) -> str:
        return f"{self.share:.1%} ± {self.error:.1%} of {self.games:,} games"


def sprt(points: Iterable[float]) -> tuple[bool, Tally]:
    """The sequential probability ratio test: takes games until it is sure who is stronger.

    Gives whether the first player is, which is false if the games end first. Stopping early
    flatters the share a little.
    """
    bound = math.log((1 - _ERROR_RATE) / _ERROR_RATE)
    tally = Tally()
    for tally in _running(points):
        variance = (tally.error / _Z_95) ** 2
        log_likelihood_ratio = _GAIN * (tally.share - 0.5 - _GAIN / 2) / variance
        if tally.games >= 2 * _LEAST_PAIRS and abs(log_likelihood_ratio) >= bound:
            return log_likelihood_ratio > 0, tally
    return False, tally


def _running(points: Iterable[float]) -> Iterable[Tally]:
    """The tally after each pair."""
    games, total, squares = Tally()
    rest = iter(points)
    while pair := list(itertools.islice(rest, 2)):
        games, total = games + len(pair), total + sum(pair)
        squares += sum(pair) ** 2 / len(pair)
        yield Tally(games, total, squares)
