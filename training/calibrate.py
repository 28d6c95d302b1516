"""Refits a shipped model's chances and levels, and leaves its network alone."""

import argparse
import random

from bestmove._core import DATA_FOLDERS
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import model_of
from bestmove.learning.arena import Arena
from bestmove.learning.calibration import calibrate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.calibrate", description=__doc__)
    parser.add_argument("game", help="a built-in game")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    arena = Arena(arguments.game, None, arguments.workers, random.Random(0))
    model = calibrate(arena, model_of(arguments.game), arguments.seconds, print)
    write_model(DATA_FOLDERS[-1] / f"{model.game}.model", model)


if __name__ == "__main__":
    main()
