"""Clobber: a game of local shapes and parity, on an array of two dimensions."""

import numpy as np

import bestmove

SIZE = 8
EMPTY = -1
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


@bestmove.compiled
class Clobber(bestmove.Game):
    """Clobber: take a neighbouring stone, and be the last to move."""

    win_value = 1

    def start(self):
        rows, columns = np.indices((SIZE, SIZE))
        return ((rows + columns) % 2).astype(np.int8), 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        board, player = state
        for row, column in np.ndindex(board.shape):
            if board[row, column] == player:
                for down, right in STEPS:
                    r, c = row + down, column + right
                    if 0 <= r < SIZE and 0 <= c < SIZE and board[r, c] == 1 - player:
                        yield row, column, r, c

    def play(self, state, move):
        board, player = state[0].copy(), state[1]
        board[move[:2]], board[move[2:]] = EMPTY, player
        return board, 1 - player

    def outcome(self, state):
        for _ in self.moves(state):
            return None
        return 1 if state[1] else -1
