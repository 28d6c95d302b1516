"""A match in which both sides think for equally long, as measured from outside.

Engines differ in how much of a limit they use, and some have depths in place of a clock. So the
games are played in rounds, and our limit for each round is the one that evens out the totals.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import bestmove
from benchmarks.matches.match import DRAW, LOSS, WIN, Tally, game_pool
from benchmarks.report import Row

GAMES = 200
GAMES_PER_ROUND = 10

Mover = Callable[[list[str]], str]
"""Gives the next move of the game with these moves."""


class Pairing(NamedTuple):
    opening: list[str]
    our_side: str


class Played(NamedTuple):
    points: float
    our_seconds: float
    their_seconds: float


class Rival(NamedTuple):
    name: str
    move_ms: float
    """Its limit for a move, or its usual time if it has none."""
    target: float | None


def pairings(game: str, openings: Iterator[list[str]], scale: float) -> list[Pairing]:
    """Each opening, for the side to move and for the other."""
    return [
        Pairing(opening, bestmove.position(game, moves=moves).to_move)
        for opening in islice(openings, max(1, round(GAMES * scale / 2)))
        for moves in (opening, opening[:-1])
    ]


def our_mover(game: str, time_ms: float) -> Mover:
    bestmove.search(game, depth=1)  # The first search unpacks the network.
    return lambda moves: str(
        bestmove.search(game, moves=moves, time_ms=time_ms, lookup=False).best_move
    )


@contextmanager
def script_mover(python: str, script: str, *words: object) -> Iterator[Mover]:
    """Runs a script that says when it is ready, and answers each line of moves with a move."""
    command = [python, "-P", str(Path(__file__).with_name(script)), *map(str, words)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def ask(moves: list[str]) -> str:
            print(json.dumps(moves), file=process.stdin, flush=True)
            return next(process.stdout).strip()

        next(process.stdout)
        yield ask


def play_out(game: str, pairing: Pairing, ours: Mover, theirs: Mover) -> Played:
    """Plays to the end, or until a draw can be claimed."""
    moves = list(pairing.opening)
    seconds = {ours: 0.0, theirs: 0.0}
    while not (now := bestmove.position(game, moves=moves)).result and not now.can_claim_draw:
        mover = ours if now.to_move == pairing.our_side else theirs
        started = time.perf_counter()
        moves.append(mover(moves))
        seconds[mover] += time.perf_counter() - started
    points = {pairing.our_side: WIN, "draw": DRAW, None: DRAW}.get(now.result, LOSS)
    return Played(points, seconds[ours], seconds[theirs])


def race(
    title: str, rival: Rival, play: Callable[[float, Pairing], Played], games: Sequence[Pairing]
) -> Row:
    """`play` takes our limit for a move, in milliseconds. It runs in other processes."""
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
            progress = f"{Tally.of(points)}, {ours:.0f} s to {theirs:.0f} s, at {limit:.0f} ms"
            print(f"game {len(points)} of {len(games)}: {progress}", file=sys.stderr)
            limit = theirs / limits_spent * theirs / ours
    tally = Tally.of(points)
    return Row(
        work=f"{title}, {tally.games} games",
        ours=f"{ours:.0f} s",
        peer=f"{rival.name}: {theirs:.0f} s",
        result=str(tally),
        target="none" if rival.target is None else f"{rival.target:.0%}",
        met=tally.score >= (rival.target or 0),
    )
