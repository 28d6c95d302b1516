"""Five in a row against a program that speaks the Gomocup protocol, such as Rapfi.

BESTMOVE_GOMOCUP_PEER is the command that starts it. Programs differ in how much of their time they
use, so each of our moves gets the time that the peer has taken on average in that game.
"""

import os
import random
import shlex
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean
from string import ascii_lowercase

import bestmove
from benchmarks.match import DRAW, LOSS, WIN, play_match
from benchmarks.report import Row

GAMES = 200
MOVE_MS = 100
SIDE = 15


class Peer:
    """One game's opponent, in its own process."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.thinking_ms: list[float] = []
        self._ask(f"START {SIDE}")

    def reply(self, moves: list[str]) -> str:
        stones = (
            f"{ascii_lowercase.index(move[0])},{int(move[1:]) - 1},{1 + (len(moves) - ply) % 2}"
            for ply, move in enumerate(moves)
        )
        settings = ["INFO rule 0", "INFO timeout_match 0", f"INFO timeout_turn {MOVE_MS}"]
        time.sleep(0.02)  # Rapfi drops a command that comes right after its last move.
        started = time.perf_counter()
        column, row = map(int, self._ask(*settings, "BOARD", *stones, "DONE").split(","))
        # Forced moves come at once, from both sides, and say nothing of the time for the others.
        if (taken_ms := 1000 * (time.perf_counter() - started)) > MOVE_MS / 5:
            self.thinking_ms.append(taken_ms)
        return f"{ascii_lowercase[column]}{row + 1}"

    def _ask(self, *lines: str) -> str:
        assert self.process.stdout
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        return next(
            line for line in self.process.stdout if not line.startswith(("MESSAGE", "DEBUG"))
        )


def even_openings() -> Iterator[list[str]]:
    """Three to six random stones, in a square of six cells, that leave neither side far ahead."""
    generator = random.Random(0)
    while True:
        left, top = generator.randrange(SIDE - 5), generator.randrange(SIDE - 5)
        cells = [f"{ascii_lowercase[left + x]}{top + y + 1}" for x in range(6) for y in range(6)]
        moves = generator.sample(cells, generator.randint(3, 6))
        if abs(bestmove.search("mnk", moves=moves, nodes=10_000).value) < 0.1:
            yield moves


def play(command: list[str], pairing: tuple[list[str], str]) -> float:
    opening, our_side = pairing
    moves = list(opening)
    peer = Peer(command)
    with peer.process:
        while not (now := bestmove.position("mnk", moves=moves)).result:
            if now.to_move == our_side:
                time_ms = round(fmean(peer.thinking_ms or [MOVE_MS * 0.75]))
                moves.append(str(bestmove.search("mnk", moves=moves, time_ms=time_ms).best_move))
            else:
                moves.append(peer.reply(moves))
        peer.process.terminate()
    return {our_side: WIN, "draw": DRAW}.get(now.result, LOSS)


def run(scale: float) -> Iterator[Row]:
    command = shlex.split(os.environ.get("BESTMOVE_GOMOCUP_PEER", ""))
    if not command:
        raise SystemExit("This benchmark needs a program's command in BESTMOVE_GOMOCUP_PEER.")
    openings = islice(even_openings(), max(1, round(GAMES * scale / 2)))
    tally = play_match(partial(play, command), [(line, side) for line in openings for side in "xo"])
    yield Row(
        work=f"Five in a row, {tally.games} games at up to {MOVE_MS} ms a move",
        ours=f"{tally.wins} wins",
        peer=f"{Path(command[-1]).stem}: {tally.losses} wins",
        result=str(tally),
        target="50%",
        met=tally.score >= 0.5,
    )
