"""From a value to the share of the point that it promises."""

import math
from bisect import bisect
from itertools import pairwise
from typing import Annotated

import msgspec

from bestmove.games.model.stage import (
    STAGE_SIGNS,
    Longest,
    Stage,
    Weight,
    shares,
    stage_signs,
    weighed,
)

_REACH = 3
_FLATTEST = -0.95


def open_to_stage(log_odds: float) -> float:
    """The part of a lead that a stage may scale. A large one wins at any stage."""
    return _REACH * math.tanh(log_odds / _REACH)


class Curve(msgspec.Struct, frozen=True):
    """The log-odds of a lead, as a line through rising knots from (0, 0), and on past the last.

    A stage makes it steeper or flatter: a piece more may win a middle game, and not an ending.
    """

    values: list[float]
    log_odds: list[float]
    weights: Annotated[tuple[Weight, ...], msgspec.Meta(max_length=STAGE_SIGNS)] = ()
    longest: Longest = (1, 1)

    def __post_init__(self) -> None:
        knots = list(zip(self.values, self.log_odds, strict=True))
        rises = [
            x < next_x < math.inf and 0 <= (next_y - y) / (next_x - x) < math.inf
            for (x, y), (next_x, next_y) in pairwise(knots)
        ]
        if not rises or not all(rises) or knots[0] != (0, 0):
            raise ValueError("a curve must rise from (0, 0)")

    def chance(self, value: float, stage: Stage | None = None) -> float:
        log_odds = self.usual_log_odds(value)
        if stage:
            steepening = weighed(self.weights, stage_signs(*shares(stage, self.longest)))
            log_odds += max(steepening, _FLATTEST) * open_to_stage(log_odds)
        return (1 + math.tanh(log_odds / 2)) / 2

    def usual_log_odds(self, value: float) -> float:
        """Over all stages."""
        high = bisect(self.values, abs(value), hi=len(self.values) - 1)
        low = high - 1
        slope = (self.log_odds[high] - self.log_odds[low]) / (self.values[high] - self.values[low])
        return math.copysign(self.log_odds[low] + slope * (abs(value) - self.values[low]), value)

    def lead(self, log_odds: float) -> float:
        """The value that has these log-odds, or else the last knot's."""
        if log_odds >= self.log_odds[-1]:
            return self.values[-1]
        high = bisect(self.log_odds, log_odds)
        low = high - 1
        along = (log_odds - self.log_odds[low]) / (self.log_odds[high] - self.log_odds[low])
        return self.values[low] + along * (self.values[high] - self.values[low])
