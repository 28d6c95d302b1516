"""Keeps each level a real step above the one below, by changing how much it errs."""

import itertools
import time
from collections.abc import Callable

from msgspec.structs import replace

from bestmove.games.model.levels import Ladder
from bestmove.games.model.model import Model
from bestmove.games.requests import SearchRequest
from bestmove.learning.arena import Arena, both_ways
from bestmove.learning.players import Engine
from bestmove.learning.tally import Tally

_LEAST_SHARE, _MOST_SHARE = 0.6, 0.95
_GAMES = 200
_TRIES = 5


def calibrate_ladder(
    arena: Arena, model: Model, deadline: float, say: Callable[[str], object]
) -> Ladder:
    """Goes up from level 2, so that each level is matched against the final one below it."""
    for level in range(2, len(model.ladder) + 1):
        costs = [handicap.nodes for handicap in model.ladder[level - 1 :]]
        now = time.monotonic()
        before = model.ladder[level - 1].error
        model, tally = _calibrate(
            arena, model, level, now + (deadline - now) * costs[0] / sum(costs)
        )
        after = model.ladder[level - 1].error
        change = "" if after == before else f", with its error at {after:g} in place of {before:g}"
        if tally.games:
            say(f"Level {level} takes {tally} from level {level - 1}{change}.")
        else:
            say(f"Level {level} is as it was: there was no time to match it.")
    return model.ladder


def _calibrate(arena: Arena, model: Model, level: int, deadline: float) -> tuple[Model, Tally]:
    """A level changes only if it is clearly no step, and a new error is found that makes it one."""
    first = tally = _step(arena, model, level, deadline)
    if _LEAST_SHARE - first.error <= first.share <= _MOST_SHARE + first.error:
        return model, first
    error, factor = model.ladder[level - 1].error, 2.0
    for _ in range(_TRIES):
        is_weak = tally.share < _LEAST_SHARE
        if is_weak != (first.share < _LEAST_SHARE) or factor < 2:
            factor **= 0.5  # It has passed the range, so bisect.
        error = float(f"{error / factor if is_weak else error * factor:.3g}")
        ladder = list(model.ladder)
        ladder[level - 1] = ladder[level - 1]._replace(error=error)
        changed = replace(model, ladder=tuple(ladder))
        tally = _step(arena, changed, level, deadline)
        if tally.games < _GAMES:
            break
        if _LEAST_SHARE <= tally.share <= _MOST_SHARE:
            return changed, tally
    return model, first


def _step(arena: Arena, model: Model, level: int, deadline: float) -> Tally:
    """Levels vary their own play, so the games need no openings."""
    players = [Engine(model, SearchRequest(level=each)) for each in (level, level - 1)]
    games = arena.play(players, both_ways(itertools.repeat([], _GAMES // 2)), deadline)
    return Tally.of(game.points for game in games)
