"""A match in which both sides think for equally long, as measured from outside.

Engines differ in how much of a limit they use, and some have depths in place of a clock. So the
games are played in rounds, and our limit for each round is the one that evens out the totals.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import bestmove
from benchmarks.matches.match import Played, game_pool, pairs, play_one, summary
from benchmarks.report import Row
from bestmove.games.library import GameForm
from bestmove.learning.arena import Pairing, both_ways
from bestmove.learning.players import Function

GAMES = 200
GAMES_PER_ROUND = 10


class Rival(NamedTuple):
    name: str
    move_ms: float
    """Its limit for a move, or its usual time if it has none."""
    target: float | None


@contextmanager
def script_player(python: str, script: str, *words: object) -> Iterator[Function]:
    """Runs a script that says when it is ready, and answers each line of moves with a move.

    It is isolated, since our PYTHONPATH would make another installation import this one.
    """
    command = [python, "-I", str(Path(__file__).with_name(script)), *map(str, words)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def ask(moves: list[str]) -> str:
            print(json.dumps(moves), file=process.stdin, flush=True)
            return next(process.stdout).strip()

        next(process.stdout)
        yield ask


def play_against(
    theirs: Function,
    game: GameForm,
    our_ms: float,
    pairing: Pairing,
    options: dict[str, int] | None = None,
) -> Played:
    # The first search unpacks the network, or loads the code.
    bestmove.search(game, depth=1, options=options)
    return play_one(game, pairing, {"time_ms": our_ms, "lookup": False}, theirs, options)


def race(
    title: str,
    rival: Rival,
    play: Callable[[float, Pairing], Played],
    openings: Iterator[list[str]],
    scale: float,
) -> Row:
    """`play` takes our limit for a move, in milliseconds. It runs in other processes."""
    games = list(both_ways(islice(openings, pairs(GAMES, scale))))
    points: list[float] = []
    ours = theirs = limits_spent = 0.0
    limit = rival.move_ms
    with game_pool() as pool:
        for first in range(0, len(games), GAMES_PER_ROUND):
            for game in pool.map(partial(play, limit), games[first : first + GAMES_PER_ROUND]):
                points.append(game.points)
                ours += game.our_seconds
                theirs += game.their_seconds
                limits_spent += game.our_seconds / limit
            progress = f"{summary(points)}, {ours:.0f} s to {theirs:.0f} s, at {limit:.0f} ms"
            print(f"game {len(points)} of {len(games)}: {progress}", file=sys.stderr)
            limit = theirs / limits_spent * theirs / ours
    return Row(
        work=f"{title}, {len(games)} games",
        ours=f"{ours:.0f} s",
        peer=f"{rival.name}: {theirs:.0f} s",
        result=summary(points),
        target="none" if rival.target is None else f"{rival.target:.0%}",
        met=mean(points) >= (rival.target or 0),
    )
