"""Dots and boxes: counts in a NamedTuple, with extra turns, and a margin at the end."""

from typing import NamedTuple

import numpy as np

import bestmove

SIZE = 5
BOXES = [(row, column) for row in range(SIZE) for column in range(SIZE)]
# The boxes beside each line: those that run across, and then those that run down.
BESIDE = [
    [BOXES.index(box) for box in pair if box in BOXES]
    for pair in [((r - 1, c), (r, c)) for r in range(SIZE + 1) for c in range(SIZE)]
    + [((r, c - 1), (r, c)) for r in range(SIZE) for c in range(SIZE + 1)]
]


class State(NamedTuple):
    drawn: np.ndarray
    sides: np.ndarray  # how many each box has
    x_boxes: int
    o_boxes: int
    player: int


@bestmove.compiled
class DotsAndBoxes(bestmove.Game):
    """Dots and boxes: draw a line, and if it closes a box, take that and draw another."""

    def start(self):
        return State(np.zeros(len(BESIDE), bool), np.zeros(len(BOXES), np.int8), 0, 0, 0)

    def to_move(self, state):
        return state.player

    def moves(self, state):
        for line in range(len(BESIDE)):
            if not state.drawn[line]:
                yield line

    def play(self, state, move):
        drawn, sides, closed = state.drawn.copy(), state.sides.copy(), 0
        drawn[move] = True
        for box in BESIDE[move]:
            sides[box] += 1
            if sides[box] == 4:
                closed += 1
        player = state.player if closed else 1 - state.player
        if state.player:
            return State(drawn, sides, state.x_boxes, state.o_boxes + closed, player)
        return State(drawn, sides, state.x_boxes + closed, state.o_boxes, player)

    def outcome(self, state):
        return self.estimate(state) if state.x_boxes + state.o_boxes == len(BOXES) else None

    def estimate(self, state):
        return state.x_boxes - state.o_boxes
