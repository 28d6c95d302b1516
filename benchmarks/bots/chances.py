"""Whether `win_chance` and `draw_chance` come true, in games that no model was fitted to."""

import math
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from benchmarks.bots.players import modelled_games
from benchmarks.matches.match import GAMES_AT_ONCE, pairs
from benchmarks.report import Row
from bestmove.games.library import GameForm
from bestmove.games.model.finding import model_of
from bestmove.games.python.custom import prepare
from bestmove.learning.arena import Arena
from bestmove.learning.estimates import play_from, worst_tenth
from bestmove.learning.openings import varied_openings

LINES = list(modelled_games())
GAMES = 2000
NODES = 2000
MOST_ERROR = {"win_chance": 0.05, "draw_chance": 0.06}


def forecasts(game: GameForm, games: int) -> Iterator[tuple[int, float, float, float]]:
    """Each estimate's game, its two chances, and the points that its mover scored."""
    arena = Arena(prepare(game, None)[0], None, GAMES_AT_ONCE, Random("held out"))
    model, openings = model_of(arena.game), islice(varied_openings(arena), games)
    for number, estimates in enumerate(play_from(openings, arena, model, NODES, math.inf)):
        for value, stage, points in estimates:
            win_chance = model.win_chance(value, None, stage=stage)
            draw_chance = model.draw_chance(win_chance, None, stage)
            assert win_chance is not None
            assert draw_chance is not None
            yield number, win_chance, draw_chance, points


def chances(title: str, game: GameForm, scale: float) -> Iterator[Row]:
    games = 2 * pairs(GAMES, scale)
    numbers, wins, draws, points = np.transpose(list(forecasts(game, games)))
    work = f"{title}, {games:,} games at {NODES:,} nodes a move"
    told = (wins, points), (draws, points == 0.5)
    for (name, most), (forecast, results) in zip(MOST_ERROR.items(), told, strict=True):
        worst = worst_tenth(forecast, results)
        gaps = (forecast - results)[worst]
        # A game's estimates share its result, so the games are the samples.
        by_game = np.bincount(numbers[worst].astype(int), gaps - gaps.mean())
        error, doubt = abs(gaps.mean()), 1.96 * np.linalg.norm(by_game) / len(gaps)
        result = f"off by {error:.3f} ± {doubt:.3f} in its worst tenth"
        yield Row(work, f"`{name}`", "the results", result, str(most), error <= most)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    for line in lines or LINES:
        yield from chances(*modelled_games()[line], scale)
