"""Ultimate tic-tac-toe: a state of two arrays, and a function that serves both."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bestmove.examples.rows import EMPTY, Cells, cell_name, read_rows, write_rows
from bestmove.protocol import Game, compiled

Move = tuple[int, int]  # a small board, and a cell of it, each from 0 in reading order

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
DRAWN = 3
ANY = -1


class State(NamedTuple):
    cells: Cells  # by board, and then by cell
    boards: Cells  # each is EMPTY while it is open, and then has its winner's mark or is DRAWN
    sent_to: int  # an open board, or ANY
    player: int


def has_line(nine: Cells, mark: int) -> bool:
    return any(nine[a] == mark and nine[b] == mark and nine[c] == mark for a, b, c in LINES)


def result(nine: Cells, mark: int) -> int:
    """What has become of a board, small or large, in which only `mark` can have a line."""
    if has_line(nine, mark):
        return mark
    return EMPTY if EMPTY in nine else DRAWN


def regroup(cells: Cells) -> Cells:
    """Turns nine small boards into nine long rows, or back."""
    return cells.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)


@compiled
class UltimateTicTacToe(Game[State, Move]):
    """Ultimate tic-tac-toe: win three small boards in a line.

    The cell that you mark sends your opponent to the small board that lies in the same place. A
    board that is won or full is closed, and a player who is sent there may play in any open one.
    The game is drawn when all are closed with no line.

    A position is the nine long rows, the mover, and the board to play in: 1 to 9 in reading order,
    or "any". A move is a cell, from "a1" at the top left to "i9".
    """

    win_value = 1
    model = "ultimate.model"

    def start(self) -> State:
        return State(np.zeros((9, 9), np.int8), np.zeros(9, np.int8), ANY, 0)

    def to_move(self, state: State) -> int:
        return state.player

    def moves(self, state: State) -> Iterator[Move]:
        for board in range(9) if state.sent_to == ANY else range(state.sent_to, state.sent_to + 1):
            if state.boards[board] == EMPTY:
                for cell in range(9):
                    if state.cells[board, cell] == EMPTY:
                        yield board, cell

    def play(self, state: State, move: Move) -> State:
        (board, cell), mark = move, state.player + 1
        cells, boards = state.cells.copy(), state.boards.copy()
        cells[board, cell] = mark
        boards[board] = result(cells[board], mark)
        return State(cells, boards, cell if boards[cell] == EMPTY else ANY, 1 - state.player)

    def outcome(self, state: State) -> int | None:
        winner = result(state.boards, 2 - state.player)
        if winner == EMPTY:
            return None
        return 0 if winner == DRAWN else 1 if winner == 1 else -1

    def write_move(self, state: State, move: Move) -> str:
        board, cell = move
        return cell_name(board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3)

    def write_position(self, state: State) -> str:
        sent_to = "any" if state.sent_to == ANY else state.sent_to + 1
        rows = write_rows(regroup(state.cells).flatten(), [9] * 9)
        return f"{rows} {'xo'[state.player]} {sent_to}"

    def read_position(self, text: str) -> State:
        start = self.write_position(self.start())
        advice = f'Give the rows, the mover, and the board to play in, 1 to 9 or any: "{start}".'
        rows, player, (named,) = read_rows(text, [9] * 9, advice, " ([1-9]|any)")
        cells = regroup(rows)
        if any(has_line(nine, 1) and has_line(nine, 2) for nine in cells):
            raise ValueError("Both players have a line in one small board.")
        boards = np.array([result(nine, 1 if has_line(nine, 1) else 2) for nine in cells], np.int8)
        if has_line(boards, player + 1):
            raise ValueError(f"{'xo'[player]} has won, and so cannot be the mover.")
        is_free = named == "any" or boards[int(named) - 1] != EMPTY
        return State(cells, boards, ANY if is_free else int(named) - 1, player)

    def board(self, state: State) -> dict[str, object]:
        sides, rows = (None, "x", "o", None), regroup(state.cells)
        cells = {
            cell_name(y, x): {"x": x, "y": y, "side": sides[mark]}
            for (y, x), mark in np.ndenumerate(rows)
        }
        regions = [
            {"cells": [self.write_move(state, (board, at)) for at in range(9)], "side": sides[mark]}
            for board, mark in enumerate(state.boards)
        ]
        return {"cells": cells, "regions": regions}
