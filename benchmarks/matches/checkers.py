"""Checkers against Marcher."""

import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.inputs import peer_path
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played
from benchmarks.matches.openings import checkers_openings
from benchmarks.report import Row
from bestmove.learning.arena import Pairing

MARCHER = Rival("Marcher", move_ms=50, target=0.92)


def play(folder: str, our_ms: float, pairing: Pairing) -> Played:
    with equal_time.script_player(
        sys.executable, "marcher_peer.py", folder, MARCHER.move_ms
    ) as theirs:
        return equal_time.play_against(theirs, "checkers", our_ms, pairing)


def run(scale: float) -> Iterator[Row]:
    folder = peer_path("BESTMOVE_MARCHER", "the folder of Marcher's module")
    yield equal_time.race("Checkers", MARCHER, partial(play, folder), checkers_openings(), scale)
