"""From a value to the share of the point that it promises."""

import functools
import math
from bisect import bisect
from pathlib import Path

import msgspec

from bestmove.games.answers import Outcome

_PROVEN = {"win": 1, "draw": 0.5, "loss": 0}
_LEAST = 0.0001
"""The step in which chances are given, and so the least that an estimate can have."""


class Curve(msgspec.Struct):
    """The log-odds of a lead, as a line through rising knots from (0, 0), and on past the last."""

    values: list[float]
    log_odds: list[float]

    def chance(self, value: float) -> float:
        high = bisect(self.values, abs(value), hi=len(self.values) - 1)
        low = high - 1
        slope = (self.log_odds[high] - self.log_odds[low]) / (self.values[high] - self.values[low])
        lead = 1 / (1 + math.exp(-self.log_odds[low] - slope * (abs(value) - self.values[low])))
        return lead if value >= 0 else 1 - lead


def win_chance(game: str | None, value: float, outcome: Outcome | None) -> float | None:
    """The mover's expected share of the point. Only built-in games have a scale for estimates."""
    if outcome is not None:
        return _PROVEN[outcome]
    curve = _curves().get(game or "")
    return None if curve is None else round(min(max(curve.chance(value), _LEAST), 1 - _LEAST), 4)


@functools.cache
def _curves() -> dict[str, Curve]:
    """Fitted by training/win_chance.py."""
    text = Path(__file__).with_name("win_chance.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, Curve])
