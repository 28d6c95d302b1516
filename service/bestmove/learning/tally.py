"""What a match's points show. The two games of a pair share an opening, so they count as one."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_Z_95 = 1.96
GAIN = 0.02
"""By default the sequential test tells a share of 50% from one this much higher: 14 Elo."""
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
        return max(running(points), default=cls())

    def with_pair(self, pair: Sequence[float]) -> "Tally":
        """After the games of one more opening."""
        points = sum(pair)
        return Tally(
            self.games + len(pair), self.points + points, self.squares + points**2 / len(pair)
        )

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

    def verdict(self, gain: float) -> bool | None:
        """The sequential probability ratio test: whether the share is 50% plus `gain`, or 50%.

        None until it is sure.
        """
        variance = (self.error / _Z_95) ** 2
        log_likelihood_ratio = gain * (self.share - 0.5 - gain / 2) / variance
        bound = math.log((1 - _ERROR_RATE) / _ERROR_RATE)
        is_sure = self.games >= 2 * _LEAST_PAIRS and abs(log_likelihood_ratio) >= bound
        return log_likelihood_ratio > 0 if is_sure else None

    def _elo(self, share: float) -> float:
        least = 0.5 / (self.games + 1)  # A clean sweep would be infinite.
        return elo_at(min(max(share, least), 1 - least))

    def __str__(self) -> str:
        return f"{self.share:.1%} ± {self.error:.1%} of {self.games:,} games"


def elo_at(share: float) -> float:
    return 400 * math.log10(share / (1 - share))


def share_at(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def sprt(points: Iterable[float], gain: float = GAIN) -> tuple[bool, Tally]:
    """Takes games until the tally has a verdict.

    Gives whether the first player is stronger, which is false if the games end first. Stopping
    early flatters the share a little.
    """
    tally = Tally()
    for tally in running(points):
        if (verdict := tally.verdict(gain)) is not None:
            return verdict, tally
    return False, tally


def running(points: Iterable[float]) -> Iterable[Tally]:
    """The tally after each pair."""
    tally, rest = Tally(), iter(points)
    while pair := list(itertools.islice(rest, 2)):
        yield (tally := tally.with_pair(pair))
