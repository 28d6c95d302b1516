"""What a newcomer gets wrong is named with its method, and with what to write instead."""

import importlib
import textwrap

import pytest

import bestmove

GAME = """\
import copy, heapq, random
from collections import deque
from typing import NamedTuple
import numpy as np
import bestmove

TABLE, NAMES, COUNT = [1, 2, 3], ["a", "b"], 0

class State(NamedTuple):
    board: np.ndarray
    turn: int

class Thing:
    pass

def deep(n):
    return n if n < 0 else 1 + deep(n + 1)

class Base(bestmove.Game):
    win_value = 1
    def start(self): return State(np.zeros(3, np.int8), 0)
    def to_move(self, state): return state.turn % 2
    def moves(self, state): return [0, 1, 2]
    def play(self, state, move): return State(state.board.copy(), state.turn + 1)
    def outcome(self, state): return 0 if state.turn % 1000 == 6 else None
    def read_position(self, text): return State(np.zeros(3, np.int8), int(text))

@bestmove.compiled
class Mine(Base):
"""
FIRST_LINE = GAME.count("\n") + 1


@pytest.fixture
def game_with(tmp_path, monkeypatch):
    """Makes the game, with methods of its own."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(methods):
        (tmp_path / "mine.py").write_text(GAME + textwrap.indent(methods.strip(), "    "))
        return importlib.reload(importlib.import_module("mine")).Mine()

    yield make
    importlib.sys.modules.pop("mine", None)


def refusal(game, position=None, **fields):
    with pytest.raises(bestmove.InvalidRequestError) as caught:
        bestmove.search(game, position, **{"depth": 3} | fields)
    assert caught.value.field == "game"
    assert "numba" not in caught.value.detail.lower()
    return caught.value.detail


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("print(state)", "cannot print"),
        ("self.last = state", "may not set attributes"),
        ("global COUNT; COUNT = 1", "may not change a global"),
        ("import math", "Import at the top"),
        ("random.random()", "would make the rules vary"),
        ("np.random.randint(2)", "would make the rules vary"),
        ("copy.deepcopy(state)", "`deepcopy` is not available"),
        ("deque([1]).popleft()", "`deque` is not available"),
        ("len(bin(state.turn))", "Use `bit_count()`"),
        ("state.turn > 99 and deep(1, 2)", "does not fit deep(): too many"),
        ("np.eye(2)[np.eye(2) > 0]", "array.ravel()[mask.ravel()]"),
        ("Thing()", "cannot make a Thing"),
        ("NAMES[state.turn % 2].upper()", "must hold numbers"),
        ("x = 1 if state.turn else [1]; len([x])", "Keep to one type"),
        ("state.board.conjugate().partition(1)", "has no `partition`"),
        ("np.pad(state.board, 1)", "`pad` is not available"),
        ("len([])", "Write `[0] * 0`"),
        ("state[state.turn % 2]", "Only a constant can index"),
        ("first, *rest = TABLE", "starred target"),
        ("state.turn & 0xFFFF_FFFF_FFFF_FFFF_F", "must fit 64 bits"),
        ("state.turn > 99 and self.size", "There is no `size`"),
        ("state.turn > 99 and heigth", "There is no `heigth`"),
        ("with np.errstate(all='ignore'): pass", "no `try` or `with`"),
    ],
)
def test_code_that_cannot_be_compiled(game_with, line, advice):
    detail = refusal(game_with(f"def estimate(self, state):\n    {line}\n    return 0"))
    assert detail.startswith(
        f"Mine.estimate() cannot be compiled, at line {FIRST_LINE + 1} of mine.py"
    )
    assert f"`{line}`" in detail
    assert advice in detail


def test_a_fault_in_a_helper_is_placed_in_the_helper(game_with):
    game = game_with("""
def moves(self, state):
    return [move for move in self.steps()]
def steps(self):
    yield from TABLE
""")
    detail = refusal(game)
    assert detail.startswith(f"Mine.steps() cannot be compiled, at line {FIRST_LINE + 3} ")
    assert "for item in items: yield item" in detail


@pytest.mark.parametrize(
    ("method", "says"),
    [
        ("def start(self): return [0, 0]", "Use a tuple or a NumPy array"),
        ("def start(self): return State('...', 0)", "state.board is '...'"),
        ("def start(self): return State(np.zeros(3), 0)", "dtype of whole numbers"),
        ("def start(self): return State(None, 0)", "such as -1, for none"),
        ("def start(self): return Thing()", "NamedTuple"),
        ("def start(self): return State(np.zeros(9999, int), 0)", "may take 1 to 16,384"),
        ("def moves(self, state): return ['a1']", "name them in write_move"),
        ("def moves(self, state): return [(0, 1), (0, 1, 2)]", "a tuple of 2"),
        ("def moves(self, state): return [(2**40,) * 3]", "does not fit 16 bytes"),
        ("def moves(self, state): return []", "make passing a move"),
        ("def moves(self, state): return {16, 8, 0, 24}", "not do the same compiled"),
        ("def play(self, state, move): return State(np.zeros(4, int), 1)", "shape (3,)"),
        ("def play(self, state, move): return State(state.board + 0.5, 1)", "of whole numbers"),
        ("def play(self, state, move): pass", "returned None"),
        ("def play(self, state, move): state.board[0] += 1; return state[0], 1", "changed"),
    ],
)
def test_states_and_moves_that_a_record_cannot_hold(game_with, method, says):
    detail = refusal(game_with(method))
    assert detail.startswith(f"Mine.{method[4 : method.index('(')]}()")
    assert says in detail


LATE_FAULTS = {
    1: ("board[move + 2]", IndexError, "out of bounds"),
    2: ("TABLE[move + 2]", IndexError, "out of range"),
    3: ("1 // move", ZeroDivisionError, "zero"),
    4: ("assert move < 2, f'bad move {move}'", AssertionError, "bad move 2"),
    5: ("turn = len(never)", UnboundLocalError, "never"),
    6: ("{1: 2}[move]", KeyError, "0"),
    7: ("board[0] = turn", bestmove.Error, "does not fit int8, at line"),
    8: ("board = np.array([turn, 0, 0], np.int8)", bestmove.Error, "does not fit int8"),
    9: ("turn *= 2**62", bestmove.Error, "does not fit 64 bits"),
    10: ("turn = 1 << turn", bestmove.Error, "does not fit 64 bits"),
    11: ("turn = turn**9", bestmove.Error, "does not fit 64 bits"),
    12: ("state.board[0] = 1", bestmove.Error, "that it did not make"),
    13: ("TABLE.append(1)", bestmove.Error, "that it did not make"),
    14: ("turn = deep(0)", bestmove.Error, "recursed too deeply"),
    15: ("turn = len([0] * 10**9)", bestmove.Error, "over 256 MB"),
    16: ("board = board[:2]", bestmove.Error, "another shape for state.board"),
    17: ("board.flat[-turn]", IndexError, "out of bounds"),
    18: ("state.board.flat[0] = 1", bestmove.Error, "that it did not make"),
    19: ("np.negative(board, state.board)", bestmove.Error, "that it did not make"),
    20: ("pass", bestmove.Error, r"moves\(\) gave over 10,000 moves"),
    21: ("pass", bestmove.Error, "make passing a move"),
    22: ("pass", bestmove.Error, "must be 0 or 1"),
    23: ("pass", bestmove.Error, "within the value of a win"),
    24: ("board.fill(turn)", bestmove.Error, "does not fit int8"),
    25: ("board = np.full(3, turn, np.int8)", bestmove.Error, "does not fit int8"),
    26: ("turn = int(turn * 1e30)", bestmove.Error, "does not fit int64"),
    27: ("turn = pow(turn, 9)", bestmove.Error, "does not fit 64 bits"),
    28: ("turn = -(-1 << 63 - move)", bestmove.Error, "does not fit 64 bits"),
}


def test_a_fault_that_only_a_search_meets_is_an_error(game_with):
    """Random games from the start never reach these thousands."""
    lines = "".join(f"\n    if case == {n}: {line}" for n, (line, *_) in LATE_FAULTS.items())
    game = game_with(f"""
def to_move(self, state): return 2 if state.turn == 22001 else state.turn % 2
def moves(self, state): return range(20000 if state.turn == 20001 else 3 * (state.turn != 21001))
def estimate(self, state): return 5 * (23000 < state.turn < 24000)
def play(self, state, move):
    board, turn = state.board.copy(), state.turn
    case = turn // 1000 * (turn % 1000 == 1)
    if turn < 0: never = [1]{lines}
    return State(board, turn + 1)
""")
    for case, (_, kind, says) in LATE_FAULTS.items():
        for threads in (1, 2):
            with pytest.raises(kind, match=says):
                bestmove.search(game, f"{case}000", depth=3, threads=threads)
    assert bestmove.search(game, solve=True).outcome == "draw"


def test_the_decorator_goes_on_a_game_s_class():
    with pytest.raises(bestmove.InvalidRequestError, match="subclass of bestmove"):
        bestmove.compiled(lambda state: state)
