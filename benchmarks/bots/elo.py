"""The scale of `elo`: against Stockfish at the same figure, and against itself."""

import itertools
from collections.abc import Iterator

import bestmove
from benchmarks.bots.stockfish import NODES, RATINGS, stockfish_at
from benchmarks.matches.match import pairs
from benchmarks.report import Row
from bestmove.games.requests import MAX_ELO, MIN_ELO

GAMES = 100
STEP = 200
LINES = ["stockfish", "steps"]


def against_stockfish(games: int) -> Iterator[Row]:
    for elo in RATINGS:
        with stockfish_at(elo) as stockfish:
            answer = bestmove.match("chess", {"elo": elo}, stockfish, games, openings=[[]])
        peer, is_equal = f"Stockfish at {elo}, {NODES:,} nodes", 0.35 <= answer.share <= 0.65
        yield Row(f"Chess, {games} games", f"`elo` {elo}", peer, str(answer), "35 to 65%", is_equal)


def steps(games: int) -> Iterator[Row]:
    for low, high in itertools.pairwise(range(MIN_ELO, MAX_ELO + 1, STEP)):
        answer = bestmove.match("chess", {"elo": high}, {"elo": low}, games, openings=[[]])
        players, is_a_step = (f"`elo` {high}", f"`elo` {low}"), 0.65 <= answer.share <= 0.85
        yield Row(f"Chess, {games} games", *players, str(answer), "65 to 85%", is_a_step)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    for line in lines or LINES:
        yield from (steps if line == "steps" else against_stockfish)(2 * pairs(GAMES, scale))
