"""The m,n,k game: k or more in a row wins."""

from string import ascii_lowercase

from bestmove.errors import InvalidPositionError

Cells = str
"""Each cell in reading order, as "X", "O" or "."."""


class Mnk:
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

    def start(self) -> Cells:
        return "." * len(self.names)

    def read(self, text: str) -> Cells:
        cells = text.upper().replace("/", "")
        if len(cells) != len(self.names) or set(cells) - set("XO."):
            raise InvalidPositionError(
                f'Give {self.height} rows of {self.width} cells, each X, O or ".".', "position"
            )
        if cells.count("X") - cells.count("O") not in (0, 1):
            raise InvalidPositionError("X starts, so has O's stones or one more.", "position")
        return cells

    def write(self, state: Cells) -> str:
        starts = range(0, len(state), self.width)
        return "/".join(state[start : start + self.width] for start in starts)

    def to_move(self, state: Cells) -> str:
        return "o" if state.count("X") > state.count("O") else "x"

    def moves(self, state: Cells) -> list[str]:
        if self.is_won(state):
            return []
        return [name for name, cell in zip(self.names, state, strict=True) if cell == "."]

    def play(self, state: Cells, move: str) -> Cells:
        index = self.names.index(move)
        return state[:index] + self.to_move(state).upper() + state[index + 1 :]

    def utility(self, state: Cells, plies: int) -> int:
        """A line can only have been made by the side that has just moved."""
        return -1 if self.is_won(state) else 0

    def estimate(self, state: Cells) -> float:
        """A thousandth for each line that the mover can still fill, less the other side's."""
        marks = self.marks_by_line(state)
        lead = sum("O" not in line for line in marks) - sum("X" not in line for line in marks)
        lead = max(-999, min(lead, 999))
        return (lead if self.to_move(state) == "x" else -lead) / 1000

    def can_claim_draw(self, state: Cells) -> bool:
        return False

    def is_won(self, state: Cells) -> bool:
        return any(
            state[line[0]] != "." and all(state[cell] == state[line[0]] for cell in line)
            for line in self.lines
        )

    def marks_by_line(self, state: Cells) -> list[set[str]]:
        return [{state[cell] for cell in line} for line in self.lines]
