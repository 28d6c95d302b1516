"""Refits a shipped model's chances and levels, and leaves its network alone."""

import argparse
import random

from msgspec.structs import replace

from bestmove import examples
from bestmove._core import DATA_FOLDERS
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import model_of, path_of
from bestmove.games.python.custom import prepare
from bestmove.learning.arena import Arena
from bestmove.learning.calibration import calibrate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.calibrate", description=__doc__)
    parser.add_argument("game", help="a built-in game or an example")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--afresh", action="store_true", help="keep none of the old chances")
    arguments = parser.parse_args()
    kind = examples.CLASSES.get(arguments.game)
    rules = getattr(examples, kind)() if kind else None
    game, _ = prepare(rules or arguments.game, None)
    arena = Arena(game, None, arguments.workers, random.Random(0))
    model = model_of(game)
    if arguments.afresh:
        model = replace(model, curve=None, draws=None)
    path = path_of(rules) if rules else DATA_FOLDERS[-1] / f"{model.game}.model"
    if not path:
        parser.error(f"{arguments.game} ships no model")
    write_model(path, calibrate(arena, model, arguments.seconds, print))


if __name__ == "__main__":
    main()
