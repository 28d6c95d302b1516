"""The m,n,k game: k in a row wins, and so do more unless `overlines` is 0."""

from itertools import product
from string import ascii_lowercase
from typing import ClassVar, NamedTuple

from bestmove.errors import InvalidPositionError
from bestmove.reference.marks import other, read_mover, write_mover
from bestmove.reference.rules import Checks, Rules

State = str
"""Each cell in reading order, as "X", "O" or ".", and the mover where they do not tell."""

DIRECTIONS = [(1, 0), (0, 1), (1, 1), (-1, 1)]
SHAPES = [(4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 4, 4), (2, 9, 4), (7, 2, 3), (9, 8, 5), (15, 15, 5)]


class Line(NamedTuple):
    cells: list[int]
    flanks: list[int]
    """The cells just past its ends, if a stone there would make an overline that does not count."""

    def is_open(self, state: State, mark: str) -> bool:
        """Whether `mark` would win by filling it."""
        is_blocked = other(mark) in [state[cell] for cell in self.cells]
        return not is_blocked and mark not in [state[cell] for cell in self.flanks]


class Mnk(Rules):
    name = "mnk"
    option_ranges: ClassVar = {"overlines": range(2)}
    checks = Checks(
        300,
        60_000,
        [
            {"options": {"width": width, "height": height, "k": k, "overlines": overlines}}
            for width, height, k in SHAPES
            for overlines in (1, 0)
        ],
        blunder=0.3,
        surveyed={"options": {"width": 9, "height": 9, "k": 5}},
    )

    def __init__(self, width: int = 15, height: int = 15, k: int = 5, overlines: int = 1) -> None:
        self.width = width
        self.height = height
        self.names = [
            f"{letter}{row + 1}" for row in range(height) for letter in ascii_lowercase[:width]
        ]
        self.lines = []
        for row, column, (right, down) in product(range(height), range(width), DIRECTIONS):
            places = [(row + step * down, column + step * right) for step in range(-1, k + 1)]
            cells = self.on_board(places[1:-1])
            flanks = [] if overlines else self.on_board([places[0], places[-1]])
            if len(cells) == k:
                self.lines.append(Line(cells, flanks))

    def on_board(self, places: list[tuple[int, int]]) -> list[int]:
        return [
            row * self.width + column
            for row, column in places
            if 0 <= row < self.height and 0 <= column < self.width
        ]

    def start(self) -> State:
        return "." * len(self.names)

    def read(self, text: str) -> State:
        board, mover = read_mover(text)
        cells = board.replace("/", "")
        if len(cells) != len(self.names) or set(cells) - set("XO."):
            raise InvalidPositionError(
                f'Give {self.height} rows of {self.width} cells, each X, O or ".".', "position"
            )
        return write_mover(cells, mover)

    def write(self, state: State) -> str:
        cells, mover = read_mover(state)
        starts = range(0, len(cells), self.width)
        rows = (cells[start : start + self.width] for start in starts)
        return write_mover("/".join(rows), mover)

    def to_move(self, state: State) -> str:
        return read_mover(state)[1].lower()

    def moves(self, state: State) -> list[str]:
        if self.is_won(state):
            return []
        return [name for name, cell in zip(self.names, state, strict=False) if cell == "."]

    def play(self, state: State, move: str) -> State:
        cells, mover = read_mover(state)
        index = self.names.index(move)
        return write_mover(cells[:index] + mover + cells[index + 1 :], other(mover))

    def utility(self, state: State, plies: int) -> int:
        """A line can only have been made by the side that has just moved."""
        return -1 if self.is_won(state) else 0

    def estimate(self, state: State) -> float:
        """A thousandth for each line that the mover can still win with, less the other side's."""
        lead = sum(line.is_open(state, "X") - line.is_open(state, "O") for line in self.lines)
        return (lead if self.to_move(state) == "x" else -lead) / 1000

    def is_won(self, state: State) -> bool:
        return any(
            (mark := state[line.cells[0]]) != "."
            and all(state[cell] == mark for cell in line.cells)
            and line.is_open(state, mark)
            for line in self.lines
        )
