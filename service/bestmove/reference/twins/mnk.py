"""The m,n,k game: k or more in a row wins."""

from string import ascii_lowercase

from bestmove.errors import InvalidPositionError
from bestmove.reference.marks import other, read_mover, write_mover
from bestmove.reference.rules import Checks, Rules

State = str
"""Each cell in reading order, as "X", "O" or ".", and the mover where they do not tell."""


SHAPES = [(4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 4, 4), (2, 9, 4), (9, 8, 5), (15, 15, 5)]


class Mnk(Rules):
    name = "mnk"
    checks = Checks(
        300,
        60_000,
        [{"options": {"width": w, "height": h, "k": k}} for w, h, k in SHAPES],
        blunder=0.3,
        surveyed={"options": {"width": 9, "height": 9, "k": 5}},
    )

    def __init__(self, width: int = 15, height: int = 15, k: int = 5) -> None:
        self.width = width
        self.height = height
        self.names = [
            f"{letter}{row + 1}" for row in range(height) for letter in ascii_lowercase[:width]
        ]
        self.lines = [
            [(row + step * down) * width + column + step * right for step in range(k)]
            for row in range(height)
            for column in range(width)
            for right, down in [(1, 0), (0, 1), (1, 1), (-1, 1)]
            if 0 <= column + (k - 1) * right < width and row + (k - 1) * down < height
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
        """A thousandth for each line that the mover can still fill, less the other side's."""
        marks = self.marks_by_line(state)
        lead = sum("O" not in line for line in marks) - sum("X" not in line for line in marks)
        return (lead if self.to_move(state) == "x" else -lead) / 1000

    def is_won(self, state: State) -> bool:
        return any(
            state[line[0]] != "." and all(state[cell] == state[line[0]] for cell in line)
            for line in self.lines
        )

    def marks_by_line(self, state: State) -> list[set[str]]:
        return [{state[cell] for cell in line} for line in self.lines]
