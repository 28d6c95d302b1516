"""Othello, by the rule book."""

import math
from typing import NamedTuple

from bestmove.reference.rules import Checks, Rules, Wins

SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
OTHER = {"X": "O", "O": "X"}
EMPTY = "-"


class State(NamedTuple):
    cells: tuple[str, ...]  # in reading order, from a1
    mover: str


class Othello(Rules):
    name = "othello"
    wins = Wins(math.inf)
    checks = Checks(150, 150_000, blunder=10)

    def start(self) -> State:
        discs = {"d4": "O", "e4": "X", "d5": "X", "e5": "O"}
        return State(tuple(discs.get(square, EMPTY) for square in SQUARES), "X")

    def read(self, text: str) -> State:
        cells, mover = text.split()
        return State(tuple(cells), mover)

    def write(self, state: State) -> str:
        return "".join(state.cells) + " " + state.mover

    def to_move(self, state: State) -> str:
        return state.mover.lower()

    def moves(self, state: State) -> list[str]:
        if placements := _placements(state):
            return placements
        return ["pass"] if _placements(self.play(state, "pass")) else []

    def play(self, state: State, move: str) -> State:
        cells = list(state.cells)
        if move != "pass":
            square = SQUARES.index(move)
            for changed in [square, *_outflanked(state, square)]:
                cells[changed] = state.mover
        return State(tuple(cells), OTHER[state.mover])

    def utility(self, state: State, plies: int) -> int:
        """The disc difference, with the empty squares going to the winner."""
        lead = self.estimate(state)
        empties = state.cells.count(EMPTY)
        if lead == 0:
            return 0
        return lead + empties if lead > 0 else lead - empties

    def estimate(self, state: State) -> int:
        return state.cells.count(state.mover) - state.cells.count(OTHER[state.mover])


def _placements(state: State) -> list[str]:
    return [
        name
        for square, name in enumerate(SQUARES)
        if state.cells[square] == EMPTY and _outflanked(state, square)
    ]


def _outflanked(state: State, square: int) -> list[int]:
    """The opponent's discs that lie in unbroken lines between `square` and one of the mover's."""
    discs = []
    for down, right in DIRECTIONS:
        line = []
        row, column = square // 8 + down, square % 8 + right
        while _cell(state, row, column) == OTHER[state.mover]:
            line.append(row * 8 + column)
            row, column = row + down, column + right
        if _cell(state, row, column) == state.mover:
            discs += line
    return discs


def _cell(state: State, row: int, column: int) -> str | None:
    return state.cells[row * 8 + column] if 0 <= row < 8 and 0 <= column < 8 else None
