"""Connect Four: a fixed depth beside the general libraries, and short solves beside BitBully."""

import functools
import statistics
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import bestmove
from benchmarks.report import Row, ratio_row, timed
from benchmarks.search.connect4_solving import beside_bitbully

OPENINGS = ["", "4", "44", "43", "4453", "3526"]
OUR_RUNS = 9
# The lines of four through each cell: the plain estimate's weights, a row at a time.
FOURS = np.array([[3, 4, 5, 7, 5, 4, 3], [4, 6, 8, 10, 8, 6, 4], [5, 8, 11, 13, 11, 8, 5]])
WEIGHTS = np.concatenate([FOURS, FOURS[::-1]])


def run(scale: float) -> Iterator[Row]:
    depth = 8 if scale >= 1 else 4
    ours = sum(_ours(moves, depth) for moves in OPENINGS)
    work = f"Connect Four to depth {depth}, {len(OPENINGS)} openings"
    peers: dict[str, Callable[[str, int], float]] = {
        "OpenSpiel, with our plain estimate": _open_spiel,
        "OpenSpiel, with no estimate": functools.partial(_open_spiel, estimates=False),
        "easyAI, its own game with no estimate": _easy_ai,
    }
    for peer, seconds in peers.items():
        yield ratio_row(work, ours, peer, sum(seconds(moves, depth) for moves in OPENINGS), 300)
    yield beside_bitbully("begin-easy", round(1000 * scale), target=1)


def _ours(moves: str, depth: int) -> float:
    search = functools.partial(bestmove.search, "connect4", moves=moves, depth=depth)
    return statistics.median(timed(search)[1] for _ in range(OUR_RUNS))


def _open_spiel(moves: str, depth: int, estimates: bool = True) -> float:
    """With no estimate nearly all leaves tie, so alpha-beta searches little but picks blindly."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game("connect_four")
    state = game.new_initial_state()
    for column in moves:
        state.apply_action(int(column) - 1)
    mover = state.current_player()
    signs = np.array([1 - 2 * mover, 2 * mover - 1, 0])  # for the planes of X, O and empty cells
    weights = np.outer(signs, WEIGHTS).ravel() / 1000

    def estimate(leaf: Any) -> float:
        return float(weights @ leaf.observation_tensor(0)) if estimates else 0.0

    return timed(lambda: alpha_beta_search(game, state, estimate, depth, mover))[1]


def _easy_ai(moves: str, depth: int) -> float:
    from easyAI import AI_Player, Negamax
    from easyAI.games import ConnectFour

    negamax = Negamax(depth)
    game = ConnectFour([AI_Player(negamax), AI_Player(negamax)])
    for column in moves:
        game.play_move(int(column) - 1)
    return timed(lambda: negamax(game))[1]
