"""How likely a draw is."""

import math
from typing import Annotated

import msgspec
from msgspec import Meta

Stage = tuple[int, int]
"""The pieces or moves that are left, and the plies since the last progress."""

SIGNS = 10
Weight = Annotated[float, Meta(ge=-1000, le=1000)]


def most_draws(win_chance: float) -> float:
    """The chance of a draw if the side that is behind never wins."""
    return 2 * min(win_chance, 1 - win_chance)


def signs(win_chance: float, stage: Stage | None, longest: Stage) -> tuple[float, ...]:
    """What a draw depends on, each from 0 to 1.

    The engine's 0 is often a repetition, but a textbook search's is only a level count. That
    search has no stage, and is taken to be early in a game, where level counts are commonest.
    """
    lead = 1 - most_draws(win_chance)
    left, stalled, is_dead_level = 0.75, 0.0, False
    if stage:
        left, stalled = min(stage[0] / longest[0], 1), min(stage[1] / longest[1], 1)
        is_dead_level = lead == 0
    by_lead = 1, is_dead_level, lead, lead**2, lead * left
    return (*by_lead, math.sqrt(left), left, left**2, math.sqrt(stalled), stalled)


class Draws(msgspec.Struct, frozen=True):
    """A logistic model of how much of `most_draws` comes true."""

    weights: Annotated[tuple[Weight, ...], Meta(min_length=SIGNS, max_length=SIGNS)]
    longest: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1)]]
    """The highest of each part of a stage, in the games that it was fitted to."""

    def chance(self, win_chance: float, stage: Stage | None) -> float:
        seen = signs(win_chance, stage, self.longest)
        log_odds = sum(weight * sign for weight, sign in zip(self.weights, seen, strict=True))
        return most_draws(win_chance) * (1 + math.tanh(log_odds / 2)) / 2
