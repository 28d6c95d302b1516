"""Plays Othello against GRhino at equal time.

GRhino has levels of fixed depth and no clock. The match uses its strongest level that averages at
most MOVE_MS a move against itself, and we get that measured average as our limit for every move.
"""

import os
import random
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from statistics import fmean

import bestmove
from benchmarks.match import DRAW, LOSS, WIN, play_match
from benchmarks.report import Row

GAMES = 100
MOVE_MS = 100
TARGET = 0.75
LEVELS = range(1, 6)
TIMED_GAMES = 4
OPENING_PLIES = 8
LEVEL_DISCS = 4
COLOURS = {"x": "black", "o": "white"}


class Game:
    """A game whose moves GRhino follows, over the Go Text Protocol. Its book is off."""

    def __init__(self, level: int, opening: list[str]) -> None:
        program = shutil.which("gtp-rhino", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
        if program is None:
            raise SystemExit("The Othello match needs gtp-rhino, from Debian's grhino package.")
        self._rhino = subprocess.Popen(
            [program, f"--level={level}", "--book=0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.now = bestmove.position("othello")
        for move in opening:
            self.play(move)

    def play(self, move: str) -> None:
        if move != "pass":  # GRhino passes by itself
            self._ask(f"play {COLOURS[self.now.to_move]} {move}")
        self._advance(move)

    def let_rhino_play(self) -> None:
        self._advance(self._ask(f"genmove {COLOURS[self.now.to_move]}"))

    def close(self) -> None:
        self._rhino.communicate("quit\n")

    def _advance(self, move: str) -> None:
        self.now = bestmove.position("othello", self.now.position, moves=[move])

    def _ask(self, command: str) -> str:
        assert self._rhino.stdout is not None
        print(command, file=self._rhino.stdin, flush=True)
        reply, _blank = self._rhino.stdout.readline(), self._rhino.stdout.readline()
        if not reply.startswith("="):
            raise RuntimeError(f"GRhino answered {command!r} with {reply!r}")
        return reply[1:].strip()


def level_openings(count: int) -> list[list[str]]:
    """Different random openings that a short search finds about level."""
    rng = random.Random(0)
    found: dict[str, list[str]] = {}
    while len(found) < count:
        moves: list[str] = []
        for _ in range(OPENING_PLIES):
            moves.append(rng.choice(bestmove.position("othello", moves=moves).legal_moves))
        if abs(bestmove.search("othello", moves=moves, depth=6).value) <= LEVEL_DISCS:
            found[bestmove.position("othello", moves=moves).position] = moves
    return list(found.values())


def mean_move_ms(level: int, openings: list[list[str]]) -> float:
    """GRhino's pace against itself. It stops early once the mean is sure to pass MOVE_MS."""
    times: list[float] = []
    for opening in openings:
        with closing(Game(level, opening)) as game:
            while game.now.result is None and sum(times) < MOVE_MS * 60 * len(openings):
                start = time.perf_counter()
                game.let_rhino_play()
                times.append(1000 * (time.perf_counter() - start))
    return fmean(times)


def strongest_level(openings: list[list[str]]) -> tuple[int, float]:
    """The strongest level that fits the time, and its mean time for a move."""
    fitting = LEVELS[0], mean_move_ms(LEVELS[0], openings)
    for level in LEVELS[1:]:
        if (move_ms := mean_move_ms(level, openings)) > MOVE_MS:
            break
        fitting = level, move_ms
    return fitting


def play(level: int, move_ms: float, pairing: tuple[list[str], str]) -> float:
    opening, our_side = pairing
    with closing(Game(level, opening)) as game:
        while game.now.result is None:
            if game.now.to_move == our_side:
                answer = bestmove.search("othello", game.now.position, time_ms=move_ms)
                game.play(str(answer.best_move))
            else:
                game.let_rhino_play()
    return {our_side: WIN, "draw": DRAW}.get(game.now.result, LOSS)


def run(scale: float) -> Iterator[Row]:
    openings = level_openings(max(1, round(GAMES * scale / 2)))
    level, move_ms = strongest_level(openings[:TIMED_GAMES])
    tally = play_match(partial(play, level, move_ms), list(product(openings, COLOURS)))
    yield Row(
        f"Othello, {tally.games} games at equal time, both colours",
        f"at most {move_ms:.0f} ms a move",
        f"GRhino level {level}, {move_ms:.0f} ms a move on average",
        str(tally),
        f"{TARGET:.0%}",
        tally.score >= TARGET,
    )
