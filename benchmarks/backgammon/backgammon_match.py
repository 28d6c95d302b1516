"""Points a game against GNU Backgammon's quickest play. Both games of a pair have the same dice."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from statistics import mean, stdev

import bestmove
from benchmarks.backgammon.players import GAME, MOVE_MS, Peer, contestants, gnubg
from benchmarks.matches.match import GAMES_AT_ONCE, pairs
from benchmarks.report import Row
from bestmove.examples.backgammon.rules import State
from bestmove.learning.answers import GameRecord

GAMES = 2000


@lru_cache(maxsize=1000)
def state_after(*moves: str) -> State:
    if not moves:
        return GAME.start()
    before = state_after(*moves[:-1])
    return GAME.play(before, GAME.read_move(before, moves[-1]))


def our_points(record: GameRecord) -> int:
    state = GAME.read_position(bestmove.position(GAME, moves=record.moves).position)
    return (GAME.outcome(state) or 0) * (1 if record.first_side == "x" else -1)


def run(scale: float) -> Iterator[Row]:
    with gnubg() as process:
        peer = Peer(process)

        def reply(moves: list[str]) -> str:
            state = state_after(*moves)
            return GAME.write_move(state, peer.play(state, 0))

        for name, game in contestants():
            games, ours = 2 * max(2, pairs(GAMES, scale)), {"time_ms": MOVE_MS}
            match = bestmove.match(game, ours, reply, games, openings=[[]], workers=GAMES_AT_ONCE)
            points = [*map(our_points, match.records)]
            by_pair = [mean(points[first : first + 2]) for first in range(0, games, 2)]
            lead, error = mean(by_pair), 1.96 * stdev(by_pair) / sqrt(len(by_pair))
            yield Row(
                f"Points a game, {games:,} games",
                f"{name}, {MOVE_MS:g} ms",
                "GNU Backgammon at 0 plies",
                f"{lead:+.3f} ± {error:.3f} (+{match.wins} −{match.losses})",
                "level",
                lead + error >= 0,
            )
