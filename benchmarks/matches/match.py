"""Single games of `bestmove.match`, for players that must start each game afresh."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import bestmove
from bestmove.games.library import GameForm
from bestmove.learning.arena import Pairing
from bestmove.learning.library import PlayerForm
from bestmove.learning.tally import Tally

GAMES_AT_ONCE = 2


class Played(NamedTuple):
    points: float
    our_seconds: float
    their_seconds: float


def pairs(games: int, scale: float) -> int:
    """How many openings that share of the games needs."""
    return max(1, round(games * scale / 2))


def play_one(
    game: GameForm,
    pairing: Pairing,
    ours: PlayerForm,
    theirs: PlayerForm,
    options: dict[str, int] | None = None,
) -> Played:
    opening, side = pairing.opening, pairing.first_side
    first, second = (theirs, ours) if side else (ours, theirs)
    (record,) = bestmove.match(
        game, first, second, games=1, openings=[opening], options=options
    ).records
    points = 1 - record.points if side else record.points
    return Played(points, record.time_ms[side] / 1000, record.time_ms[1 - side] / 1000)


def game_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(GAMES_AT_ONCE, mp_context=multiprocessing.get_context("spawn"))


def summary(points: list[float]) -> str:
    tally = Tally.of(points)
    wins, draws, losses = map(points.count, (1, 0.5, 0))
    return f"{tally.share:.1%} ± {tally.error:.1%} (+{wins} ={draws} −{losses})"
