"""Plays a match against a peer, and says how sure its score is."""

import math
import multiprocessing
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple, TypeVar

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
GAMES_AT_ONCE = 2
Z_95 = 1.96

Game = TypeVar("Game")


class Tally(NamedTuple):
    """A match's games, from our side."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, points: Iterable[float]) -> "Tally":
        counts = Counter(points)
        if strays := counts.keys() - {WIN, DRAW, LOSS}:
            raise ValueError(f"a game is worth 1, 0.5 or 0 points, not {strays}")
        return cls(counts[WIN], counts[DRAW], counts[LOSS])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """Our share of the points, from 0 to 1."""
        return (self.wins + DRAW * self.draws) / self.games

    @property
    def error(self) -> float:
        """Half the width of the score's 95% interval, taking the games as independent."""
        variance = (self.wins + DRAW**2 * self.draws) / self.games - self.score**2
        return Z_95 * math.sqrt(variance / self.games)

    def __str__(self) -> str:
        return f"{self.score:.1%} ± {self.error:.1%} (+{self.wins} ={self.draws} −{self.losses})"


def game_pool(at_once: int = GAMES_AT_ONCE) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(at_once, mp_context=multiprocessing.get_context("spawn"))


def play_match(
    play: Callable[[Game], float], games: Sequence[Game], at_once: int = GAMES_AT_ONCE
) -> Tally:
    """Calls `play` on each of `games`, in other processes, and tallies the points it returns.

    `play` is a module's function (or a partial of one), and the games can be pickled. The score so
    far goes to standard error.
    """
    points: list[float] = []
    with game_pool(at_once) as pool:
        for earned in pool.map(play, games):
            points.append(earned)
            print(f"game {len(points)} of {len(games)}: {Tally.of(points)}", file=sys.stderr)
    return Tally.of(points)
