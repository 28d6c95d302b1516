"""OpenSpiel's games through the adapter, beside OpenSpiel's own alpha-beta, to a fixed depth."""

import time
import zlib
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import bestmove
from benchmarks.report import Row
from bestmove.adapters import OpenSpielGame

try:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search
except ImportError:
    raise SystemExit("This benchmark needs OpenSpiel: pip install open_spiel") from None

# Mancala and dots and boxes have extra turns.
DEPTHS = {
    "breakthrough": 4,
    "clobber": 5,
    "dots_and_boxes(num_rows=3,num_cols=3)": 5,
    "hex(board_size=5)": 5,
    "mancala": 9,
    "oware": 8,
}
POSITIONS = 10

Estimate = Callable[[Any], float]


def noise(state: Any) -> float:
    """Unrelated from ply to ply, so that neither search learns a good order of moves from it."""
    return zlib.crc32(str(state).encode()) / 2**31 - 1


def nothing(state: Any) -> float:
    """Every order of moves is then the best, and deepening is pure cost."""
    return 0


def positions(game: Any, count: int) -> Iterator[Any]:
    rng = Random(1)
    for _ in range(count):
        state = game.new_initial_state()
        for _ in range(rng.randint(2, 8)):
            state.apply_action(rng.choice(state.legal_actions()))
        yield state


def compare(name: str, depth: int, estimate: Estimate, count: int) -> Row:
    game = pyspiel.load_game(name)
    ours = theirs = 0.0
    equal = 0
    for state in positions(game, count):
        started = time.process_time()
        answer = bestmove.search(OpenSpielGame(game, estimate), state, depth=depth)
        between = time.process_time()
        value, _ = alpha_beta_search(game, state, estimate, depth, maximizing_player_id=0)
        ours, theirs = ours + between - started, theirs + time.process_time() - between
        equal += value == (answer.value if answer.to_move == "x" else -answer.value)
    return Row(
        f"{name.partition('(')[0]} to depth {depth}, estimating by {estimate.__name__}",
        f"{ours:.2f} s",
        f"OpenSpiel {theirs:.2f} s",
        f"{theirs / ours:.1f}× as fast; {equal} of {count} values equal",
        "equal values, in less time",
        equal == count and ours < theirs,
    )


def run(scale: float) -> Iterator[Row]:
    for name, depth in DEPTHS.items():
        for estimate in (noise, nothing):
            yield compare(name, depth, estimate, max(1, round(POSITIONS * scale)))
