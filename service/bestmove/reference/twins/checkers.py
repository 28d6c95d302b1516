"""English checkers, written to be read."""

import re
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from bestmove.errors import InvalidPositionError
from bestmove.reference.rules import Checks, Rules, Wins

Path = tuple[int, ...]

EMPTY = "."
WIN = 100_000
WORTH = {"b": 100, "B": 150, "w": -100, "W": -150, EMPTY: 0}
DRAW_PLIES = 80
SHIPPED_PIECES = 4

SQUARES = range(1, 33)
# Squares are numbered along the rows, from Black's side.
PLACES = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2]
SQUARE_AT = dict(zip(PLACES, SQUARES, strict=True))
UP, DOWN = [(-1, -1), (-1, 1)], [(1, -1), (1, 1)]
DIRECTIONS = {"b": DOWN, "w": UP, "B": UP + DOWN, "W": UP + DOWN}
CROWNING_ROW = {"b": range(29, 33), "w": range(1, 5)}

NUMBER = "(?:[1-9]|[12][0-9]|3[0-2])"
ITEM = f"k?{NUMBER}(?:-{NUMBER})?"
LIST = f"(?:{ITEM}(?:,{ITEM})*)?"
FEN = re.compile(f"[bw]:(?:w{LIST}:b{LIST}|b{LIST}:w{LIST})")


class State(NamedTuple):
    board: tuple[str, ...]  # square n is at n - 1: "b" or "w", in capitals for a king
    mover: str  # "b" or "w"
    earlier: tuple[tuple[tuple[str, ...], str], ...] = ()  # since a capture or a man's move


def beyond(square: int, direction: tuple[int, int], steps: int) -> int | None:
    """The square so many steps away, if it is on the board."""
    row, column = PLACES[square - 1]
    return SQUARE_AT.get((row + steps * direction[0], column + steps * direction[1]))


def opponent(side: str) -> str:
    return "w" if side == "b" else "b"


def steps_from(board: list[str], square: int) -> Iterator[Path]:
    for direction in DIRECTIONS[board[square - 1]]:
        target = beyond(square, direction, 1)
        if target and board[target - 1] == EMPTY:
            yield square, target


def jumps_from(board: list[str], square: int) -> Iterator[Path]:
    """Every complete jump. A man stays a man until his move is over."""
    piece = board[square - 1]
    for direction in DIRECTIONS[piece]:
        over, target = beyond(square, direction, 1), beyond(square, direction, 2)
        if not over or not target:
            continue
        if board[over - 1].lower() == opponent(piece.lower()) and board[target - 1] == EMPTY:
            for rest in list(jumps_from(hop(board, square, target), target)) or [(target,)]:
                yield square, *rest


def hop(board: list[str], start: int, end: int) -> list[str]:
    """The board after one step or one leap."""
    after = list(board)
    after[start - 1], after[end - 1] = EMPTY, board[start - 1]
    (row, column), (end_row, end_column) = PLACES[start - 1], PLACES[end - 1]
    if abs(end_row - row) == 2:
        after[SQUARE_AT[(row + end_row) // 2, (column + end_column) // 2] - 1] = EMPTY
    return after


TRICKY = [
    "B:W14,15,22,23,K32:B1,K10",  # a jump in a circle
    "W:WK18,K27,9:BK6,K12,24",  # kings that can repeat, and men about to be crowned
    "B:WK29,K4:BK15,K10,K22",
]


class Checkers(Rules):
    name = "checkers"
    sides = ("black", "white")
    wins = Wins(faster_is_better=True)
    draw_plies = DRAW_PLIES
    checks = Checks(300, 100_000, [{}, *({"position": fen} for fen in TRICKY)], blunder=100)

    def start(self) -> State:
        return self.read("B:W21-32:B1-12")

    def read(self, text: str) -> State:
        fen = text.lower().rstrip(".")
        if not FEN.fullmatch(fen):
            raise InvalidPositionError(
                'Give a FEN such as "B:W21-32:B1-11,K12", with squares from 1 to 32.', "position"
            )
        mover, *lists = fen.split(":")
        board = [EMPTY] * len(SQUARES)
        for pieces in lists:
            side = pieces[0]
            for item in filter(None, pieces[1:].split(",")):
                first, _, last = item.lstrip("k").partition("-")
                for square in range(int(first), int(last or first) + 1):
                    board[square - 1] = side.upper() if item.startswith("k") else side
        return State(tuple(board), mover)

    def write(self, state: State) -> str:
        def pieces(side: str) -> str:
            return ",".join(
                f"K{square}" if piece.isupper() else str(square)
                for square, piece in zip(SQUARES, state.board, strict=True)
                if piece.lower() == side
            )

        return f"{state.mover.upper()}:W{pieces('w')}:B{pieces('b')}"

    def to_move(self, state: State) -> str:
        return "black" if state.mover == "b" else "white"

    def moves(self, state: State) -> list[str]:
        if self._has_won(state):
            return []
        board = list(state.board)
        own = [square for square in SQUARES if board[square - 1].lower() == state.mover]
        jumps = ["x".join(map(str, path)) for square in own for path in jumps_from(board, square)]
        steps = ["-".join(map(str, path)) for square in own for path in steps_from(board, square)]
        return jumps or steps

    def play(self, state: State, move: str) -> State:
        path = [int(square) for square in move.replace("x", "-").split("-")]
        board = list(state.board)
        piece = board[path[0] - 1]
        for start, end in pairwise(path):
            board = hop(board, start, end)
        if path[-1] in CROWNING_ROW[state.mover]:
            board[path[-1] - 1] = piece.upper()
        reversible = piece.isupper() and "x" not in move
        earlier = (*state.earlier, (state.board, state.mover)) if reversible else ()
        return State(tuple(board), opponent(state.mover), earlier)

    def utility(self, state: State, plies: int) -> int:
        """The side that cannot move has lost."""
        return WIN - plies if self._has_won(state) else plies - WIN

    def estimate(self, state: State) -> int:
        """Material: 100 for a man and 150 for a king."""
        for_black = sum(WORTH[piece] for piece in state.board)
        return for_black if state.mover == "b" else -for_black

    def reversible_plies(self, state: State) -> int:
        return len(state.earlier)

    def can_claim_draw(self, state: State) -> bool:
        repeats = state.earlier.count((state.board, state.mover))
        return repeats >= 2 or len(state.earlier) >= DRAW_PLIES

    def is_in_shipped_data(self, state: State) -> bool:
        return sum(piece != EMPTY for piece in state.board) <= SHIPPED_PIECES

    def scatter(self, mover: str, waiter: str, rng: Random) -> str:
        colors = rng.sample("BW", 2)
        squares = iter(rng.sample(SQUARES, len(mover + waiter)))
        sides = [
            color + ",".join(f"{piece.strip('M')}{next(squares)}" for piece in pieces)
            for color, pieces in zip(colors, (mover, waiter), strict=True)
        ]
        return ":".join([colors[0], *sides])

    def _has_won(self, state: State) -> bool:
        """Only a position that was set up gives the turn to the side with the last pieces."""
        return all(piece.lower() != opponent(state.mover) for piece in state.board)
