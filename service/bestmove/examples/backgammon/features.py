"""What the network sees: where the men stand, and the terms in which players judge a position.

Side 0 is the one that rolls next, so x and o share all that is learned. A race, in which the sides
have passed each other, has features of its own.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove.examples.backgammon.rules import (
    BAR,
    HOME,
    MEN,
    OFF,
    Men,
    State,
    descending,
    held,
    held_against,
    highest,
    up_to,
)

_unused = itertools.count()


def _features(*shape: int) -> NDArray[np.uint16]:
    """A table of new features, one for each combination of a term's values."""
    return np.fromiter(_unused, np.uint16, math.prod(shape)).reshape(shape)


# By phase (1 in a race), and then by side.
LEAD = _features(2, 81)  # in pips, against the spread of a race of this length
STACK = _features(2, 2, BAR + 1, 5)  # one to five men on a point
SPARE = _features(2, 2, BAR + 1)  # each man above five
BORNE_OFF = _features(2, 2, MEN + 1)
PIPS = _features(2, 2, 32)
GAMMON = _features(2, 2, 33)  # the steps to spare in saving a gammon
# By side, while there is contact.
LAST_MAN = _features(2, BAR + 1)
TO_PASS = _features(2, 32)  # the pips that would break contact
TIMING = _features(2, 24)  # the pips that can be played without giving up a point at home
FRONT = _features(2, 128)  # which of the points 3 to 9 are made
ANCHORS = _features(2, 128)  # and which of 18 to 24
ENTRY = _features(2, 4, HOME + 1)  # men on the bar, and points closed against them
ATTACK = _features(2, MEN + 1, 3)  # men on the points 3 to 11, and blots at home for them to attack
PRIME = _features(2, 7, 4)  # the longest wall that is still to be passed, and the men behind it
ESCAPES = _features(2, 37)  # the rolls that the last man can play
REENTRY = _features(2, 37)  # the fewest that a man could play after a hit
SHOTS = _features(2, 37)  # the rolls that hit
DOUBLE_SHOTS = _features(2, 13)  # those that can hit on two points
PIPS_HIT = _features(2, 40)  # how far they set the opponent back
THREAT = _features(2, 10, HOME + 1)  # the shots, and the points made at home


def _rolls_through(walls: NDArray[np.int64]) -> NDArray[np.int8]:
    """How many of the 36 rolls a man can play in full. Bit 12 - n is a block n pips ahead."""
    free = [walls >> 12 - pips & 1 == 0 for pips in range(13)]
    dice = itertools.product(range(1, 7), repeat=2)
    return np.array(sum((free[a] | free[b]) & free[a + b] for a, b in dice), np.int8)


ROLLS_THROUGH = _rolls_through(np.arange(1 << 12))


class Side(NamedTuple):
    men: Men
    occupied: int
    made: int
    blocked: int
    blots: int  # the opponent's
    pips: int
    crossovers: int  # from one quarter of the board to the next, until all men are home


def features(_game: object, state: State) -> Iterator[int]:
    """It is the game's method itself, since a generator that is called from one is slower."""
    mine, theirs = _survey(state.mine, state.theirs), _survey(state.theirs, state.mine)
    race = int(highest(mine.occupied) + highest(theirs.occupied) < BAR)
    lead = (theirs.pips - mine.pips + 4) / math.sqrt(mine.pips + theirs.pips)  # a roll is 8 pips
    yield LEAD[race, _within(int(40.5 + lead * (10 if race else 4)), 80)]
    for side in range(2):
        own, other = (theirs, mine) if side else (mine, theirs)
        for point in descending(own.occupied):
            yield STACK[race, side, point, min(own.men[point], 5) - 1]
            for _ in range(5, own.men[point]):
                yield SPARE[race, side, point]
        yield BORNE_OFF[race, side, own.men[OFF]]
        yield PIPS[race, side, min(own.pips // (4 if race else 8), 31)]
        if not own.men[OFF]:
            to_spare = other.crossovers + MEN - int(other.men[OFF]) - own.crossovers
            yield GAMMON[race, side, _within(to_spare + 12, 32)]
        if race:
            continue

        last = highest(own.occupied)
        to_pass, timing, in_zone = _resources(own, BAR - highest(other.occupied))
        yield LAST_MAN[side, last]
        yield TO_PASS[side, min((to_pass + 4) // 5, 31)]
        yield TIMING[side, min(timing // 5, 23)]
        yield FRONT[side, own.made >> 3 & 127]
        yield ANCHORS[side, own.made >> 18 & 127]
        yield ENTRY[side, min(own.men[BAR], 3), _home_points(other)]
        yield ATTACK[side, in_zone, min((own.blots & up_to(HOME)).bit_count(), 2)]

        wall, behind = _prime(own, last)
        yield PRIME[side, min(wall, 6), min(behind, 3)]
        yield ESCAPES[side, _escapes(own, last)]
        yield REENTRY[side, _fewest_escapes(own)]

        shots, double_shots, pips_hit = _shots(own)
        yield SHOTS[side, shots]
        if shots:
            yield DOUBLE_SHOTS[side, (double_shots + 2) // 3]
            yield PIPS_HIT[side, min(pips_hit // 16, 39)]
            yield THREAT[side, shots // 4, _home_points(own)]


def _within(value: int, most: int) -> int:
    return max(0, min(value, most))


def _survey(men: Men, others: Men) -> Side:
    pips = crossovers = 0
    for point in range(1, BAR + 1):
        pips += point * int(men[point])
        crossovers += (point - 1) // HOME * int(men[point])
    blocked = held_against(others, 2)
    blots = held_against(others, 1) ^ blocked
    return Side(men, held(men, 1), held(men, 2), blocked, blots, pips, crossovers)


def _home_points(side: Side) -> int:
    return (side.made & up_to(HOME)).bit_count()


def _resources(side: Side, their_last: int) -> tuple[int, int, int]:
    """The pips that break contact, those that bring the outfield's men home, and the attackers."""
    to_pass = timing = in_zone = 0
    for point in descending(side.occupied):
        men = int(side.men[point])
        to_pass += men * max(point - their_last + 1, 0)
        timing += (men if point < 18 else max(men - 2, men % 2)) * max(point - HOME, 0)
        in_zone += men * (3 <= point <= 11)
    return to_pass, timing, in_zone


def _prime(side: Side, last: int) -> tuple[int, int]:
    """The longest row of blocks in front of the last man, and how many men are behind it."""
    ends, wall, behind = side.blocked & up_to(last), 0, 0
    while ends:
        wall, behind = wall + 1, side.occupied & ~up_to(highest(ends))
        ends &= ends << 1
    return wall, behind.bit_count() + (behind & side.made).bit_count()


def _escapes(side: Side, point: int) -> int:
    return int(ROLLS_THROUGH[side.blocked << 12 >> point & 4095])


def _fewest_escapes(side: Side) -> int:
    fewest = 36
    for point in range(16, BAR + 1):
        fewest = min(fewest, _escapes(side, point))
    return fewest


def _shots(side: Side) -> tuple[int, int, int]:
    """Of the 36 rolls: those that hit, those that reach two blots, and the pips that they cost."""
    shots = double_shots = pips = 0
    if side.blots & up_to(highest(side.occupied)):
        for high in range(1, 7):
            for low in range(1, high + 1):
                hits, ways = _reach(side, high, low) & side.blots, 1 if high == low else 2
                shots += ways * (hits != 0)
                double_shots += ways * (hits & hits - 1 != 0)
                pips += ways * highest(hits)
    return shots, double_shots, pips


def _reach(side: Side, high: int, low: int) -> int:
    """The points on which a roll can land a man."""
    if high == low:
        reached = 0
        for step in range(4):
            reached |= _step(side, reached, step, high)
        return reached
    by_high, by_low = _step(side, 0, 0, high), _step(side, 0, 0, low)
    return by_high | by_low | _step(side, by_high, 1, low) | _step(side, by_low, 1, high)


def _step(side: Side, reached: int, steps_made: int, die: int) -> int:
    """Where one more step can land. Men on the bar must enter first."""
    on_bar = side.men[BAR]
    must_enter = on_bar > steps_made or (on_bar > 0 and not reached)
    return (
        1 << BAR if must_enter else side.occupied & up_to(BAR - 1) | reached
    ) >> die & ~side.blocked
