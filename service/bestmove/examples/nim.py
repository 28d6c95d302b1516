"""Nim: a game that is simply won or lost."""

import re
from collections.abc import Iterable, Iterator

from bestmove.protocol import Game

State = tuple[tuple[int, ...], int]  # the heaps, and the player to move
Move = tuple[int, int]  # a heap, and how many to take from it


class Nim(Game[State, Move]):
    """Nim: take any number from one heap, and win by taking the last.

    A position is the heaps, then the mover: "3 4 5 x". The move "1-2" takes two from heap 1.
    """

    win_value = 1

    def __init__(self, heaps: Iterable[int] = (3, 4, 5)) -> None:
        self._heaps = tuple(heaps)

    def start(self) -> State:
        return self._heaps, 0

    def to_move(self, state: State) -> int:
        return state[1]

    def moves(self, state: State) -> Iterator[Move]:
        for heap, size in enumerate(state[0]):
            for count in range(size, 0, -1):
                yield heap, count

    def play(self, state: State, move: Move) -> State:
        (heaps, player), (heap, count) = state, move
        return (*heaps[:heap], heaps[heap] - count, *heaps[heap + 1 :]), 1 - player

    def outcome(self, state: State) -> int | None:
        heaps, player = state
        if any(heaps):
            return None
        return -1 if player == 0 else 1

    def key(self, state: State) -> object:
        """The order of the heaps makes no difference."""
        return sorted(state[0])

    def write_move(self, state: State, move: Move) -> str:
        return f"{move[0] + 1}-{move[1]}"

    def write_position(self, state: State) -> str:
        return " ".join([*map(str, state[0]), "xo"[state[1]]])

    def read_position(self, text: str) -> State:
        words = text.lower().replace(",", " ").split()
        player = "xo".index(words.pop()) if words[-1:] in (["x"], ["o"]) else 0
        if not 1 <= len(words) <= 20 or not all(re.fullmatch("[0-9]{1,2}", w) for w in words):
            raise ValueError('Give 1 to 20 heaps of 0 to 99, then the mover, as in "3 4 5 x".')
        return tuple(map(int, words)), player

    def board(self, state: State) -> dict[str, object]:
        cells = {str(x + 1): {"x": x, "y": 0, "count": size} for x, size in enumerate(state[0])}
        moves = {self.write_move(state, move): [str(move[0] + 1)] for move in self.moves(state)}
        return {"look": "pits", "cells": cells, "moves": moves}
