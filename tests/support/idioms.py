"""Games that are written as people write Python. Between them they use all that must compile."""
# ruff: noqa: UP028, RET503

import enum
import functools
import itertools
import math
import types
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

import bestmove

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Tuples(bestmove.Game):
    """Tic-tac-toe on a tuple, with generator expressions."""

    win_value = 1

    def start(self):
        return (0,) * 9, 0

    def to_move(self, state):
        return state[1]

    def free(self, state):
        return [cell for cell, mark in enumerate(state[0]) if mark == 0]

    def moves(self, state):
        return (cell for cell in self.free(state))

    def play(self, state, move):
        board, player = state
        return (*board[:move], player + 1, *board[move + 1 :]), 1 - player

    def outcome(self, state):
        board, _ = state
        for mark, value in ((1, 1), (2, -1)):
            if any(all(board[cell] == mark for cell in line) for line in LINES):
                return value
        return None if board.count(0) else 0

    def estimate(self, state):
        return sum(0.1 if state[0][cell] == 1 else -0.03 for cell in (0, 2, 4, 6, 8))


class Side(enum.IntEnum):
    FIRST = 0
    SECOND = 1


class Grid(NamedTuple):
    board: np.ndarray
    player: int = Side.FIRST
    passed: bool = False

    @property
    def mark(self):
        return 1 if self.player == Side.FIRST else -1

    def count_of(self, mark):
        return (self.board == mark).sum()


@dataclass
class Size:
    rows: int
    columns: int


DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=2) if step != (0, 0)]
PASS = (-1, -1)


def is_inside(size, row, column):
    return 0 <= row < size.rows and column in range(size.columns)


class Turns(bestmove.Game):
    def to_move(self, state):
        return state.player

    def estimate(self, state):
        return state.count_of(1) - state.count_of(-1)


class Reversi(Turns):
    """On an array, with objects, inheritance, a margin and passes."""

    def __init__(self, rows=4, columns=4):
        self.size = Size(rows, columns)
        self.weights = np.arange(rows * columns).reshape(rows, columns) % 3

    @property
    def cells(self):
        return [(r, c) for r in range(self.size.rows) for c in range(self.size.columns)]

    def start(self):
        board = np.zeros((self.size.rows, self.size.columns), np.int8)
        board[1:3, 1:3] = [[-1, 1], [1, -1]]
        return Grid(board, 0)

    def flips(self, state, row, column):
        for down, right in DIRECTIONS:
            run, r, c = [], row + down, column + right
            while is_inside(self.size, r, c) and state.board[r, c] == -state.mark:
                run.append((r, c))
                r, c = r + down, c + right
            if is_inside(self.size, r, c) and state.board[r, c] == state.mark:
                for cell in run:
                    yield cell

    def placings(self, state):
        empty = [(r, c) for r, c in self.cells if state.board[r, c] == 0]
        return [(r, c) for r, c in empty if len(list(self.flips(state, r, c))) > 0]

    def moves(self, state):
        if self.outcome(state) is not None:
            return []
        return sorted(self.placings(state), key=lambda cell: -self.weights[cell]) or [PASS]

    def play(self, state, move):
        if move == PASS:
            return state._replace(player=1 - state.player, passed=True)
        board = state.board.copy()
        for cell in self.flips(state, *move):
            board[cell] = state.mark
        board[move] = state.mark
        return Grid(board, player=int(Side.SECOND if state.player == 0 else Side.FIRST))

    def outcome(self, state):
        if state.passed and not self.placings(state):
            return Turns.estimate(self, state)
        return None

    def key(self, state):
        return state.board.tobytes(), state.passed


def chase(board_size):
    """A class that is made at run time, with a ragged dict, recursion and draws by repetition."""
    roads = {a: [b for b in range(board_size) if abs(a - b) in (1, 3)] for a in range(board_size)}

    @functools.cache
    def distance(start, goal, left):
        if start == goal or left == 0:
            return 0
        return 1 + min([distance(step, goal, left - 1) for step in roads[start]])

    class Chase(bestmove.Game):
        win_value = 10
        draw_plies = 8

        def start(self):
            return np.array([0, board_size - 1, 0], dtype=np.uint8)

        @staticmethod
        def to_move(state):
            return int(state[2])

        def moves(self, state):
            for step in reversed(roads[int(state[state[2]])]):
                yield step
            yield -1

        def play(self, state, move):
            places = state.tolist()
            if move >= 0:
                places[state[2]] = move
            return np.array([*places[:2], 1 - places[2]], dtype=np.uint8)

        def is_progress(self, state, move):
            return False

        def outcome(self, state):
            if state[0] == state[1]:
                return self.win_value if state[2] else -self.win_value

        def estimate(self, state, scale=2):
            return math.sqrt(distance(int(state[0]), int(state[1]), 2)) / scale

    return Chase


class Bits(bestmove.Game):
    """One number for a state, with a set and a dict that the rules make."""

    def start(self):
        return 0b1111111 << 1

    def to_move(self, state):
        return state & 1

    def moves(self, state):
        found = set()
        for width, at in itertools.product((1, 2), range(1, state.bit_length())):
            taken = 2**width - 1 << at
            if state & taken == taken:
                found.add(taken)
        return sorted(found, reverse=True)

    def play(self, state, move):
        return state ^ move ^ 1

    def outcome(self, state):
        return None if state > 1 else [-1.5, 2][state]

    def estimate(self, state):
        seen = {}
        for at in range(8):
            seen[at % 3] = state >> at & 1
        return (state.bit_count() - max(seen.values(), default=0)) / 8


class Colour(enum.IntEnum):
    RED = 0
    BLUE = 1

    @property
    def other(self):
        return Colour(1 - self)


class Drop(NamedTuple):
    column: int
    mark: int

    def score(self):
        return self.column / 64


class Rack(NamedTuple):
    """Its members have the names of an array's, and of a Drop's."""

    cells: np.ndarray
    colour: Colour

    @property
    def mark(self):
        return self.colour.value + 1

    @property
    def size(self):
        return self.cells.size - len({int(mark) for mark in self.cells.flat})

    def copy(self):
        return Rack(self.cells.copy(), self.colour)

    def score(self, *, unit=64):
        return self.size / unit


class Drawn(bestmove.Game):
    def outcome(self, state):
        return None if 0 in state.cells[0] else 0


class Gravity(Drawn):
    """Three in a row, with None as an answer, settings by name, and NumPy along axes."""

    win_value = 1
    settings = types.SimpleNamespace(by_name={"side": 3, "players": ["red", "blue"]})

    def start(self):
        return Rack(np.zeros((3, 3), int), Colour.RED)

    def to_move(self, state):
        return (1, 0)[state.colour is Colour.RED] % len(self.settings.by_name["players"])

    def landing(self, cells, column, rows=(2, 1, 0)):
        return next(((row, column) for row in rows if not cells[row, column]), None)

    def moves(self, state):
        drops, columns = [], range(type(self).settings.by_name["side"])
        for column in filter(lambda column: self.landing(state.cells, column), columns):
            drops += [Drop(column, state.mark)]
        return drops

    def play(self, state, move):
        cells = state.copy().cells
        if (cell := self.landing(cells, move.column)) is not None:
            cells.flat[3 * cell[0] + cell[1]] = move.mark
        return Rack(cells, state.colour.other)

    def winner(self, cells):
        for colour in Colour:
            own = np.array(cells).astype(int)
            own[own != colour + 1] = 0
            own //= colour + 1
            if own.all(axis=1).any() or own.trace() == 3 or own.ravel()[[2, 4, 6]].all():
                return colour
        return None

    def outcome(self, state):
        winner = self.winner(state.cells)
        if winner in (Colour.RED, Colour.BLUE):
            return 1 if winner == Colour.RED else -1
        return super().outcome(state)

    def estimate(self, state):
        def weigh(count, unit=1, parts=8):
            return count * unit / parts

        bits = bin(state.size).count("1") + (self.winner(state.cells) != Colour.BLUE)
        return (
            state.score()
            - Drop(bits, 0).score()
            + weigh(not self.landing(state.cells, 0), 2) / weigh(8, parts=4)
        )


GAMES = [Tuples, Reversi, chase(8), Bits, Gravity]


@functools.cache
def compiled(kind):
    """A compiled subclass, which leaves the class as it was."""
    return bestmove.compiled(type(kind.__name__, (kind,), {"__doc__": kind.__doc__}))


FastReversi, FastChase = compiled(Reversi), compiled(GAMES[2])
