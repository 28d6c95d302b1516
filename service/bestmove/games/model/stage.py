"""How far a game has come, which tells how much a lead is worth and how likely a draw is."""

import math
import operator
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

Stage = tuple[int, int]
"""The pieces or moves that are left, and the plies since the last progress.

A search whose move makes progress has ended the stall, and counts no plies.
"""
Longest = tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1)]]
"""The highest of each part of a stage, in the games that a model was fitted to."""
Weight = Annotated[float, Meta(ge=-1000, le=1000)]

STAGE_SIGNS = 6


def shares(stage: Stage, longest: Longest) -> tuple[float, float]:
    return min(stage[0] / longest[0], 1), min(stage[1] / longest[1], 1)


def stage_signs(left: float, stalled: float) -> tuple[float, ...]:
    """What a fit sees of those shares."""
    return 1, math.sqrt(left), left, left**2, math.sqrt(stalled), stalled


def weighed(weights: Sequence[float], signs: Sequence[float]) -> float:
    return sum(map(operator.mul, weights, signs), 0.0)
