"""The ladder of levels, and what `variety` costs. Node limits make the results repeatable."""

from collections.abc import Iterator
from functools import partial

import bestmove
from benchmarks.bots.players import TITLES, beginner, openings
from benchmarks.matches.match import pairs
from benchmarks.report import Row

GAMES_A_STEP = 200
VARIETY_GAMES = 2000
VARIETY_NODES = 5_000


def ladder(game: str, scale: float) -> Iterator[Row]:
    games = 2 * pairs(GAMES_A_STEP, scale)
    match = partial(bestmove.match, game, games=games, openings=[[]])
    work = f"{TITLES[game]}, {games} games"
    answer = match(beginner(game), {"level": 1})
    yield Row(work, "a beginner", "level 1", str(answer), "50% or more", answer.share >= 0.5)
    for level in range(2, 10):
        answer = match({"level": level}, {"level": level - 1})
        is_a_step = 0.6 <= answer.share <= 0.95
        yield Row(work, f"level {level}", f"level {level - 1}", str(answer), "60 to 95%", is_a_step)


def variety(scale: float) -> Row:
    lines = openings("chess", pairs(VARIETY_GAMES, scale), plies=6)
    plain, games = {"nodes": VARIETY_NODES}, 2 * len(lines)
    answer = bestmove.match("chess", plain | {"variety": True}, plain, games, openings=lines)
    work = f"Chess, {games} games at {VARIETY_NODES:,} nodes a move"
    return Row(work, "`variety`", "none", str(answer), "above −30 Elo", answer.elo > -30)


def run(scale: float) -> Iterator[Row]:
    for game in TITLES:
        yield from ladder(game, scale)
    yield variety(scale)
