"""Makes the scale of `elo` for the shipped model, and rates its levels on it.

Matches with Stockfish find the players that equal its ratings. Our own matches space the others
between those, and below.
"""

import argparse
import itertools
import math
import random
from typing import NamedTuple

import numpy as np
from benchmarks.bots.stockfish import RATINGS, stockfish_at
from msgspec.structs import replace

from bestmove._core import DATA_FOLDERS
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import model_of
from bestmove.games.model.levels import ELO_MARKS, Handicap
from bestmove.games.model.model import Model
from bestmove.games.requests import MAX_DEPTH, SearchRequest
from bestmove.learning.arena import Arena, both_ways
from bestmove.learning.players import Engine, Player
from bestmove.learning.strength import UNHANDICAPPED, Strengths
from bestmove.learning.tally import Tally

RUNGS = (
    Handicap(1, 520, 64, 18, 0.7, 10),
    Handicap(1, 600, 40, 10, 0.6, 10),
    Handicap(1, 700, 24, 6, 0.5, 10),
    Handicap(2, 900, 14, 3.6, 0.4, 10),
    Handicap(3, 1_200, 10, 2.3, 0.3, 10),
    Handicap(5, 1_700, 8, 1.5, 0.2, 9),
    Handicap(8, 2_600, 6, 1, 0.12, 8),
    Handicap(MAX_DEPTH, 4_500, 4, 0.65, 0.06, 7),
    Handicap(MAX_DEPTH, 9_000, 3, 0.4, 0.02, 6),
    Handicap(MAX_DEPTH, 20_000, 2, 0.22, 0, 5),
    Handicap(MAX_DEPTH, 50_000, 2, 0.1, 0, 4),
    Handicap(MAX_DEPTH, 130_000, 2, 0.05, 0, 4),
)
"""Even the weakest sees most recaptures. A lead of ten pawns is enough for it to go on and mate."""
USUAL_GAP, GAP_DEVIATION = 320, 80
ROUNDS = 3
LEAST_SLOPE, MOST_SLOPE = 0.75, 1.28
"""Our own Elo for each point of the scale, so that 200 more take 70 to 81%."""
NEAR = 107
"""A player that is within so many Elo of Stockfish takes 35 to 65%."""


class Equal(NamedTuple):
    """The places from which a rival was played, and the points that they took."""

    places: list[float]
    points: list[float]

    def rating(self, strengths: Strengths) -> float:
        return float(np.mean([*map(strengths.rating, self.places)])) - Tally.of(self.points).elo


def smoothed(own: list[float]) -> list[float]:
    """Stockfish's figures are unevenly spaced. The lower ones, which more people play, hold.

    Those that can be brought near share the miss, and any other is given up.
    """
    kept = own[:1]
    for rating, span in zip(own[1:], np.diff(RATINGS).tolist(), strict=True):
        kept.append(min(max(rating, kept[-1] + LEAST_SLOPE * span), kept[-1] + MOST_SLOPE * span))
    misses = [miss for miss in np.subtract(kept, own).tolist() if abs(miss) <= 2 * NEAR]
    return [rating - (min(misses) + max(misses)) / 2 for rating in kept]


def evened(elos: list[float]) -> tuple[int, ...]:
    """The levels' steps are alike, so a parabola through them all errs less than a short match."""
    levels = np.arange(len(elos))
    return tuple(10 * round(elo / 10) for elo in np.polyval(np.polyfit(levels, elos, 2), levels))


class Fit:
    def __init__(self, model: Model, games: int) -> None:
        self.model, self.games = model, games
        self.arena = Arena(model.game, None, 1, random.Random(0))
        self.strengths = Strengths(RUNGS, np.full(len(RUNGS) - 1, USUAL_GAP), GAP_DEVIATION)
        self.anchors: list[Equal] = []

    def find_equal(self, rival: Player, guess: float, games: int) -> Equal:
        """Moves ever less after each pair of games. The first fifth only bring it near."""
        places, points = [], []
        for pair in range(games // 2):
            place = self.strengths.place(guess)
            ours = replace(self.model, ladder=(self.strengths.handicap(place),))
            players = [Engine(ours, SearchRequest(level=1)), rival]
            scored = [game.points for game in self.arena.play(players, both_ways([[]]))]
            guess -= (sum(scored) - 1) * 700 / (pair + 3)
            if pair >= games // 10:
                places.append(place)
                points += scored
        return Equal(places, points)

    def anchor(self) -> None:
        guess = 4 * USUAL_GAP
        for elo in RATINGS:
            with stockfish_at(elo) as stockfish:
                self.anchors.append(self.find_equal(stockfish, guess, self.games))
            rating = self.anchors[-1].rating(self.strengths)
            print(f"Stockfish at {elo} is as strong as rung {self.strengths.place(rating):.2f}.")
            guess = round(rating) + RATINGS[1] - RATINGS[0]

    def own_and_elo(self) -> tuple[list[float], list[float]]:
        """The knots of the line from our own ratings to the scale. Past the ends they go alike."""
        own, far = smoothed([anchor.rating(self.strengths) for anchor in self.anchors]), 10_000
        return [own[0] - far, *own, own[-1] + far], [RATINGS[0] - far, *RATINGS, RATINGS[-1] + far]

    def place(self, elo: int) -> float:
        own, elos = self.own_and_elo()
        return self.strengths.place(float(np.interp(elo, elos, own)))

    def space(self) -> None:
        """Each round refines the places of the next."""
        for _ in range(ROUNDS):
            for low, high in itertools.pairwise(ELO_MARKS[::2]):
                places = self.place(low), self.place(high)
                self.strengths.match(self.arena, self.model, *places, self.games // 2, math.inf)
        for elo in ELO_MARKS[::2]:
            place = self.place(elo)
            print(
                f"{elo}: rung {place:.2f}, {self.strengths.rating(place):.0f} in our own matches."
            )

    def rate_levels(self) -> tuple[int, ...]:
        ratings: list[float] = []
        for handicap in (*self.model.ladder, UNHANDICAPPED):
            level = Engine(replace(self.model, ladder=(handicap,)), SearchRequest(level=1))
            guess = ratings[-1] + USUAL_GAP if ratings else 0
            ratings.append(self.find_equal(level, guess, self.games // 6).rating(self.strengths))
        return evened(np.interp(ratings, *self.own_and_elo()).tolist())

    def run(self) -> Model:
        self.anchor()
        self.space()
        scale = tuple(self.strengths.handicap(self.place(elo)) for elo in ELO_MARKS)
        ratings = self.rate_levels()
        print(f"The levels are rated {', '.join(map(str, ratings))}.")
        return replace(self.model, scale=scale, ratings=ratings)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.chess.elo", description=__doc__)
    parser.add_argument("--games", type=int, default=140, help="against each rating of Stockfish")
    model = Fit(model_of("chess"), parser.parse_args().games).run()
    write_model(DATA_FOLDERS[-1] / "chess.model", model)


if __name__ == "__main__":
    main()
