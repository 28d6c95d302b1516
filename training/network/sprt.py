"""The sequential probability ratio test (SPRT), on pairs of games that share an opening."""

import math
import statistics
from collections.abc import Iterable
from typing import NamedTuple

GAIN = 0.02
"""The test tells a share of 50% from one this much higher, which is 14 Elo."""
ERROR_RATE = 0.05
LEAST_PAIRS = 30
"""With fewer, the variance is too uncertain."""


class Verdict(NamedTuple):
    accepted: bool
    pairs: int
    share: float
    error: float
    """Half the width of the share's 95% interval. Stopping early flatters the share a little."""

    def __str__(self) -> str:
        word = "Accepted" if self.accepted else "Rejected"
        return f"{word}: {self.share:.1%} ± {self.error:.1%} of {2 * self.pairs:,} games."


def sprt(batches: Iterable[list[float]]) -> Verdict:
    """Takes batches of pairs' points, from 0 to 2, until it is sure. If they end, it rejects."""
    bound = math.log((1 - ERROR_RATE) / ERROR_RATE)
    shares: list[float] = []
    for batch in batches:
        shares += (points / 2 for points in batch)
        mean = statistics.fmean(shares)
        variance = max(statistics.pvariance(shares), 1e-9) / len(shares)
        log_likelihood_ratio = GAIN * (mean - 0.5 - GAIN / 2) / variance
        decided = len(shares) >= LEAST_PAIRS and abs(log_likelihood_ratio) >= bound
        if decided:
            break
    accepted = decided and log_likelihood_ratio > 0
    return Verdict(accepted, len(shares), mean, 1.96 * math.sqrt(variance))
