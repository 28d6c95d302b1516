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
MATCHES = {
    "mnk": ("Five in a row", openings.five_openings, 0.6),
    "othello": ("Othello", openings.othello_openings, 0.6),
    "checkers": ("Checkers", openings.checkers_openings, 0.6),
    "chess": ("Chess", openings.chess_openings, 0.7),
}
LINES = list(MATCHES)


def play(python: str, game: str, our_ms: float, pairing: Pairing) -> Played:
    if game == "chess":
        uci = [python, "-I", "-m", "bestmove", "uci"]
        return chess_match.play(uci, {"Lookup": False}, MOVE_MS, our_ms, pairing)
    with equal_time.script_player(python, "release_peer.py", game, MOVE_MS) as theirs:
        return equal_time.play_against(theirs, game, our_ms, pairing)


def run(scale: float, lines: list[str] = LINES) -> Iterator[Row]:
    python = peer_path("BESTMOVE_RELEASE", "the path of another installation's Python")
    for game in lines:
        title, starts, target = MATCHES[game]
        rival = Rival("the release", MOVE_MS, target)
        yield equal_time.race(title, rival, partial(play, python, game), starts(), scale)
