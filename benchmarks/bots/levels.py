"""Each shipped model's levels, chances and reviews, and what `variety` costs.

Node limits make the results repeatable.
"""

from collections.abc import Iterator
from functools import partial

import bestmove
from benchmarks.bots.chances import chances
from benchmarks.bots.players import beginner, modelled_games, openings
from benchmarks.matches.match import pairs
from benchmarks.report import Row
from bestmove.games.library import GameForm
from bestmove.games.requests import FULL_STRENGTH
from bestmove.learning.strength import UNHANDICAPPED

LINES = [*modelled_games(), "variety"]
GAMES_A_STEP = 200
REVIEWED_GAMES = 10
REVIEW_NODES = 20_000
VARIETY_GAMES = 2000
VARIETY_NODES = 5_000


def ladder(title: str, game: GameForm, scale: float) -> Iterator[Row]:
    games = 2 * pairs(GAMES_A_STEP, scale)
    match = partial(bestmove.match, game, games=games, openings=[[]])
    work = f"{title}, {games} games"
    answer = match(beginner(game), {"level": 1})
    yield Row(work, "a beginner", "level 1", str(answer), "50% or more", answer.share >= 0.5)
    for level in range(2, FULL_STRENGTH + 1):
        if level < FULL_STRENGTH:
            answer = match({"level": level}, {"level": level - 1})
        else:  # These two would repeat their games from the start.
            rated = {"nodes": UNHANDICAPPED.nodes, "lookup": False}
            answer = match(rated, {"level": level - 1}, openings=None)
        is_a_step = 0.6 <= answer.share <= 0.95
        yield Row(work, f"level {level}", f"level {level - 1}", str(answer), "60 to 95%", is_a_step)


def reviews(title: str, game: GameForm, scale: float) -> Row:
    games = 2 * pairs(REVIEWED_GAMES, scale)
    marks = []
    for record in bestmove.match(game, {"level": 7}, {"level": 1}, games, openings=[[]]).records:
        if record.result != "draw":
            players = bestmove.review(game, moves=record.moves, nodes=REVIEW_NODES).players
            (loser,) = (player for side, player in players.items() if side != record.result)
            marks.append(loser.mistakes + loser.blunders)
    work, is_met = f"{title}, {games} games of level 7 against 1", min(marks, default=0) > 0
    result = f"mistakes in {sum(map(bool, marks))} of {len(marks)} losses, {sum(marks)} in all"
    return Row(work, "a review", "the loser", result, "in each", is_met)


def variety(scale: float) -> Row:
    lines = openings("chess", pairs(VARIETY_GAMES, scale), plies=6)
    plain, games = {"nodes": VARIETY_NODES}, 2 * len(lines)
    answer = bestmove.match("chess", plain | {"variety": True}, plain, games, openings=lines)
    work = f"Chess, {games} games at {VARIETY_NODES:,} nodes a move"
    return Row(work, "`variety`", "none", str(answer), "above −30 Elo", answer.elo > -30)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    for line in lines or LINES:
        if line == "variety":
            yield variety(scale)
            continue
        title, game = modelled_games()[line]
        yield from ladder(title, game, scale)
        yield from chances(title, game, scale)
        yield reviews(title, game, scale)
