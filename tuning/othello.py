"""Fits Othello's evaluation to the engine's own games.

`play` adds games by the installed engine to a file, and `fit` writes the weights that predict that
file best. Rebuild and repeat: each generation plays better games for the next.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

import bestmove
from tuning import othello_model as model
from tuning.othello_model import Floats

SOURCE = Path(__file__).resolve().parents[1] / "cpp/games/othello/weights.inc"
SAMPLE = np.dtype([("mover", "<u8"), ("opponent", "<u8"), ("margin", "<f4")])

# Games open at random, and slip now and then: a search meets far more bad positions than good ones.
OPENING_MOVES = range(4, 16)
SLIP_RATE = 0.06
SOLVED_EMPTIES = 10
FEWEST_EMPTIES = 5
# Penalties on the size of a weight, and on its change from one stage to the next.
SHRINKAGE = 8.0
SMOOTHING = 40.0
ITERATIONS = 50
HELD_OUT = 0.02


class Turn(NamedTuple):
    position: str
    value: float
    followed: bool  # the game went on with the move that `value` describes


def play_game(rng: random.Random, depth: int) -> list[Turn]:
    position = bestmove.position("othello").position
    for _ in range(rng.choice(OPENING_MOVES)):
        position = _play_at_random(position, rng)
    turns = []
    while (empties := position.count("-")) >= FEWEST_EMPTIES:
        limit: dict[str, Any] = {"solve": True} if empties <= SOLVED_EMPTIES else {"depth": depth}
        answer = bestmove.search("othello", position, **limit)
        if answer.position_after is None:
            break
        slips = rng.random() < SLIP_RATE
        turns.append(Turn(position, answer.value, followed=not (slips or answer.exact)))
        position = _play_at_random(position, rng) if slips else answer.position_after
    return turns


def _play_at_random(position: str, rng: random.Random) -> str:
    moves = bestmove.position("othello", position).legal_moves
    if not moves:
        return position
    return bestmove.position("othello", position, moves=[rng.choice(moves)]).position


def label(turns: list[Turn], hindsight: float) -> Iterator[tuple[int, int, float]]:
    """Each position as two bitboards, with its margin.

    `hindsight` is the λ of TD(λ): how far a margin follows the rest of the game, and not the
    position's own search.
    """
    later = None
    for position, value, followed in reversed(turns):
        margin = value
        if followed and later is not None:
            margin += hindsight * (-later - value)
        black, white = _bitboard(position, "X"), _bitboard(position, "O")
        yield (black, white, margin) if position.endswith("X") else (white, black, margin)
        later = margin


def _bitboard(position: str, disc: str) -> int:
    bits = str.maketrans("XO-", "100" if disc == "X" else "010")
    return int(position[63::-1].translate(bits), 2)


class Group:
    """The samples with one number of empty squares, which all mix the stages alike."""

    def __init__(self, samples: NDArray[np.void], empties: int) -> None:
        indices = model.features(samples["mover"], samples["opponent"])
        row_starts = np.arange(0, indices.size + 1, indices.shape[1], dtype=np.int32)
        self.uses = csr_array(
            (np.ones(indices.size, np.float32), indices.ravel(), row_starts),
            shape=(len(samples), model.WEIGHTS),
        )
        self.margins: Floats = samples["margin"].copy()
        self.shares = model.stage_shares(empties)

    def predict(self, weights: Floats) -> Floats:
        return np.asarray(self.uses @ (self.shares @ weights))

    def credit(self, amounts: Floats) -> Floats:
        """For each weight, the sum of `amounts` over the samples that use it."""
        return np.asarray(self.uses.T @ amounts)


def group(samples: NDArray[np.void]) -> dict[int, Group]:
    empties = model.count(~(samples["mover"] | samples["opponent"]))
    return {int(n): Group(samples[empties == n], int(n)) for n in np.unique(empties)}


def fit(groups: list[Group]) -> Floats:
    """Penalised least squares, by conjugate gradients. Returns a row of weights for each stage."""
    stages = len(model.STAGE_EMPTIES)
    steps = np.diff(np.eye(stages), axis=0)
    penalty = (SHRINKAGE * np.eye(stages) + SMOOTHING * steps.T @ steps).astype(np.float32)
    shares = np.array([g.shares for g in groups])

    def normal_equations(flat: Floats) -> Floats:
        weights = flat.reshape(stages, -1)
        credits = np.array([g.credit(g.predict(weights)) for g in groups])
        return np.ravel(shares.T @ credits + penalty @ weights)

    # Each weight's own stages, solved apart from all other weights, precondition the whole.
    uses = np.array([g.credit(np.ones_like(g.margins)) for g in groups])
    blocks = np.einsum("gw,gs,gt->wst", uses, shares, shares, optimize=True)
    inverses = np.linalg.inv(blocks + penalty)

    def precondition(flat: Floats) -> Floats:
        return np.ravel(np.einsum("wst,tw->sw", inverses, flat.reshape(stages, -1)))

    goal = np.ravel(shares.T @ np.array([g.credit(g.margins) for g in groups]))
    shape = (goal.size, goal.size)
    solution, _ = cg(
        LinearOperator(shape, normal_equations, dtype=np.float32),
        goal,
        M=LinearOperator(shape, precondition, dtype=np.float32),
        rtol=0,
        maxiter=ITERATIONS,
    )
    return np.asarray(solution, np.float32).reshape(stages, -1)


def play_command(arguments: argparse.Namespace) -> None:
    rng = random.Random(arguments.seed)
    with arguments.file.open("ab") as file:
        for _ in range(arguments.games):
            samples = label(play_game(rng, arguments.depth), arguments.hindsight)
            file.write(np.fromiter(samples, SAMPLE).tobytes())


def fit_command(arguments: argparse.Namespace) -> None:
    samples = np.concatenate([np.fromfile(file, SAMPLE) for file in arguments.files])
    training, held_out = np.split(samples, [int(len(samples) * (1 - HELD_OUT))])
    weights = fit(list(group(training).values()))
    SOURCE.write_text(model.as_source(weights.T))
    print(f"Fitted on {len(training)} positions. Root mean square error on others, in discs:")
    for empties, unseen in group(held_out).items():
        if empties % 5 == 0:
            error = np.sqrt(np.mean((unseen.predict(weights) - unseen.margins) ** 2))
            print(f"{empties:4} empty: {error:5.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning.othello", description=__doc__)
    commands = parser.add_subparsers(required=True)
    player = commands.add_parser("play", help="add the positions of new games to a file")
    player.add_argument("file", type=Path)
    player.add_argument("--games", type=int, required=True)
    player.add_argument("--depth", type=int, required=True)
    player.add_argument("--hindsight", type=float, required=True, help="from 0 to 1")
    player.add_argument("--seed", type=int, required=True)
    player.set_defaults(command=play_command)
    fitter = commands.add_parser("fit", help=f"write {SOURCE.name} from files of positions")
    fitter.add_argument("files", type=Path, nargs="+")
    fitter.set_defaults(command=fit_command)
    arguments = parser.parse_args()
    arguments.command(arguments)


if __name__ == "__main__":
    main()
