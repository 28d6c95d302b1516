"""Makes a shipped model's chances or levels anew, and leaves its network alone."""

import argparse
import math
import random
import time
from itertools import islice

from benchmarks.bots.chances import NODES
from msgspec.structs import replace

from bestmove import examples
from bestmove._core import DATA_FOLDERS
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import model_of, path_of
from bestmove.games.python.custom import prepare
from bestmove.learning.arena import Arena
from bestmove.learning.calibration import calibrate_chances
from bestmove.learning.estimates import play_from
from bestmove.learning.ladder import calibrate_ladder
from bestmove.learning.openings import varied_openings


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.calibrate", description=__doc__)
    parser.add_argument("game", help="a built-in game or an example")
    parser.add_argument("--games", type=int, help="fit the chances to so many")
    parser.add_argument("--seconds", type=float, help="spend so many on placing the levels")
    parser.add_argument("--workers", type=int, default=1)
    arguments = parser.parse_args()
    if not (arguments.games or arguments.seconds):
        parser.error("give --games, --seconds or both")
    kind = examples.CLASSES.get(arguments.game)
    rules = getattr(examples, kind)() if kind else None
    game, _ = prepare(rules or arguments.game, None)
    arena = Arena(game, None, arguments.workers, random.Random(0))
    model = model_of(game)
    path = path_of(rules) if rules else DATA_FOLDERS[-1] / f"{model.game}.model"
    if not path:
        parser.error(f"{arguments.game} ships no model")
    if arguments.seconds and model.scale:
        parser.error("training.chess.elo rates the levels of chess")
    if arguments.games:
        openings = islice(varied_openings(arena), arguments.games)
        games = play_from(openings, arena, model, NODES, math.inf)
        model = calibrate_chances(replace(model, curve=None, draws=None), games, print)
    if arguments.seconds:
        deadline = time.monotonic() + arguments.seconds
        model, sentence = calibrate_ladder(arena, replace(model, ratings=None), deadline)
        print(sentence)
    write_model(path, model)


if __name__ == "__main__":
    main()
