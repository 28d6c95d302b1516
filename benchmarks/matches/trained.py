"""What ten minutes of training gives: against MCTS, the untrained engine and the built-in one."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import bestmove
from benchmarks.games.ataxx import Ataxx
from benchmarks.games.clobber import Clobber
from benchmarks.games.dots import DotsAndBoxes
from benchmarks.matches import equal_time, mcts
from benchmarks.matches.cpu_time import MOVE_MS, play_by_cpu_time
from benchmarks.matches.match import GAMES_AT_ONCE, Played, pairs, summary
from benchmarks.matches.openings import random_openings
from benchmarks.report import Row
from benchmarks.search.own_connect4 import ConnectFour
from bestmove.examples import Draughts
from bestmove.games.model.finding import path_of
from bestmove.learning.arena import Pairing

MODELS = Path(os.environ.get("BESTMOVE_BENCHMARK_MODELS", "build/models"))
MINUTES = 10
CONNECT_FOUR_NODES = 20_000
OPENING_PLIES = 4


class Duel(NamedTuple):
    """A game with its model, against the same game with none."""

    title: str
    game: Callable[[], Any]
    target: float


AGAINST_MCTS = {
    "breakthrough": 0.98,
    "ultimate": 0.85,
    "hex9": 0.85,
    "morris": 0.85,
    "lines_of_action": 0.7,
    "oware": 0.7,
}
DUELS = {
    "draughts": Duel("10 × 10 draughts", Draughts, 0.85),
    "clobber": Duel("8 × 8 Clobber", Clobber, 0.5),
    "ataxx": Duel("Ataxx", Ataxx, 0.5),
    "dots": Duel("5 × 5 dots and boxes", DotsAndBoxes, 0.5),
}
LINES = [*AGAINST_MCTS, *DUELS, "connect4"]


def trained(line: str, game: Any) -> dict[str, Any]:
    """A player with the line's model in MODELS, or else the game's own, or else a new one."""
    path = MODELS / f"{line}.model"
    if not path.exists():
        if path_of(game):
            return {}
        MODELS.mkdir(parents=True, exist_ok=True)
        bestmove.train(game, path, MINUTES, on_progress=partial(print, file=sys.stderr))
    return {"model": path}


def play_duel(line: str, fields: dict[str, Any], our_ms: float, pairing: Pairing) -> Played:
    return play_by_cpu_time(DUELS[line].game(), pairing, fields, our_ms, {"model": None})


def duel(line: str, scale: float) -> Row:
    title, make, target = DUELS[line]
    game, rival = make(), equal_time.Rival("untrained", MOVE_MS, target)
    play = partial(play_duel, line, trained(line, game))
    return equal_time.race(title, rival, play, random_openings(game, OPENING_PLIES), scale)


def connect_four(scale: float) -> Row:
    limits = {"nodes": CONNECT_FOUR_NODES, "lookup": False}
    game, games = ConnectFour(), 2 * pairs(equal_time.GAMES, scale)
    result = bestmove.match(
        game,
        trained("connect4", game) | limits,
        lambda moves: bestmove.search("connect4", moves=moves, **limits).best_move,
        games,
        openings=random_openings(game, OPENING_PLIES),
        workers=GAMES_AT_ONCE,
    )
    nodes, points = f"{CONNECT_FOUR_NODES:,} nodes", [game.points for game in result.records]
    work = f"Connect Four as a compiled game, {games} games"
    return Row(work, nodes, f"built in: {nodes}", summary(points), "50%", result.share >= 0.5)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    for line in lines or LINES:
        if line in AGAINST_MCTS:
            fields = trained(line, mcts.CONTESTS[line].ours())
            yield mcts.race(line, fields, AGAINST_MCTS[line], scale)
        else:
            yield duel(line, scale) if line in DUELS else connect_four(scale)
