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

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

import bestmove
from bestmove.games.win_chance import Curve

CURVES = Path(__file__).resolve().parents[1] / "service/bestmove/games/win_chance.json"
TOLERANCE = 0.05
LONGEST_GAME = 400
MOST_RANDOM_PLIES = {
    "chess": 8,
    "checkers": 8,
    "othello": 12,
    "connect4": 8,
    "mnk": 8,
    "tictactoe": 4,
}
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}


class Samples(NamedTuple):
    """Estimates, and the points that their movers went on to score."""

    values: NDArray[np.float64]
    points: NDArray[np.float64]


def random_opening(game: str, rng: random.Random) -> list[str]:
    """Each move is one of the best few at a glance, so that games are both level and lopsided."""
    moves: list[str] = []
    for _ in range(rng.randint(2, MOST_RANDOM_PLIES[game])):
        if listed := bestmove.search(game, moves=moves, depth=1, multipv=12).moves:
            moves.append(rng.choice(listed).move)
    return moves


def self_play(game: str, nodes: int, seed: int) -> list[tuple[float, float]]:
    """Each estimate in one game, with its mover's points. The game ends once it is proven."""
    moves = random_opening(game, random.Random(seed))
    # Tic-tac-toe is always solved unless its depth is limited.
    depth = 1 + seed % 3 if game == "tictactoe" else None
    estimates, last_mover, points = [], "", 0.5
    while len(moves) < LONGEST_GAME:
        answer = bestmove.search(
            game, moves=moves, depth=depth, nodes=nodes, lookup=False, include=["after"]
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
    """The curve with the least cross-entropy."""
    sizes, signs = np.abs(samples.values), np.sign(samples.values)

    def loss(logarithms: NDArray[np.float64]) -> float:
        scale, power = np.exp(logarithms)
        log_odds = signs * (sizes / scale) ** power
        return float(np.mean(np.logaddexp(0, log_odds) - samples.points * log_odds))

    found = minimize(
        loss,
        [np.log(sizes.mean()), 0],
        method="Nelder-Mead",
        bounds=[(None, None), np.log([0.5, 2])],
    )
    return Curve(*(float(f"{number:.3g}") for number in np.exp(found.x)))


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
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(MOST_RANDOM_PLIES))
    parser.add_argument("--games", type=int, default=4000, help="for each of them")
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    parser.add_argument("--workers", type=int, help="the default is one for each core")
    parser.add_argument("--output", type=Path, default=CURVES, help="its other curves are kept")
    arguments = parser.parse_args()
    worst = 0.0
    for game in arguments.names:
        with ProcessPoolExecutor(arguments.workers) as pool:
            play = partial(self_play, game, arguments.nodes)
            games = list(pool.map(play, range(arguments.games), chunksize=10))
        curve = fit(samples_of(games[::2]))
        errors = errors_by_tenth(curve, samples_of(games[1::2]))
        if game != "tictactoe":  # It has too few estimates to fill the tenths.
            worst = max(worst, *map(abs, errors.values()))
        print(
            game,
            curve,
            *(f"{tenth / 10}: {error:+.3f}" for tenth, error in errors.items()),
            flush=True,
        )
        curves = json.loads(arguments.output.read_text()) if arguments.output.exists() else {}
        curves[game] = {"scale": curve.scale, "power": curve.power}
        arguments.output.write_text(json.dumps(curves, indent=2, sort_keys=True) + "\n")
    if worst > TOLERANCE:
        sys.exit(f"A curve is off by {worst:.3f} on the held-out games. More games may mend that.")


if __name__ == "__main__":
    main()
