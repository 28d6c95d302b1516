"""How long past its limit a search answers, with the roll of a game and with small doubles."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from statistics import median

import bestmove
from benchmarks.backgammon.players import GAME, Peer, contestants, decisions, gnubg
from benchmarks.report import Row, timed

POSITIONS = 100
LIMITS_MS = (5, 20, 100)
MOST_LATE_MS = 10


def run(scale: float) -> Iterator[Row]:
    with gnubg() as process:
        rolled = list(islice(decisions(Peer(process)), max(1, round(POSITIONS * scale))))
    doubles = [state._replace(roll=roll) for state, roll in zip(rolled, cycle((11, 22, 33)))]
    for name, game in contestants():
        bestmove.search(game, rolled[0], depth=1)  # It is compiled at its first use.
        for title, states in (("As rolled", rolled), ("Doubles", doubles)):
            widest = max(len(GAME.moves(state)) for state in states)
            late_ms = [
                1000 * timed(partial(bestmove.search, game, state, time_ms=limit))[1] - limit
                for state in states
                for limit in LIMITS_MS
            ]
            yield Row(
                f"{title}, {len(late_ms)} searches of up to {widest:,} plays",
                f"{name}, {LIMITS_MS[0]} to {LIMITS_MS[-1]} ms",
                "",
                f"past the limit: median {median(late_ms):.1f} ms, most {max(late_ms):.1f} ms",
                f"at most {MOST_LATE_MS} ms",
                max(late_ms) <= MOST_LATE_MS,
            )
