"""A game made to trip the table."""

import functools
from random import Random
from typing import NamedTuple

from bestmove.protocol import CHANCE, Game

ROOMS = 40

State = tuple[int, int]  # a floor plan, and a room in it


class Room(NamedTuple):
    player: int
    doors: list[int]
    estimate: float
    outcome: float | None


class Maze(Game[State, int]):
    """A token wanders among a few random rooms, whose owners choose its next door.

    Rooms recur at every depth and have unrelated estimates, so an entry that is used wrongly soon
    changes a value. Real games do that only in a deep search.
    """

    win_value = 10

    def start(self) -> State:
        return 0, 0

    def to_move(self, state: State) -> int:
        return _room(*state).player

    def moves(self, state: State) -> list[int]:
        return _room(*state).doors

    def play(self, state: State, move: int) -> State:
        return state[0], move

    def outcome(self, state: State) -> float | None:
        return _room(*state).outcome

    def estimate(self, state: State) -> float:
        return _room(*state).estimate

    def write_position(self, state: State) -> str:
        return f"{state[0]} {state[1]}"

    def read_position(self, text: str) -> State:
        plan, room = map(int, text.split())
        return plan, room


class DiceMaze(Maze):
    """In a third of the rooms, dice choose the door. No run of rolls goes round in a circle."""

    def to_move(self, state: State) -> int:
        has_dice = state[1] % 3 == 1 and self.outcome(state) is None
        return CHANCE if has_dice else super().to_move(state)

    def moves(self, state: State) -> list[int]:
        doors = super().moves(state)
        if self.to_move(state) != CHANCE:
            return doors
        return [door for door in doors if door % 3 != 1 or door > state[1]] or [0]

    def probability(self, state: State, move: int) -> float:
        return (1 + move % 4) / sum(1 + door % 4 for door in self.moves(state))


@functools.lru_cache(maxsize=1024)
def _room(plan: int, number: int) -> Room:
    rng = Random(plan * ROOMS + number)
    others = [other for other in range(ROOMS) if other != number]
    is_exit = number >= ROOMS - 3
    return Room(
        player=rng.randrange(2),
        doors=rng.sample(others, rng.choice([1, 2, 2, 3, 4])),
        estimate=rng.randint(-36, 36) / 4,
        outcome=rng.choice([10, -10, 10, -10, 0, 2.5]) if is_exit else None,
    )
