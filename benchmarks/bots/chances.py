"""Whether `win_chance` and `draw_chance` come true, in games that no model was fitted to."""

from collections.abc import Iterator

import numpy as np

import bestmove
from benchmarks.bots.players import modelled_games
from benchmarks.matches.match import pairs
from benchmarks.report import Row
from bestmove.games.answers import SearchAnswer
from bestmove.games.library import GameForm
from bestmove.learning.estimates import worst_tenth

LINES = list(modelled_games())
GAMES = 1000
NODES = 3000
MOST_ERROR = {"win_chance": 0.05, "draw_chance": 0.06}


def forecasts(game: GameForm, games: int) -> Iterator[tuple[float, float, float]]:
    """Each estimate's two chances, and the points that its mover scored."""
    answers: list[SearchAnswer] = []
    has_book = bestmove.search(game, nodes=NODES).stats.lookups > 0

    def choose(moves: list[str]) -> str | None:
        answers.append(bestmove.search(game, moves=moves, nodes=NODES, lookup=not has_book))
        return answers[-1].best_move

    for seed in range(games):
        answers.clear()
        (record,) = bestmove.match(game, choose, choose, 1, seed=1 + seed).records
        for each in answers:
            if each.outcome is None:
                assert each.win_chance is not None
                assert each.draw_chance is not None
                points = {each.to_move: 1, "draw": 0.5}.get(record.result, 0)
                yield each.win_chance, each.draw_chance, points


def chances(title: str, game: GameForm, scale: float) -> Iterator[Row]:
    games = 2 * pairs(GAMES, scale)
    wins, draws, points = np.transpose(list(forecasts(game, games)))
    work = f"{title}, {games:,} games at {NODES:,} nodes a move"
    errors = worst_tenth(wins, points), worst_tenth(draws, points == 0.5)
    for (name, most), error in zip(MOST_ERROR.items(), errors, strict=True):
        result = f"off by {error:.3f} in its worst tenth"
        yield Row(work, f"`{name}`", "the results", result, str(most), error <= most)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    for line in lines or LINES:
        yield from chances(*modelled_games()[line], scale)
