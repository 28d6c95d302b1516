"""The four games with networks, against another installation of bestmove."""

from collections.abc import Iterator
from functools import partial

from benchmarks.inputs import peer_path
from benchmarks.matches import chess_match, equal_time, openings
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played
from benchmarks.report import Row
from bestmove.learning.arena import Pairing

MOVE_MS = 10
MATCHES = [
    ("Five in a row", "mnk", openings.five_openings, 0.85),
    ("Othello", "othello", openings.othello_openings, 0.7),
    ("Checkers", "checkers", openings.checkers_openings, 0.65),
    ("Chess", "chess", openings.chess_openings, 0.7),
]


def play(python: str, game: str, our_ms: float, pairing: Pairing) -> Played:
    if game == "chess":
        uci = [python, "-P", "-m", "bestmove", "uci"]
        return chess_match.play(uci, {}, MOVE_MS, our_ms, pairing)
    with equal_time.script_player(python, "release_peer.py", game, MOVE_MS) as theirs:
        return equal_time.play_against(theirs, game, our_ms, pairing)


def run(scale: float) -> Iterator[Row]:
    python = peer_path("BESTMOVE_RELEASE", "the path of another installation's Python")
    for title, game, lines, target in MATCHES:
        rival = Rival("the release", MOVE_MS, target)
        yield equal_time.race(title, rival, partial(play, python, game), lines(), scale)
