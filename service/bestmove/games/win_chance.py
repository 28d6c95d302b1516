"""From a value to the share of the point that it promises."""

import functools
import math
from importlib.resources import files

import msgspec

from bestmove.games.answers import Outcome

_PROVEN = {"win": 1, "draw": 0.5, "loss": 0}
_LEAST = 0.0001
"""The step in which chances are given, and so the least that an estimate can have."""


class Curve(msgspec.Struct):
    """The odds in the mover's favour are e ** (value / scale) ** power."""

    scale: float
    power: float

    def chance(self, value: float) -> float:
        lead = 1 / (1 + math.exp(-((abs(value) / self.scale) ** self.power)))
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
    text = (files("bestmove.games") / "win_chance.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, Curve])
