"""International draughts: long moves, which are found one jump at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove.protocol import Game, compiled

Move = tuple[int, int, int]  # from a square, to a square, and a bit for each square captured

EMPTY, MAN, KING = 0, 1, 3  # what a piece is worth to White: Black's are negative
SQUARES = range(1, 51)
PLACES = [(row, column) for row in range(10) for column in range(10) if (row + column) % 2]


def diagonal(square: int, down: int, right: int) -> list[int]:
    row, column = PLACES[square - 1]
    places = ((row + down * far, column + right * far) for far in range(1, 10))
    return [PLACES.index(place) + 1 for place in places if place in PLACES]


# From each square: the two diagonals along which White's men step, and then Black's two.
# There is no square 0, whose entry is never read.
DIAGONALS = [
    [diagonal(at, down, right) for down in (-1, 1) for right in (-1, 1)] for at in range(51)
]


class State(NamedTuple):
    pieces: NDArray[np.int8]  # by the squares' numbers
    player: int


def own_squares(state: State) -> list[int]:
    sign = -1 if state.player else 1
    return [square for square in SQUARES if state.pieces[square] * sign > 0]


def steps(state: State) -> Iterator[Move]:
    for origin in own_squares(state):
        is_king = abs(state.pieces[origin]) == KING
        for way in range(4):
            if is_king or way // 2 == state.player:
                for target in DIAGONALS[origin][way]:
                    if state.pieces[target] != EMPTY:
                        break
                    yield origin, target, 0
                    if not is_king:
                        break


def one_jump_more(pieces: NDArray[np.int8], move: Move) -> Iterator[Move]:
    """Captured pieces stay on the board until the move ends, and cannot be jumped again."""
    origin, at, taken = move
    for squares in DIAGONALS[at]:
        victim = 0
        for square in squares:
            if pieces[square] == EMPTY or square == origin:
                if victim:
                    yield origin, square, taken | 1 << victim
                if abs(pieces[origin]) == MAN:
                    break
            elif victim or pieces[square] * pieces[origin] > 0 or taken >> square & 1:
                break
            else:
                victim = square


def captures(state: State) -> list[Move]:
    """Those that take the most pieces. Paths with the same ends and victims are one move."""
    moves = [(square, square, 0) for square in own_squares(state)]
    while True:
        longer = []
        for move in moves:
            for jump in one_jump_more(state.pieces, move):
                if jump not in longer:
                    longer.append(jump)
        if not longer:
            return [move for move in moves if move[2]]
        moves = longer


@compiled
class Draughts(Game[State, Move]):
    """International draughts: on 10 × 10 squares, leave your opponent with no move.

    White is x, starts on 31 to 50, and moves first. Men step forwards, and capture forwards or
    backwards. Kings do both over any distance. A player must capture as many pieces as possible.
    A man whose move ends on the far row is crowned. A third repetition is a draw, as are 25 moves
    each in which only kings move and none captures.

    A position is a PDN FEN, with K before a king: "W:W31-50:B1-20". A move is "32-28" or "28x19".
    Where two captures have the same ends, the squares captured follow in rising order, as in
    "4x15x13x20x32". A win is worth 100, and an estimate counts 1 for a man and 3 for a king.
    """

    win_value = 100
    draw_plies = 50
    model = "draughts.model"

    def start(self) -> State:
        return self.read_position("W:W31-50:B1-20")

    def to_move(self, state: State) -> int:
        return state.player

    def moves(self, state: State) -> list[Move]:
        return captures(state) or list(steps(state))

    def play(self, state: State, move: Move) -> State:
        origin, target, taken = move
        pieces, piece = state.pieces.copy(), state.pieces[origin]
        if (piece == MAN and target <= 5) or (piece == -MAN and target >= 46):
            piece *= KING
        pieces[origin], pieces[target] = EMPTY, piece
        if taken:
            for square in SQUARES:
                if taken >> square & 1:
                    pieces[square] = EMPTY
        return State(pieces, 1 - state.player)

    def outcome(self, state: State) -> int | None:
        for _ in steps(state):
            return None
        if captures(state):
            return None
        return 100 if state.player else -100

    def estimate(self, state: State) -> int:
        return int(state.pieces.sum())

    def is_progress(self, state: State, move: Move) -> bool:
        return move[2] != 0 or abs(int(state.pieces[move[0]])) == MAN

    def write_move(self, state: State, move: Move) -> str:
        origin, target, taken = move
        if not taken:
            return f"{origin}-{target}"
        is_alone = sum(other[:2] == (origin, target) for other in captures(state)) == 1
        victims = [] if is_alone else [square for square in SQUARES if taken >> square & 1]
        return "x".join(map(str, [origin, target, *victims]))

    def write_position(self, state: State) -> str:
        names = [
            f"K{at}" if abs(piece) == KING else str(at) for at, piece in enumerate(state.pieces)
        ]
        white, black = (
            ",".join(names[at] for at in own_squares(state._replace(player=side)))
            for side in (0, 1)
        )
        return f"{'WB'[state.player]}:W{white}:B{black}"

    def read_position(self, text: str) -> State:
        tidy = re.sub(" ?([:,-]) ?", r"\1", " ".join(text.upper().split()))
        fen = re.fullmatch(r'(?:\[FEN *")?([WB]):([WB][^:]*):([WB][^:."]*)\.?(?:"\])?', tidy)
        if not fen or fen[2][0] == fen[3][0]:
            raise ValueError('Give the mover and each side\'s squares, as in "W:W31-50:B1,2,K9".')
        pieces = np.zeros(51, np.int8)
        for side in fen[2], fen[3]:
            sign, far_row = (1, range(1, 6)) if side[0] == "W" else (-1, range(46, 51))
            for entry in side[1:].replace(",", " ").split():
                run = re.fullmatch("(K?)([0-9]{1,2})(?:-([0-9]{1,2}))?", entry)
                if not run or not 1 <= int(run[2]) <= int(run[3] or run[2]) <= 50:
                    raise ValueError(f'"{entry[:20]}" is no square from 1 to 50, or range of them.')
                for square in range(int(run[2]), int(run[3] or run[2]) + 1):
                    if pieces[square] or (square in far_row and not run[1]):
                        raise ValueError(f"Square {square} is listed twice, or needs a K for king.")
                    pieces[square] = sign * (KING if run[1] else MAN)
        if not pieces.any() or max((pieces > 0).sum(), (pieces < 0).sum()) > 20:
            raise ValueError("The board needs a piece, and each side has at most twenty.")
        return State(pieces, "WB".index(fen[1]))

    def board(self, state: State) -> dict[str, object]:
        cells: dict[str, dict[str, object]] = {}
        for square, (row, column) in enumerate(PLACES, 1):
            cells[str(square)] = {"x": column, "y": row}
            if piece := state.pieces[square]:
                kind = "crowned" if abs(piece) == KING else "man"
                cells[str(square)] |= {"side": "x" if piece > 0 else "o", "piece": kind}
        sides = {"x": "White", "o": "Black"}
        note = "The longest capture is compulsory." if captures(state) else ""
        return {"look": "chequered", "sides": sides, "cells": cells, "note": note}
