"""Five in a row against a program that speaks the Gomocup protocol, such as Rapfi."""

import select
import shlex
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.inputs import peer_path
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played
from benchmarks.matches.openings import FIVE_SIDE, five_openings
from benchmarks.report import Row
from bestmove.learning.arena import Pairing

MOVE_MS = 100


class Rule(NamedTuple):
    title: str
    number: int
    """In the protocol."""
    options: dict[str, int]
    target: float


FREE_STYLE = Rule("Five in a row", number=0, options={}, target=0.75)


class Peer:
    """One game's opponent, in its own process."""

    def __init__(self, command: list[str], rule: Rule) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.rule = rule
        self.rested = 0.0
        self._ask(f"START {FIVE_SIDE}")

    def reply(self, moves: list[str]) -> str:
        self._wait_until_it_listens()
        stones = (
            f"{ascii_lowercase.index(move[0])},{int(move[1:]) - 1},{1 + (len(moves) - ply) % 2}"
            for ply, move in enumerate(moves)
        )
        settings = [
            f"INFO rule {self.rule.number}",
            "INFO timeout_match 0",
            f"INFO timeout_turn {MOVE_MS}",
        ]
        column, row = map(int, self._ask(*settings, "BOARD", *stones, "DONE").split(","))
        return f"{ascii_lowercase[column]}{row + 1}"

    def _wait_until_it_listens(self) -> None:
        """Rapfi drops what comes right after its last move. The wait is not counted as its time."""
        started = time.perf_counter()
        while True:
            print("ABOUT", file=self.process.stdin, flush=True)
            if select.select([self.process.stdout], [], [], 0.02)[0]:
                break
        self.rested += time.perf_counter() - started

    def _ask(self, *lines: str) -> str:
        assert self.process.stdout
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        remarks = ("MESSAGE", "DEBUG", "name=")
        return next(line for line in self.process.stdout if not line.startswith(remarks))


def play(command: list[str], rule: Rule, our_ms: float, pairing: Pairing) -> Played:
    peer = Peer(command, rule)
    with peer.process:
        played = equal_time.play_against(peer.reply, "mnk", our_ms, pairing, rule.options)
        peer.process.terminate()
    return played._replace(their_seconds=played.their_seconds - peer.rested)


def race(rule: Rule, scale: float) -> Row:
    command = shlex.split(peer_path("BESTMOVE_GOMOCUP_PEER", "a program's command"))
    rival = Rival(Path(command[-1]).stem, MOVE_MS, rule.target)
    return equal_time.race(rule.title, rival, partial(play, command, rule), five_openings(), scale)


def run(scale: float) -> Iterator[Row]:
    yield race(FREE_STYLE, scale)
