"""The men, and the ways to play a roll.

Each side counts the points for itself, and moves from its bar, 25, down to 0, where men are off.
So one side's point p is the other's 25 - p. A set of points is a number, with bit p for point p.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Men = NDArray[np.int8]
"""How many of a side's men are on each of its points."""
Move = int
"""A roll, such as 31, or a play. A play has a byte for each step that one man takes with one die,
the last step lowest. The byte is 8 times the point that the man leaves, plus the die."""

OFF, HOME, BAR = 0, 6, 25  # the home board ends at HOME
MEN = 15
PASS = 0
UNROLLED, OPENING = 0, -1
ROLLS = [10 * high + low for high in range(1, 7) for low in range(1, high + 1)]


class State(NamedTuple):
    mine: Men  # those of the side on roll
    theirs: Men
    player: int
    roll: int  # one of ROLLS, UNROLLED, or OPENING before the game's first


def start() -> State:
    men = np.zeros(BAR + 1, np.int8)
    men[[24, 13, 8, 6]] = 2, 5, 3, 5
    return State(men, men.copy(), 0, OPENING)


def is_double(roll: int) -> bool:
    return roll % 11 == 0


def rolls(state: State) -> list[Move]:
    """The opening roll is one die from each player, and is rolled again if they tie."""
    return [roll for roll in ROLLS if state.roll != OPENING or not is_double(roll)]


def pips(men: Men) -> int:
    return sum(point * int(men[point]) for point in range(1, BAR + 1))


def points_lost(men: Men) -> int:
    """1, 2 for a gammon or 3 for a backgammon, once the other side has borne off."""
    if men[OFF]:
        return 1
    return 3 if highest(held(men, 1)) >= BAR - HOME else 2


# --- Sets of points ---


def held(men: Men, least: int) -> int:
    """The points on which a side has at least so many men."""
    points = 0
    for point in range(1, BAR + 1):
        points |= int(men[point] >= least) << point
    return points


def held_against(others: Men, least: int) -> int:
    """The same for its opponent's men, by the side's own numbers."""
    points = 0
    for point in range(1, BAR):
        points |= int(others[BAR - point] >= least) << point
    return points


def highest(points: int) -> int:
    return (points | 1).bit_length() - 1


def descending(points: int) -> Iterator[int]:
    while points:
        point = highest(points)
        yield point
        points ^= 1 << point


def up_to(point: int) -> int:
    return (2 << point) - 1


# --- Plays ---


def then(play: Move, origin: int, die: int) -> Move:
    return play << 8 | origin << 3 | die


def length(play: Move) -> int:
    return (play.bit_length() + 7) // 8


def steps(play: Move) -> Iterator[tuple[int, int]]:
    """From where and to where each step goes."""
    for later in range(length(play) - 1, -1, -1):
        origin, die = divmod(play >> 8 * later & 255, 8)
        yield origin, max(origin - die, OFF)


def after(state: State, play: Move) -> State:
    mine, theirs = state.mine.copy(), state.theirs.copy()
    for origin, target in steps(play):
        mine[origin] -= 1
        mine[target] += 1
        if target != OFF and theirs[BAR - target]:
            theirs[BAR - target] = 0
            theirs[BAR] += 1
    return State(theirs, mine, 1 - state.player, UNROLLED)


def plays(state: State) -> list[Move]:
    """One legal play for each position that the roll can lead to.

    Steps can always be reordered so that none starts behind the one before it, so only that order
    is tried. It leaves few ways to reach a position twice, and no need to compare positions.
    """
    high, low = divmod(state.roll, 10)
    occupied, blocked = held(state.mine, 1), held_against(state.theirs, 2)
    if high == low:
        found = [PASS]
        _add_doubles(found, PASS, state.mine.copy(), occupied, blocked, high)
        return found
    return (
        _with_both_dice(state, occupied, blocked)
        or [then(PASS, origin, high) for origin in descending(origins(occupied, blocked, high))]
        or [then(PASS, origin, low) for origin in descending(origins(occupied, blocked, low))]
        or [PASS]
    )


def origins(occupied: int, blocked: int, die: int) -> int:
    """The points from which a die can be played."""
    last = highest(occupied)
    movers = 1 << BAR if last == BAR else occupied
    bearing_off = occupied & 1 << min(die, last) if last <= HOME else 0
    return movers & ~(blocked << die) & ~up_to(die) | bearing_off


def _occupied_after(occupied: int, men: Men, origin: int, die: int) -> int:
    vacated = int(men[origin] == 1) << origin
    return occupied ^ vacated | (1 << origin >> die) & ~(1 << OFF)


def _with_both_dice(state: State, occupied: int, blocked: int) -> list[Move]:
    high, low = divmod(state.roll, 10)
    blots = held_against(state.theirs, 1) & ~blocked
    by_high, by_low = origins(occupied, blocked, high), origins(occupied, blocked, low)
    found = []
    for first in descending(by_high | by_low):
        start, seconds = 1 << first, 0
        if by_high & start:
            now = _occupied_after(occupied, state.mine, first, high)
            seconds = origins(now, blocked, low) & up_to(first)
            for second in descending(seconds):
                found.append(then(then(PASS, first, high), second, low))
        # The low die first gives nothing new if it bears off, if both men leave one point, or if
        # one man can take the dice in either order, and hits on neither way.
        if by_low & start and first > low:
            runs_on = seconds & start >> high and not blots & (start >> high | start >> low)
            now = _occupied_after(occupied, state.mine, first, low)
            seconds = origins(now, blocked, high) & up_to(first - 1)
            for second in descending(seconds & ~(start >> low) if runs_on else seconds):
                found.append(then(then(PASS, first, low), second, high))
    return found


def _add_doubles(
    found: list[Move], play: Move, men: Men, occupied: int, blocked: int, die: int
) -> None:
    """Adds the ways to go on with a play. `found` keeps only the longest so far."""
    previous = (play & 255) >> 3 if play else BAR
    for origin in descending(origins(occupied, blocked, die) & up_to(previous)):
        longer, target = then(play, origin, die), max(origin - die, OFF)
        if length(longer) > length(found[0]):
            found[0] = longer  # The first way that is tried goes as far as any.
        elif length(longer) == length(found[0]):
            found.append(longer)
        if length(longer) < 4:
            now = _occupied_after(occupied, men, origin, die)
            men[origin] -= 1
            men[target] += 1
            _add_doubles(found, longer, men, now, blocked, die)
            men[origin] += 1
            men[target] -= 1
