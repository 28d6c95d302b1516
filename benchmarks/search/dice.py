"""EinStein würfelt nicht! through the adapter, beside OpenSpiel's own expectiminimax."""

import math
import time
from collections.abc import Iterator
from random import Random
from typing import Any

import bestmove
from benchmarks.report import Row
from bestmove.adapters import OpenSpielGame

try:
    import pyspiel
    from open_spiel.python.algorithms.minimax import expectiminimax
except ImportError:
    raise SystemExit("This benchmark needs OpenSpiel: pip install open_spiel") from None

POSITIONS = 100
DEPTH = 4
MOST_MOVES = 16


def distance_lead(state: Any) -> float:
    """EinStein: how many steps nearer to its goal player 0's nearest cube is, in fifths."""
    nearest = {"b": 4, "w": 4}
    for y, row in enumerate(str(state).split()):
        for x, cube in enumerate(row.strip("|").split("||")):
            if (colour := cube[0]) in nearest:
                steps = max(x, y) if colour == "w" else 4 - min(x, y)
                nearest[colour] = min(nearest[colour], steps)
    return (nearest["w"] - nearest["b"]) / 5


def positions(game: Any, count: int, most_moves: int) -> Iterator[Any]:
    """After random moves and rolls, with a player to move."""
    rng = Random(1)
    while count:
        state, moves = game.new_initial_state(), rng.randint(0, most_moves)
        while not state.is_terminal() and (moves or state.is_chance_node()):
            moves -= not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
        if not state.is_terminal():
            count -= 1
            yield state


def leaves_below(state: Any, depth: int) -> int:
    """Those that expectiminimax evaluates."""
    if state.is_terminal():
        return 1
    left = depth - (not state.is_chance_node())
    actions = state.legal_actions()
    return sum(leaves_below(state.child(a), left) for a in actions) if left else len(actions)


def run(scale: float) -> Iterator[Row]:
    game = pyspiel.load_game("einstein_wurfelt_nicht")
    adapter, count = OpenSpielGame(game, distance_lead), max(1, round(POSITIONS * scale))
    our_seconds = their_seconds = 0.0
    our_leaves = their_leaves = equal = 0
    for state in positions(game, count, MOST_MOVES):
        started = time.process_time()
        answer = bestmove.search(adapter, state, algorithm="full_width", depth=DEPTH)
        between = time.process_time()
        value, _ = expectiminimax(state, DEPTH, distance_lead, 0)
        our_seconds += between - started
        their_seconds += time.process_time() - between
        equal += math.isclose(value, answer.value * (-1) ** (answer.to_move == "o"), abs_tol=1e-9)
        our_leaves += answer.comparisons.with_pruning
        their_leaves += leaves_below(state, DEPTH)
    yield Row(
        f"EinStein at full width to depth {DEPTH}",
        f"{our_leaves:,} leaves, {our_seconds:.1f} s",
        f"OpenSpiel's expectiminimax {their_leaves:,} leaves, {their_seconds:.1f} s",
        f"{our_leaves / their_leaves:.1%} of the leaves; {equal} of {count} values equal",
        "equal values, with a third of the leaves",
        equal == count and 3 * our_leaves <= their_leaves,
    )
