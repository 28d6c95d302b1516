"""Hex: a state that remembers what is joined, so that no move searches the whole board."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bestmove.examples.rows import EMPTY, Cells, cell_name, read_rows, write_rows
from bestmove.protocol import Game, compiled

AROUND = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
JOINED = 2  # added to a stone that a chain joins to its owner's first edge


class State(NamedTuple):
    cells: Cells  # row by row
    player: int
    winner: int  # 1 for x, -1 for o, and 0 while the game goes on


@compiled
class Hex(Game[State, int]):
    """Hex: join your two edges of the board with a chain of stones.

    x moves first, and joins the top row to the bottom one. o joins the left column to the right
    one. Each row lies half a cell to the right of the one above. There is no swap rule.

    A position is the rows from the top, then the mover: "x../.o./... x" on a small board.
    A move is an empty cell, from "a1" at the top left.
    """

    win_value = 1
    model = "hex.model"

    def __init__(self, size: int = 11) -> None:
        if not 1 <= size <= 19:
            raise ValueError("The size must be from 1 to 19.")
        self._size = size

    def start(self) -> State:
        return State(np.zeros(self._size**2, np.int8), 0, 0)

    def to_move(self, state: State) -> int:
        return state.player

    def moves(self, state: State) -> list[int]:
        return [cell for cell in range(self._size**2) if state.cells[cell] == EMPTY]

    def play(self, state: State, move: int) -> State:
        cells, player = state.cells.copy(), state.player
        has_won = self._place(cells, move, player)
        return State(cells, 1 - player, 1 - 2 * player if has_won else 0)

    def outcome(self, state: State) -> int | None:
        return state.winner if state.winner else None

    def _place(self, cells: Cells, cell: int, player: int) -> bool:
        """Adds a stone, and marks those that it joins to the first edge. True if that wins."""
        stone, joined = player + 1, player + 1 + JOINED
        cells[cell] = stone
        touches = any(cells[other] == joined for other in self._neighbours(cell))
        if not touches and self._distance(cell, player) > 0:
            return False
        cells[cell], chain, has_won = joined, [cell], False
        while chain:
            link = chain.pop()
            has_won |= self._distance(link, player) == self._size - 1
            for other in self._neighbours(link):
                if cells[other] == stone:
                    cells[other] = joined
                    chain.append(other)
        return has_won

    def _neighbours(self, cell: int) -> Iterator[int]:
        row, column = divmod(cell, self._size)
        for down, right in AROUND:
            if 0 <= row + down < self._size and 0 <= column + right < self._size:
                yield cell + down * self._size + right

    def _distance(self, cell: int, player: int) -> int:
        """From the player's first edge."""
        return cell % self._size if player else cell // self._size

    def write_move(self, state: State, move: int) -> str:
        return cell_name(*divmod(move, self._size))

    def write_position(self, state: State) -> str:
        stones = np.where(state.cells > JOINED, state.cells - JOINED, state.cells)
        return f"{write_rows(stones, [self._size] * self._size)} {'xo'[state.player]}"

    def read_position(self, text: str) -> State:
        advice = f'Give the rows, then the mover: "{self.write_position(self.start())}".'
        stones, player, _ = read_rows(text, [self._size] * self._size, advice)
        cells, winner = np.zeros_like(stones), 0
        for cell, stone in enumerate(stones.tolist()):
            if stone != EMPTY and self._place(cells, cell, stone - 1):
                winner = 1 if stone == 1 else -1
        return State(cells, player, winner)

    def board(self, state: State) -> dict[str, object]:
        cells = {}
        for cell, stone in enumerate(state.cells):
            row, column = divmod(cell, self._size)
            side = (None, "x", "o", "x", "o")[stone]
            cells[cell_name(row, column)] = {"x": column + row / 2, "y": row, "side": side}
        names, size = list(cells), self._size
        edges = {"x": (names[:size], names[-size:]), "o": (names[::size], names[size - 1 :: size])}
        regions = [{"cells": edge, "side": side} for side, two in edges.items() for edge in two]
        sides = {"x": "Black", "o": "White"}
        return {"look": "hexagons", "sides": sides, "cells": cells, "regions": regions}
