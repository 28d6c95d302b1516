"""Pig: the smallest game with dice."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from bestmove.protocol import CHANCE, Game, compiled

ROLL, HOLD = -1, -2  # A die's faces are the other moves.


class State(NamedTuple):
    x: int
    o: int
    turn_total: int
    player: int
    is_rolling: bool


@compiled
class Pig(Game[State, int]):
    """Pig: roll a die as often as you dare, and be the first to bank 100 points.

    Each roll adds to the turn's total, but a 1 loses that total and ends the turn. To "hold" banks
    the total and ends the turn. The moves are "roll" and "hold", and the rolls "1" to "6".
    A position is both scores, the turn's total, the mover, and "rolling" if the die is in the air:
    "42 57 11 x".
    """

    win_value = 1
    model = "pig.model"

    def __init__(self, goal: int = 100) -> None:
        self.goal = goal

    def start(self) -> State:
        return State(0, 0, 0, 0, False)

    def to_move(self, state: State) -> int:
        return CHANCE if state.is_rolling else state.player

    def moves(self, state: State) -> Iterable[int]:
        return [1, 2, 3, 4, 5, 6] if state.is_rolling else [ROLL, HOLD]

    def play(self, state: State, move: int) -> State:
        x, o, total, player, _ = state
        if move == ROLL:
            return State(x, o, total, player, True)
        if move > 1:
            return State(x, o, total + move, player, False)
        banked = total if move == HOLD else 0
        return State(x + banked * (1 - player), o + banked * player, 0, 1 - player, False)

    def outcome(self, state: State) -> int | None:
        return 1 if state.x >= self.goal else -1 if state.o >= self.goal else None

    def estimate(self, state: State) -> float:
        """A lead counts for more as the goal nears. A turn gains about 8 points."""
        own, other = (state.x, state.o) if state.player == 0 else (state.o, state.x)
        kept = self.race(own + state.turn_total + 4 * state.is_rolling, other, state.turn_total)
        chance = (5 * kept + self.race(own, other, 20)) / 6 if state.is_rolling else kept
        return chance if state.player == 0 else -chance

    def race(self, own: int, other: int, turn_total: int) -> float:
        """The value for a player who has gathered `own` points, and may still add to the turn."""
        if own >= self.goal:
            return 1.0
        lead = own - other - 4 + 8 * max(0, 1 - turn_total / 20) ** 2
        return math.tanh(lead / (4.5 * math.sqrt(2 * self.goal - own - other + 8)))

    def write_move(self, state: State, move: int) -> str:
        return {ROLL: "roll", HOLD: "hold"}.get(move, str(move))

    def write_position(self, state: State) -> str:
        x, o, total, player, is_rolling = state
        return f"{x} {o} {total} {'xo'[player]}{' rolling' * is_rolling}"

    def read_position(self, text: str) -> State:
        words = " ".join(text.lower().replace(",", " ").split())
        found = re.fullmatch(
            r"([0-9]{1,4}) ([0-9]{1,4}) ([0-9]{1,4})(?: ([xo]))?( rolling)?", words
        )
        if not found:
            raise ValueError('Give both scores, the turn\'s total and the mover: "42 57 11 x".')
        x, o, total = map(int, found.groups()[:3])
        if min(x, o) >= self.goal:
            raise ValueError(f"Only one side can have reached {self.goal}.")
        return State(x, o, total, int(found[4] == "o"), bool(found[5]))

    def board(self, state: State) -> dict[str, object]:
        heaps = {"X's bank": state.x, "This turn": state.turn_total, "O's bank": state.o}
        cells = {name: {"x": x, "y": 0, "count": heaps[name]} for x, name in enumerate(heaps)}
        return {"look": "pits", "cells": cells, "score": {"x": state.x, "o": state.o}}
