"""The board to draw. Its cells are named by x's numbers, and labelled with the mover's.

13 14 15 16 17 18  x bar  19 20 21 22 23 24  o off
12 11 10  9  8  7  o bar   6  5  4  3  2  1  x off
"""

from bestmove.examples.backgammon import rules
from bestmove.examples.backgammon.rules import BAR, State
from bestmove.examples.backgammon.turns import write_play

ROWS = [
    [*range(13, 19), "x bar", *range(19, 25), "o off"],
    [*range(12, 6, -1), "o bar", *range(6, 0, -1), "x off"],
]
CELLS = [
    ["x off", *map(str, range(1, BAR)), "x bar"],
    ["o off", *map(str, range(BAR - 1, 0, -1)), "o bar"],
]
"""For each player, the cell of each of its points."""


def board(state: State) -> dict[str, object]:
    """A play touches the cell that each step leaves, and then the one that it reaches."""
    cells: dict[str, dict[str, object]] = {
        str(name): {"x": x, "y": y, "count": 0}
        for y, row in enumerate(ROWS)
        for x, name in enumerate(row)
    }
    for point, name in enumerate(CELLS[state.player][1:BAR], 1):
        cells[name]["label"] = str(point)
    x, o = (state.theirs, state.mine) if state.player else (state.mine, state.theirs)
    for player, men in enumerate((x, o)):
        for name, count in zip(CELLS[player], men.tolist(), strict=True):
            if count:
                cells[name] |= {"side": "xo"[player], "count": count}
    moves: dict[str, list[str]] = {str(roll): [] for roll in rules.ROLLS}
    for play in rules.plays(state) if state.roll in rules.ROLLS else ():
        touched = [CELLS[state.player][point] for step in rules.steps(play) for point in step]
        moves[write_play(state, play)] = touched
    return {
        "look": "triangles",
        "sides": {"x": "White", "o": "Black"},
        "cells": cells,
        "moves": moves,
        "dice": divmod(state.roll, 10) if state.roll in rules.ROLLS else [],
        "note": f"Pips {rules.pips(x)} to {rules.pips(o)}.",
    }
