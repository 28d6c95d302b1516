"""Random openings, each different from those before it."""

import random
from collections.abc import Iterator

from bestmove.control import UNLIMITED
from bestmove.games.model.model import Model
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position
from bestmove.learning.arena import Arena

_GLANCE = SearchRequest(nodes=300, lookup=False)
_MOST_LEAD = 0.25
"""In a level opening, the chance to win is within this of a half."""
_PATIENCE = 200
"""After this many failures in a row, the game is taken to have no more."""


def varied_openings(arena: Arena, judge: Model | None = None) -> Iterator[list[str]]:
    """Ends if a small game runs out of them. With a `judge`, only those that it finds level."""
    seeds, seen, failures = random.Random(arena.random.random()), set(), 0
    while failures < _PATIENCE:
        failures += 1
        moves = arena.start([]).random_opening(seeds.getrandbits(63))
        position = arena.start(moves)
        if position.result() or (key := (position.notation(), position.to_move())) in seen:
            continue
        seen.add(key)
        chance = search_position(judge, position, _GLANCE, UNLIMITED).win_chance if judge else None
        if chance is None or abs(chance - 0.5) <= _MOST_LEAD:
            failures = 0
            yield moves


def level_openings(arena: Arena, judge: Model) -> Iterator[list[str]]:
    """Without end. A small game goes on to lopsided ones, which are fair if played both ways."""
    yield from varied_openings(arena, judge)
    while True:
        yield from varied_openings(arena)
        yield []
