"""Connect Four on a board of any size."""

from typing import NamedTuple

from bestmove.errors import InvalidPositionError
from bestmove.reference.marks import other, read_mover, write_mover
from bestmove.reference.rules import Checks, Rules, Wins

Line = list[tuple[int, int]]

SIZES = [(7, 6), (4, 4), (7, 6), (5, 4), (6, 5), (4, 7), (8, 7), (9, 7)]


class State(NamedTuple):
    columns: tuple[str, ...]
    """Each column's stones from the bottom up, such as "XOX"."""
    mover: str


class ConnectFour(Rules):
    name = "connect4"
    wins = Wins(faster_is_better=True)
    checks = Checks(
        300, 150_000, [{"options": {"width": w, "height": h}} for w, h in SIZES], book_plies=8
    )

    def __init__(self, width: int = 7, height: int = 6) -> None:
        self.width = width
        self.height = height
        self.lines: list[Line] = [
            [(column + step * right, row + step * up) for step in range(4)]
            for column in range(width)
            for row in range(height)
            for right, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
            if column + 3 * right < width and 0 <= row + 3 * up < height
        ]

    def start(self) -> State:
        return State(("",) * self.width, "X")

    def read(self, text: str) -> State:
        board, mover = read_mover(text)
        rows = board.split("/")
        if [len(row) for row in rows] != [self.width] * self.height:
            raise InvalidPositionError(
                f'Give {self.height} rows of {self.width} cells, with "/" between them.', "position"
            )
        columns = tuple("".join(cells).rstrip(".") for cells in zip(*reversed(rows), strict=True))
        if set("".join(columns)) - set("XO"):
            raise InvalidPositionError('A column is X and O, with "." above them.', "position")
        return State(columns, mover)

    def write(self, state: State) -> str:
        rows = (
            "".join(self.cell(state, column, row) for column in range(self.width))
            for row in reversed(range(self.height))
        )
        return write_mover("/".join(rows), state.mover)

    def to_move(self, state: State) -> str:
        return state.mover.lower()

    def moves(self, state: State) -> list[str]:
        if self.winner(state):
            return []
        return [str(n) for n, column in enumerate(state.columns, 1) if len(column) < self.height]

    def play(self, state: State, move: str) -> State:
        columns = list(state.columns)
        columns[int(move) - 1] += state.mover
        return State(tuple(columns), other(state.mover))

    def utility(self, state: State, plies: int) -> int:
        """Pons's score: the fewer stones the winner needed, the greater the loss."""
        winner = self.winner(state)
        if winner is None:
            return 0
        most_stones = (self.width * self.height + 1) // 2
        return -(most_stones + 1 - self.stones(state, winner))

    def estimate(self, state: State) -> float:
        """Each stone is worth a thousandth for every line of four through its cell."""
        cells = [self.cell(state, *place) for line in self.lines for place in line]
        lead = cells.count("X") - cells.count("O")
        return (lead if self.to_move(state) == "x" else -lead) / 1000

    def is_in_shipped_data(self, state: State) -> bool:
        is_usual = (self.width, self.height) == (7, 6)
        return is_usual and sum(map(len, state.columns)) < self.checks.book_plies

    def winner(self, state: State) -> str | None:
        for line in self.lines:
            first = self.cell(state, *line[0])
            if first != "." and all(self.cell(state, *place) == first for place in line):
                return first
        return None

    def cell(self, state: State, column: int, row: int) -> str:
        return state.columns[column][row : row + 1] or "."

    def stones(self, state: State, side: str) -> int:
        return "".join(state.columns).count(side)
