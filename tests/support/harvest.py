"""A game that a network learns in moments, and that a short search cannot see through."""

from typing import NamedTuple

import numpy as np

import bestmove

CROPS = np.array([[9, 1, 1, 1, 9], [1, 5, 0, 5, 1], [2, 1, 7, 1, 2], [0, 3, 1, 3, 0]] * 3)


class Field(NamedTuple):
    owners: np.ndarray
    player: int


class Harvest(bestmove.Game):
    """The players take cells, and the outcome is the lead in crops. A barren cell gives a turn."""

    def __init__(self, rows=12, marks=(1, 2)):
        self.rows, self.marks = rows, marks

    def start(self):
        return Field(np.zeros((self.rows, 5), np.int8), 0)

    def to_move(self, state):
        return state.player

    def moves(self, state):
        return [cell for cell in range(5 * self.rows) if not state.owners[cell // 5, cell % 5]]

    def play(self, state, move):
        owners = state.owners.copy()
        owners[move // 5, move % 5] = self.marks[state.player]
        keeps_turn = CROPS[move // 5, move % 5] == 0
        return Field(owners, state.player if keeps_turn else 1 - state.player)

    def estimate(self, state):
        """Without this the untrained engine runs playouts, and only a good network beats those."""
        return 0

    def outcome(self, state):
        if np.count_nonzero(state.owners) < 5 * self.rows:
            return None
        crops = CROPS[: self.rows]
        return 2 * (crops * (state.owners == self.marks[0])).sum() - crops.sum()


@bestmove.compiled
class CompiledHarvest(Harvest):
    pass
