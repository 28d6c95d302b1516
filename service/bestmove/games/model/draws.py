"""How likely a draw is."""

import math
from typing import Annotated

import msgspec
from msgspec import Meta

from bestmove.games.model.stage import (
    STAGE_SIGNS,
    Longest,
    Stage,
    Weight,
    shares,
    stage_signs,
    weighed,
)

SIGNS = STAGE_SIGNS + 4


def most_draws(win_chance: float) -> float:
    """The chance of a draw if the side that is behind never wins."""
    return 2 * min(win_chance, 1 - win_chance)


def signs(win_chance: float, stage: Stage | None, longest: Longest) -> tuple[float, ...]:
    """What a draw depends on, each from 0 to 1.

    The engine's 0 is often a repetition, but a textbook search's is only a level count. That
    search has no stage, and is taken to be early in a game, where level counts are commonest.
    """
    lead = 1 - most_draws(win_chance)
    left, stalled = shares(stage, longest) if stage else (0.75, 0)
    is_dead_level = stage is not None and lead == 0
    return *stage_signs(left, stalled), is_dead_level, lead, lead**2, lead * left


class Draws(msgspec.Struct, frozen=True):
    """A logistic model of how much of `most_draws` comes true."""

    weights: Annotated[tuple[Weight, ...], Meta(min_length=SIGNS, max_length=SIGNS)]
    longest: Longest

    def chance(self, win_chance: float, stage: Stage | None) -> float:
        log_odds = weighed(self.weights, signs(win_chance, stage, self.longest))
        return most_draws(win_chance) * (1 + math.tanh(log_odds / 2)) / 2
