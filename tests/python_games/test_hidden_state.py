"""Games whose states hold more than they show, or whose moves are not repeatable."""

import dataclasses
import functools
import random
from collections import namedtuple

import pytest

import bestmove


@dataclasses.dataclass(frozen=True)
class Noted:
    turn: int
    door: dataclasses.InitVar[object] = None

    def __post_init__(self, door):
        object.__setattr__(self, "chosen", door)


class Slotted(Noted):
    __slots__ = ("chosen",)


@dataclasses.dataclass
class Listed(list):
    turn: int


def listed(turn, door):
    state = Listed(turn)
    state.append(door)
    return state


class Valued:
    """Looks like an enum's member."""

    def __init__(self, turn, door):
        self._value_ = self.turn = turn
        self.chosen = door


class Opaque:
    def __init__(self, number):
        self.number = number


DOORS = [namedtuple(name, "turn") for name in ("Left", "Middle", "Right")]


class Doors(bestmove.Game):
    """The first move picks a door, and four plies later only the last door has won."""

    def __init__(self, make, door_of):
        self.make, self.door_of = make, door_of

    def start(self):
        return self.make(0, 0)

    def to_move(self, state):
        return state.turn % 2

    def moves(self, state):
        return range(3)

    def play(self, state, move):
        return self.make(state.turn + 1, self.door_of(state) if state.turn else move)

    def outcome(self, state):
        return None if state.turn < 5 else 1 if self.door_of(state) == 2 else -1


@pytest.mark.parametrize(
    ("make", "door_of"),
    [
        (Noted, lambda state: state.chosen),
        (Slotted, lambda state: state.chosen),
        (Valued, lambda state: state.chosen),
        (lambda turn, door: Noted(turn, Opaque(door)), lambda state: state.chosen.number),
        (listed, lambda state: state[0]),
        (lambda turn, door: DOORS[door](turn), lambda state: DOORS.index(type(state))),
    ],
)
def test_states_that_differ_only_out_of_sight_are_told_apart(make, door_of):
    answer = bestmove.search(Doors(make, door_of), solve=True)
    assert (answer.best_move, answer.value, answer.exact) == ("2", 1, True)


def test_a_cached_property_is_no_change_of_state():
    @dataclasses.dataclass
    class Caching:
        turn: int
        door: int

        @functools.cached_property
        def chosen(self):
            return self.door

    assert bestmove.search(Doors(Caching, lambda state: state.chosen), solve=True).value == 1


@pytest.mark.parametrize("wrap", [tuple, Opaque])
@pytest.mark.parametrize("seed", range(5))
def test_dice_in_play_are_named(wrap, seed):
    dice = random.Random(seed)

    class Race(bestmove.Game):
        win_value = 1

        def parts(self, state):
            return getattr(state, "number", state)

        def start(self):
            return wrap((0, 0))

        def to_move(self, state):
            return self.parts(state)[1]

        def moves(self, state):
            return [1, 2]

        def play(self, state, move):
            total, player = self.parts(state)
            return wrap((total + move * dice.randint(1, 6), 1 - player))

        def outcome(self, state):
            total, player = self.parts(state)
            return None if total < 20 else 2 * player - 1

    with pytest.raises(bestmove.InvalidRequestError, match=r"Race\.play\(\) .* deterministic"):
        bestmove.search(Race(), solve=True)
