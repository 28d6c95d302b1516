"""Breakthrough: a race on a grid, and the plainest of the compiled games."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bestmove.examples.rows import EMPTY, Cells, cell_name, read_rows, write_rows
from bestmove.protocol import Game, compiled

Move = tuple[int, int]  # from a cell, to a cell


class State(NamedTuple):
    cells: Cells  # row by row
    player: int
    has_lost: bool


@compiled
class Breakthrough(Game[State, Move]):
    """Breakthrough: reach the far row with one piece, or capture all your opponent's.

    x starts on rows 1 and 2 and moves first, and o starts on the last two rows. A piece steps one
    cell forwards, straight or diagonally. It captures only diagonally, and never has to.

    A position is the rows from row 1, then the mover: "xxxx/xxxx/..../oooo/oooo x" on a small
    board. A move is "a2-a3", or "a2xb3" if it captures.
    """

    win_value = 1
    model = "breakthrough.model"

    def __init__(self, rows: int = 8, columns: int = 8) -> None:
        if not (4 <= rows <= 16 and 2 <= columns <= 16):
            raise ValueError("A board has 4 to 16 rows, and 2 to 16 columns.")
        self._rows = rows
        self._columns = columns

    def start(self) -> State:
        cells = np.zeros((self._rows, self._columns), np.int8)
        cells[:2], cells[-2:] = 1, 2
        return State(cells.flatten(), 0, False)

    def to_move(self, state: State) -> int:
        return state.player

    def moves(self, state: State) -> Iterator[Move]:
        cells, mine = state.cells, state.player + 1
        forwards = -self._columns if state.player else self._columns
        for cell in range(len(cells)):
            if cells[cell] == mine:
                ahead, column = cell + forwards, cell % self._columns
                if column > 0 and cells[ahead - 1] != mine:
                    yield cell, ahead - 1
                if cells[ahead] == EMPTY:
                    yield cell, ahead
                if column < self._columns - 1 and cells[ahead + 1] != mine:
                    yield cell, ahead + 1

    def play(self, state: State, move: Move) -> State:
        origin, target = move
        cells = state.cells.copy()
        cells[origin], cells[target] = EMPTY, cells[origin]
        took_the_last = state.cells[target] != EMPTY and state.cells[target] not in cells
        broke_through = target // self._columns in (0, self._rows - 1)
        return State(cells, 1 - state.player, took_the_last or broke_through)

    def outcome(self, state: State) -> int | None:
        if not state.has_lost:
            return None
        return 1 if state.player else -1

    def write_move(self, state: State, move: Move) -> str:
        mark = "-" if state.cells[move[1]] == EMPTY else "x"
        return mark.join(cell_name(*divmod(cell, self._columns)) for cell in move)

    def write_position(self, state: State) -> str:
        return f"{self.board(state)} {'xo'[state.player]}"

    def read_position(self, text: str) -> State:
        advice = f'Give the rows, then the mover: "{self.write_position(self.start())}".'
        cells, player, _ = read_rows(text, [self._columns] * self._rows, advice)
        has_won = (
            1 in cells[-self._columns :] or 2 not in cells,
            2 in cells[: self._columns] or 1 not in cells,
        )
        if has_won[player]:
            raise ValueError(f"{'xo'[player]} has won, and so cannot be the mover.")
        return State(cells, player, has_won[1 - player])

    def board(self, state: State) -> str:
        return write_rows(state.cells, [self._columns] * self._rows)
