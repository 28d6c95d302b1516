"""From a value to the share of the point that it promises."""

import math
from bisect import bisect
from itertools import pairwise

import msgspec


class Curve(msgspec.Struct, frozen=True):
    """The log-odds of a lead, as a line through rising knots from (0, 0), and on past the last."""

    values: list[float]
    log_odds: list[float]

    def __post_init__(self) -> None:
        knots = list(zip(self.values, self.log_odds, strict=True))
        rises = [
            x < next_x < math.inf and 0 <= (next_y - y) / (next_x - x) < math.inf
            for (x, y), (next_x, next_y) in pairwise(knots)
        ]
        if not rises or not all(rises) or knots[0] != (0, 0):
            raise ValueError("a curve must rise from (0, 0)")

    def chance(self, value: float) -> float:
        high = bisect(self.values, abs(value), hi=len(self.values) - 1)
        low = high - 1
        slope = (self.log_odds[high] - self.log_odds[low]) / (self.values[high] - self.values[low])
        lead = 1 / (1 + math.exp(-self.log_odds[low] - slope * (abs(value) - self.values[low])))
        return lead if value >= 0 else 1 - lead

    def lead(self, log_odds: float) -> float:
        """The value that has these log-odds, or else the last knot's."""
        if log_odds >= self.log_odds[-1]:
            return self.values[-1]
        high = bisect(self.log_odds, log_odds)
        low = high - 1
        along = (log_odds - self.log_odds[low]) / (self.log_odds[high] - self.log_odds[low])
        return self.values[low] + along * (self.values[high] - self.values[low])
