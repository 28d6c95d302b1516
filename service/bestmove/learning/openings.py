"""A match's openings: random ones, each different from those before it, or the caller's own."""

import itertools
import math
import random
import time
from collections.abc import Iterable, Iterator, Mapping

from bestmove._core import games as core
from bestmove.control import UNLIMITED
from bestmove.errors import Error, InvalidRequestError
from bestmove.games.catalog import sides_of
from bestmove.games.model.model import Model
from bestmove.games.requests import GameRequest, SearchRequest
from bestmove.games.run import search_position, set_up
from bestmove.learning.arena import Arena, Pairing, moves_of, roll
from bestmove.reading.validation import convert

_GLANCE = SearchRequest(nodes=300, lookup=False)
_MOST_LEAD = 0.25
"""In a level opening, the chance to win is within this of a half."""
_PATIENCE = 200
"""After this many failures in a row, the game is taken to have no more of that length."""
_MORE_CHOICES = (0, 4, 12)
"""Once a game's usual openings run out, each goes on for so many more random choices."""
_MOST_FORCED = 100
_MOST_REMEMBERED = 200_000


def varied_openings(
    arena: Arena, judge: Model | None = None, deadline: float = math.inf
) -> Iterator[list[str]]:
    """Ends if a small game runs out of them. Until the deadline, a `judge` must find them level."""
    generator, seen = random.Random(arena.random.random()), set[int]()
    for choices in _MORE_CHOICES:
        failures = 0
        while failures < _PATIENCE:
            failures += 1
            moves = arena.start([]).random_opening(generator.getrandbits(63))
            position = arena.start(moves)
            moves += _wander(position, choices, generator)
            if _is_over(position) or (key := _identity(position, moves)) in seen:
                continue
            if len(seen) == _MOST_REMEMBERED:
                seen.clear()
            seen.add(key)
            if judge and time.monotonic() < deadline and not _is_level(position, judge):
                continue
            if choices:  # A longer opening must still leave most of a game.
                _wander(position, choices + 4, generator)
            if not position.result():
                failures = 0
                yield moves


def level_openings(arena: Arena, judge: Model, deadline: float = math.inf) -> Iterator[list[str]]:
    """Without end. A small game goes on to lopsided ones, which are fair if played both ways."""
    yield from varied_openings(arena, judge, deadline)
    while True:
        yield from varied_openings(arena)
        yield []


def _wander(position: core.Position, choices: int, generator: random.Random) -> list[str]:
    """Plays so many random choices, and the rolls and forced moves around them."""
    moves: list[str] = []
    for _ in range(choices + _MOST_FORCED):
        if rolled := roll(position, generator):
            moves.append(rolled)
            continue
        legal = position.legal_moves()
        choices -= len(legal) > 1
        if not legal or choices < 0:
            break
        moves.append(generator.choice(legal))
        position.play(moves[-1:])
    return moves


def _is_over(position: core.Position) -> bool:
    return bool(position.result()) or position.can_claim_draw()


def _identity(position: core.Position, moves: list[str]) -> int:
    """A game with no notation may write nothing for a state, or only its address."""
    text = position.notation()
    return hash((text, position.to_move()) if text and " at 0x" not in text else tuple(moves))


def _is_level(position: core.Position, judge: Model) -> bool:
    if position.to_move() == "chance":
        return True
    chance = search_position(judge, position, _GLANCE, UNLIMITED).win_chance
    return chance is None or abs(chance - 0.5) <= _MOST_LEAD


def read_openings(arena: Arena, openings: object, most: int) -> list[Pairing]:
    """All that a match will use, so that a bad one is refused before any game is played."""
    if not isinstance(openings, Iterable) or isinstance(openings, str | Mapping):
        openings = []
    pairings = []
    for index, given in enumerate(itertools.islice(openings, most)):
        try:
            pairings += _read_opening(arena, given)
        except Error as error:
            raise type(error)(f"openings[{index}]: {error.detail}", "openings") from None
    if not pairings:
        raise InvalidRequestError('"openings" must be a list of one or more.', "openings")
    return pairings


def _read_opening(arena: Arena, given: object) -> list[Pairing]:
    """Its two games. In the first, the first player has the side that moves first."""
    fields = dict(given) if isinstance(given, Mapping) else {"moves": given}
    if "options" in fields:
        raise InvalidRequestError('An opening cannot set "options": the match does.')
    request = convert(fields | {"options": arena.options}, GameRequest)
    position = set_up(arena.game, request)
    moves = moves_of(position)
    position.take_back_to(0)
    start, usual = position.notation(), arena.start([]).notation()
    if start == usual or " at 0x" in start:
        return [Pairing(moves, 0), Pairing(moves, 1)]
    arena.start(moves, start)  # A record may have set other options than the match's.
    side = int(position.to_move() == sides_of(arena.game)[1])
    return [Pairing(moves, side, start), Pairing(moves, 1 - side, start)]
