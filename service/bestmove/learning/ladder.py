"""Places the levels so that each is a real step above the one below, and rates them."""

import math
import time
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from bestmove.games.model.model import Model
from bestmove.games.requests import FULL_STRENGTH
from bestmove.learning.arena import Arena
from bestmove.learning.strength import ELO_A_LOG_ODD, RUNGS, UNHANDICAPPED, Strengths
from bestmove.learning.tally import Tally

_STEPS = FULL_STRENGTH - 1
_LEAST_SHARE, _MOST_SHARE = 0.6, 0.95
_LONGEST_STEP, _LONGEST_LAST_STEP = 330, 200
"""In Elo. Level 10 gains more with more time."""
_USUAL_GAP, _GAP_DEVIATION, _RATED_GAP_DEVIATION = 220, 150, 60
_LEAST_GAMES, _MOST_GAMES = 10, 600
_NODES_A_MOVE = 300
"""What a move costs, apart from its search."""

Steps = list[list[float]]
"""For each level from 2, its points against the one below."""


def calibrate_ladder(arena: Arena, model: Model, deadline: float) -> tuple[Model, str]:
    """A ladder that has ratings is kept, unless one of its levels is clearly no step."""
    if arena.start([]).is_interpreted():
        arena = arena._replace(workers=1)  # The matches are too short to start processes for.
    if model.ratings:
        own = Strengths(
            [*model.ladder, UNHANDICAPPED],
            np.diff(model.ratings).astype(float),
            _RATED_GAP_DEVIATION,
        )
        steps = _play(arena, model, own, _at_each_rung, deadline, _has_no_step)
        if not _has_no_step(steps):
            return _rated(model, own, _at_each_rung(own), steps, "as they were")
    strengths = Strengths(RUNGS, np.full(len(RUNGS) - 1, _USUAL_GAP), _GAP_DEVIATION)
    steps = _play(arena, model, strengths, _spread, deadline, lambda _: False)
    return _rated(model, strengths, _spread(strengths), steps, "new")


def _at_each_rung(_: Strengths) -> list[float]:
    return list(range(FULL_STRENGTH))


def _spread(strengths: Strengths) -> list[float]:
    """Evenly. In a game with more range than the levels can span, level 1 is not the weakest."""
    last = min(strengths.top / _STEPS, _LONGEST_LAST_STEP)
    step = min((strengths.top - last) / (_STEPS - 1), _LONGEST_STEP)
    behind = [*(last + step * count for count in reversed(range(_STEPS))), 0]
    return [strengths.place(strengths.top - gap) for gap in behind]


def _has_no_step(steps: Steps) -> bool:
    """Level 10's step depends on its limit, which is not the ladder's to set."""
    return any(
        not _LEAST_SHARE - tally.error <= tally.share <= _MOST_SHARE + tally.error
        for tally in map(Tally.of, steps[:-1])
    )


def _play(
    arena: Arena,
    model: Model,
    strengths: Strengths,
    place: Callable[[Strengths], list[float]],
    deadline: float,
    is_settled: Callable[[Steps], bool],
) -> Steps:
    """Short matches between neighbours, which are placed anew after each.

    A step's games go inversely as the root of their cost, which makes the errors' sum least.
    """
    steps: Steps = [[] for _ in range(_STEPS)]
    least = 2 * arena.workers
    while time.monotonic() < deadline and not is_settled(steps):
        places = place(strengths)
        dues = [
            ((len(points) + least) * math.sqrt(strengths.handicap(high).nodes + _NODES_A_MOVE), i)
            for i, (points, high) in enumerate(zip(steps, places[1:], strict=True))
            if len(points) < _MOST_GAMES
        ]
        if not dues:
            break
        _, i = min(dues)
        games = max(least, len(steps[i]) // 3)
        steps[i] += strengths.match(arena, model, places[i], places[i + 1], games, deadline)
    return steps


def _rated(
    model: Model, strengths: Strengths, places: list[float], steps: Steps, state: str
) -> tuple[Model, str]:
    ratings = tuple(round(strengths.rating(at) - strengths.rating(places[0])) for at in places)
    shares = 1 / (1 + np.exp(-np.diff(ratings) / ELO_A_LOG_ODD))
    sentence = (
        f"The levels are {state}, and rated {', '.join(map(str, ratings))} by "
        f"{sum(map(len, steps)):,} games. So each takes {shares.min():.0%} to {shares.max():.0%} "
        "from the one below."
    )
    if few := [level for level, points in enumerate(steps, 2) if len(points) < _LEAST_GAMES]:
        sentence += f" From level {few[0]} that is a guess: there was time for too few games."
    ladder = tuple(map(strengths.handicap, places[:-1]))
    return replace(model, ladder=ladder, ratings=ratings), sentence
