"""Connect Four on a board of any size."""

from bestmove.errors import InvalidPositionError

Columns = tuple[str, ...]
"""Each column's stones from the bottom up, such as "XOX"."""

Line = list[tuple[int, int]]


class ConnectFour:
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

    def start(self) -> Columns:
        return ("",) * self.width

    def read(self, text: str) -> Columns:
        rows = text.upper().split("/")
        if [len(row) for row in rows] != [self.width] * self.height:
            raise InvalidPositionError(
                f'Give {self.height} rows of {self.width} cells, with "/" between them.', "position"
            )
        columns = tuple("".join(cells).rstrip(".") for cells in zip(*reversed(rows), strict=True))
        if set("".join(columns)) - set("XO"):
            raise InvalidPositionError('A column is X and O, with "." above them.', "position")
        if self.stones(columns, "X") - self.stones(columns, "O") not in (0, 1):
            raise InvalidPositionError("X has as many stones as O, or one more.", "position")
        return columns

    def write(self, state: Columns) -> str:
        return "/".join(
            "".join(self.cell(state, column, row) for column in range(self.width))
            for row in reversed(range(self.height))
        )

    def to_move(self, state: Columns) -> str:
        return "x" if self.stones(state, "X") == self.stones(state, "O") else "o"

    def moves(self, state: Columns) -> list[str]:
        if self.winner(state):
            return []
        return [str(index + 1) for index, column in enumerate(state) if len(column) < self.height]

    def play(self, state: Columns, move: str) -> Columns:
        columns = list(state)
        columns[int(move) - 1] += self.to_move(state).upper()
        return tuple(columns)

    def utility(self, state: Columns, plies: int) -> int:
        """Pons's score: the fewer stones the winner needed, the greater the loss."""
        winner = self.winner(state)
        if winner is None:
            return 0
        most_stones = (self.width * self.height + 1) // 2
        return -(most_stones + 1 - self.stones(state, winner))

    def estimate(self, state: Columns) -> float:
        """Each stone is worth a thousandth for every line of four through its cell."""
        cells = [self.cell(state, *place) for line in self.lines for place in line]
        lead = cells.count("X") - cells.count("O")
        return (lead if self.to_move(state) == "x" else -lead) / 1000

    def can_claim_draw(self, state: Columns) -> bool:
        return False

    def winner(self, state: Columns) -> str | None:
        for line in self.lines:
            first = self.cell(state, *line[0])
            if first != "." and all(self.cell(state, *place) == first for place in line):
                return first
        return None

    def cell(self, state: Columns, column: int, row: int) -> str:
        return state[column][row : row + 1] or "."

    def stones(self, state: Columns, side: str) -> int:
        return "".join(state).count(side)
