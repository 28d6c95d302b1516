"""Fits each game's curve from value to win chance, on the engine's games against itself.

    python -m training.win_chance [GAME...]

Run it whenever an evaluation changes. Half of the games are fitted. The other half check the
curve, and the command fails if it is off by more than TOLERANCE in any tenth of its range.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize

import bestmove
from bestmove.games.win_chance import Curve

CURVES = Path(__file__).resolve().parents[1] / "service/bestmove/games/win_chance.json"
TOLERANCE = 0.05
KNOTS = [0.3, 0.5, 0.65, 0.8, 0.9, 0.97]
"""The quantiles of the leads at which a curve may bend."""
LEAST_RISE = 1
"""No part of a curve is flatter than a line that gains these log-odds by its last knot."""
LONGEST_GAME = 400
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Plan(NamedTuple):
    games: int
    most_random_plies: int
    lookup: bool = False
    """Without its tables, checkers would be fitted mostly to long endings that users see proven."""


PLANS = {
    "chess": Plan(2000, 8),
    "checkers": Plan(4000, 8, lookup=True),
    "othello": Plan(10000, 12),
    "connect4": Plan(12000, 12),
    "mnk": Plan(4000, 8),
    "tictactoe": Plan(4000, 4),
}


class Samples(NamedTuple):
    """Estimates, and the points that their movers went on to score."""

    values: NDArray[np.float64]
    points: NDArray[np.float64]


def random_opening(game: str, seed: int) -> tuple[str, ...]:
    """Each move is one of the best few at a glance, so that games are both level and lopsided."""
    rng = random.Random(seed)
    moves: list[str] = []
    for _ in range(rng.randint(2, PLANS[game].most_random_plies)):
        if listed := bestmove.search(game, moves=moves, depth=1, multipv=12).moves:
            moves.append(rng.choice(listed).move)
    return tuple(moves)


def self_play(game: str, nodes: int, opening: tuple[str, ...]) -> list[tuple[float, float]]:
    """Each estimate in one game, with its mover's points. The game ends once it is proven."""
    moves = list(opening)
    # Tic-tac-toe is always solved unless its depth is limited.
    depth = random.Random(str(opening)).randint(1, 3) if game == "tictactoe" else None
    estimates, last_mover, points = [], "", 0.5
    while len(moves) < LONGEST_GAME:
        answer = bestmove.search(
            game,
            moves=moves,
            depth=depth,
            nodes=nodes,
            lookup=PLANS[game].lookup,
            include=["after"],
        )
        if answer.outcome is not None:
            last_mover, points = answer.to_move, POINTS[answer.outcome]
            break
        estimates.append((answer.value, answer.to_move))
        if answer.after is None or answer.after.can_claim_draw:
            break
        moves.append(answer.pv[0])
    return [(value, points if mover == last_mover else 1 - points) for value, mover in estimates]


def samples_of(games: list[list[tuple[float, float]]]) -> Samples:
    return Samples(*np.array([sample for game in games for sample in game], dtype=float).T)


def fit(samples: Samples) -> Curve:
    """The curve with the least cross-entropy. A single logistic one misses where draws gather."""
    sizes = np.abs(samples.values)
    knots = np.unique(rounded([0, *np.quantile(sizes[sizes > 0], KNOTS)]))
    widths = np.diff(knots)
    # How far along each segment a value has come. The last segment has no end.
    along = np.clip((sizes[:, None] - knots[:-1]) / widths, 0, [*np.ones(len(widths) - 1), np.inf])
    along *= np.sign(samples.values)[:, None]

    def loss(rises: NDArray[np.float64]) -> float:
        log_odds = along @ rises
        return float(np.mean(np.logaddexp(0, log_odds) - samples.points * log_odds))

    least = LEAST_RISE * widths / knots[-1]
    rises = minimize(loss, np.ones_like(widths), bounds=Bounds(least)).x
    return Curve(knots.tolist(), rounded([0, *np.cumsum(rises)]))


def rounded(numbers: list[float]) -> list[float]:
    return [float(f"{number:.3g}") for number in numbers]


def errors_by_tenth(curve: Curve, samples: Samples) -> dict[int, float]:
    """The mean chance less the mean points, in each tenth that holds any samples."""
    chances = np.array([curve.chance(value) for value in samples.values])
    tenths = np.minimum(10 * chances, 9).astype(int)
    return {
        int(tenth): float(np.mean((chances - samples.points)[tenths == tenth]))
        for tenth in np.unique(tenths)
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.win_chance", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(PLANS))
    parser.add_argument("--games", type=int, help="for each of them; the defaults are in PLANS")
    parser.add_argument("--nodes", type=int, default=2000, help="for each move")
    parser.add_argument("--workers", type=int, help="the default is one for each core")
    parser.add_argument("--output", type=Path, default=CURVES, help="its other curves are kept")
    arguments = parser.parse_args()
    worst = 0.0
    for game in arguments.names:
        seeds = range(arguments.games or PLANS[game].games)
        with ProcessPoolExecutor(arguments.workers) as pool:
            drawn = pool.map(partial(random_opening, game), seeds, chunksize=10)
            openings = dict.fromkeys(drawn)  # A repeated game could fall into both halves.
            play = partial(self_play, game, arguments.nodes)
            games = list(pool.map(play, openings, chunksize=10))
        curve = fit(samples_of(games[::2]))
        errors = errors_by_tenth(curve, samples_of(games[1::2]))
        if game != "tictactoe":  # It has too few estimates to fill the tenths.
            worst = max(worst, *map(abs, errors.values()))
        print(
            f"{game}, {len(games):,} games:",
            curve,
            *(f"{tenth / 10}: {error:+.3f}" for tenth, error in errors.items()),
            flush=True,
        )
        curves = json.loads(arguments.output.read_text()) if arguments.output.exists() else {}
        curves[game] = msgspec.to_builtins(curve)
        arguments.output.write_text(json.dumps(curves, indent=2, sort_keys=True) + "\n")
    if worst > TOLERANCE:
        sys.exit(f"A curve is off by {worst:.3f} on the held-out games. More games may mend that.")


if __name__ == "__main__":
    main()
