"""Checkers against Marcher."""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.inputs import peer_path
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Pairing, Played, Rival
from benchmarks.matches.openings import checkers_openings
from benchmarks.report import Row

MARCHER = Rival("Marcher", move_ms=50, target=0.8)


def play(folder: str, our_ms: float, pairing: Pairing) -> Played:
    ours = equal_time.our_mover("checkers", our_ms)
    with equal_time.script_mover(
        sys.executable, "marcher_peer.py", folder, MARCHER.move_ms
    ) as theirs:
        return equal_time.play_out("checkers", pairing, ours, theirs)


def run(scale: float) -> Iterator[Row]:
    folder = peer_path("BESTMOVE_MARCHER", "the folder of Marcher's module")
    games = equal_time.pairings("checkers", checkers_openings(), scale)
    yield equal_time.race("Checkers", MARCHER, partial(play, folder), games)
