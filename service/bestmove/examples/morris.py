"""Nine men's morris: a board that is a graph, and a game that can go round in circles."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bestmove.examples.rows import EMPTY, Cells, read_rows, write_rows
from bestmove.protocol import Game, compiled

Move = tuple[int, int, int]  # from a point or NOWHERE, to a point, and the man taken or NOWHERE
NOWHERE = -1

ROWS = "a7 d7 g7/b6 d6 f6/c5 d5 e5/a4 b4 c4 e4 f4 g4/c3 d3 e3/b2 d2 f2/a1 d1 g1"
WIDTHS = [len(row.split()) for row in ROWS.split("/")]
NAMES = ROWS.replace("/", " ").split()
POINTS = list(range(24))
# In reading order, and again in the order of columns, each three points make a mill.
MILLS = np.reshape([POINTS, np.argsort(NAMES)], (16, 3)).tolist()
LINES = [line for mill in MILLS for line in pairwise(mill)]
NEIGHBOURS = [sorted(a + b - point for a, b in LINES if point in (a, b)) for point in POINTS]
PARTNERS = [[tuple(set(mill) - {point}) for mill in MILLS if point in mill] for point in POINTS]


class State(NamedTuple):
    cells: Cells
    hands: Cells  # each player's men that are still to be placed
    men: Cells  # each player's men, on the board and in hand
    player: int


def in_mill(cells: Cells, point: int, man: int, vacated: int) -> bool:
    return any(
        cells[a] == man and cells[b] == man and vacated not in (a, b) for a, b in PARTNERS[point]
    )


def steps(state: State) -> Iterator[tuple[int, int]]:
    """From where and to where the mover's men can go."""
    cells, player = state.cells, state.player
    if state.hands[player]:
        for target in range(24):
            if cells[target] == EMPTY:
                yield NOWHERE, target
        return
    for origin in range(24):
        if cells[origin] == player + 1:
            for target in POINTS if state.men[player] == 3 else NEIGHBOURS[origin]:
                if cells[target] == EMPTY:
                    yield origin, target


def victims(cells: Cells, man: int) -> list[int]:
    men = [point for point in range(24) if cells[point] == man]
    return [point for point in men if not in_mill(cells, point, man, NOWHERE)] or men or [NOWHERE]


@compiled
class Morris(Game[State, Move]):
    """Nine men's morris: make lines of three, called mills, to take your opponent's men.

    The players place their nine men in turn, and then slide one along a line to the next point.
    A player who is down to three men may fly to any empty point. Closing a mill, or two at once,
    takes one man, which may come from a mill only if all are in mills. A player with two men or no
    move has lost. A third repetition is a draw, as are fifty moves each that place and take none.

    A position is the rows from the top, the mover, and x's and o's men in hand:
    ".../.../.../....../.../.../... x 9 9". A move is "d2" or "d2-d3", with "a1" at the bottom left,
    and then any man taken: "d2-d3xg7". A win is worth 100, and an estimate is the lead in men.
    """

    win_value = 100
    draw_plies = 100
    model = "morris.model"

    def start(self) -> State:
        return State(np.zeros(24, np.int8), np.full(2, 9, np.int8), np.full(2, 9, np.int8), 0)

    def to_move(self, state: State) -> int:
        return state.player

    def moves(self, state: State) -> Iterator[Move]:
        for origin, target in steps(state):
            if in_mill(state.cells, target, state.player + 1, origin):
                for taken in victims(state.cells, 2 - state.player):
                    yield origin, target, taken
            else:
                yield origin, target, NOWHERE

    def play(self, state: State, move: Move) -> State:
        (origin, target, taken), player = move, state.player
        cells, hands, men = state.cells.copy(), state.hands.copy(), state.men.copy()
        cells[target] = player + 1
        if origin == NOWHERE:
            hands[player] -= 1
        else:
            cells[origin] = EMPTY
        if taken != NOWHERE:
            cells[taken] = EMPTY
            men[1 - player] -= 1
        return State(cells, hands, men, 1 - player)

    def outcome(self, state: State) -> int | None:
        if state.men[state.player] >= 3:
            for _ in steps(state):
                return None
        return 100 if state.player else -100

    def estimate(self, state: State) -> int:
        return int(state.men[0] - state.men[1])

    def is_progress(self, state: State, move: Move) -> bool:
        return move[0] == NOWHERE or move[2] != NOWHERE

    def write_move(self, state: State, move: Move) -> str:
        origin, target, taken = move
        step = NAMES[target] if origin == NOWHERE else f"{NAMES[origin]}-{NAMES[target]}"
        return step if taken == NOWHERE else f"{step}x{NAMES[taken]}"

    def write_position(self, state: State) -> str:
        rows = write_rows(state.cells, WIDTHS)
        return f"{rows} {'xo'[state.player]} {state.hands[0]} {state.hands[1]}"

    def read_position(self, text: str) -> State:
        start = self.write_position(self.start())
        advice = f"Give the rows, the mover, and x's and o's men in hand: \"{start}\"."
        cells, player, in_hand = read_rows(text, WIDTHS, advice, " ([0-9]) ([0-9])")
        hands = np.array(in_hand, np.int8)
        men = hands + np.bincount(cells, minlength=3)[1:].astype(np.int8)
        if men.max() > 9 or men[1 - player] < 3:
            raise ValueError("Each side has at most nine men, and only the mover fewer than three.")
        return State(cells, hands, men, player)

    def board(self, state: State) -> dict[str, object]:
        cells = {
            name: {"x": "abcdefg".index(name[0]), "y": 7 - int(name[1]), "side": (None, *"xo")[man]}
            for name, man in zip(NAMES, state.cells, strict=True)
        }
        lines = [[NAMES[a], NAMES[b]] for a, b in LINES]
        sides = {"x": "White", "o": "Black"}
        note = "Men to place: White {}, Black {}.".format(*state.hands) if any(state.hands) else ""
        return {"look": "lines", "sides": sides, "cells": cells, "lines": lines, "note": note}
