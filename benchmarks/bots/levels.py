"""The ladder of levels, and what `variety` costs. Node limits make the results repeatable."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.bots.players import TITLES, beginner, opening, play_game, search_with
from benchmarks.matches.match import play_match
from benchmarks.report import Row

GAMES_A_STEP = 200
VARIETY_GAMES = 2000
VARIETY_NODES = 5_000


def at_level(level: int, **fields: Any) -> Any:
    return partial(search_with, {"level": level, **fields})


def seeds(games: int, scale: float) -> range:
    return range(2 * max(1, round(games * scale / 2)))


def ladder(game: str, scale: float) -> Iterator[Row]:
    games = seeds(GAMES_A_STEP, scale)
    work = f"{TITLES[game]}, {len(games)} games"
    tally = play_match(partial(play_game, game, beginner, at_level(1)), games)
    yield Row(work, "a beginner", "level 1", str(tally), "50% or more", tally.score >= 0.5)
    for level in range(2, 10):
        tally = play_match(partial(play_game, game, at_level(level), at_level(level - 1)), games)
        is_a_step = 0.6 <= tally.score <= 0.95
        yield Row(work, f"level {level}", f"level {level - 1}", str(tally), "60 to 95%", is_a_step)


def varied_against_plain(seed: int) -> float:
    varied, plain = (at_level(10, nodes=VARIETY_NODES, variety=on) for on in (True, False))
    return play_game("chess", varied, plain, seed, opening("chess", seed, plies=6))


def variety(scale: float) -> Row:
    tally = play_match(varied_against_plain, seeds(VARIETY_GAMES, scale))
    score = min(max(tally.score, 0.01), 0.99)
    elo = 400 * math.log10(score / (1 - score))
    work = f"Chess, {tally.games} games at {VARIETY_NODES:,} nodes a move"
    return Row(work, "`variety`", "none", f"{tally}: {elo:+.0f} Elo", "above −30 Elo", elo > -30)


def run(scale: float) -> Iterator[Row]:
    for game in TITLES:
        yield from ladder(game, scale)
    yield variety(scale)
