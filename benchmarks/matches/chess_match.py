"""`bestmove uci` against Stockfish: one thread and 64 MB each, no books, tables or pondering."""

import sys
from collections.abc import Iterator
from functools import partial

from chess.engine import INFO_SCORE, ConfigMapping, Limit, SimpleEngine

import chess
from benchmarks.inputs import find_engine
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Rival
from benchmarks.matches.match import Played, play_one
from benchmarks.matches.openings import chess_openings
from benchmarks.report import Row
from bestmove.learning.arena import Pairing

MOVE_MS = 50
DECIDED = 700
"""A game ends once both engines have seen a lead of this many centipawns for three moves each."""
SETTINGS = {"Threads": 1, "Hash": 64, "Move Overhead": 0}
RIVALS = {
    "classical": Rival("Stockfish with its network off", MOVE_MS, target=0.62),
    "network": Rival("Stockfish", MOVE_MS, target=0.28),
}
LINES = list(RIVALS)


class Game:
    """What two UCI engines share: the board, and the leads that they have seen for White."""

    def __init__(self) -> None:
        self.board, self.leads = chess.Board(), [0] * 6

    def reply(self, engine: SimpleEngine, move_ms: float, moves: list[str]) -> chess.Move | None:
        """None resigns."""
        catch_up(self.board, moves)
        if self._is_lost():
            return None
        answer = engine.play(self.board, Limit(time=move_ms / 1000), info=INFO_SCORE)
        self.leads = [*self.leads[1:], answer.info["score"].white().score(mate_score=100_000)]
        return None if self._is_lost() else answer.move

    def _is_lost(self) -> bool:
        sign = 1 if self.board.turn == chess.WHITE else -1
        return all(sign * lead <= -DECIDED for lead in self.leads)


def catch_up(board: chess.Board, moves: list[str]) -> None:
    for move in moves[board.ply() :]:
        board.push_uci(move)


def play(
    command: list[str], options: ConfigMapping, their_ms: float, our_ms: float, pairing: Pairing
) -> Played:
    with (
        SimpleEngine.popen_uci([sys.executable, "-m", "bestmove", "uci"]) as ours,
        SimpleEngine.popen_uci(command) as theirs,
    ):
        ours.configure({**SETTINGS, "Lookup": False})
        theirs.configure({**SETTINGS, **options})
        for engine in (ours, theirs):
            engine.play(chess.Board(), Limit(depth=1))  # It sets itself up, off the clock.
        reply = Game().reply
        return play_one(
            "chess", pairing, partial(reply, ours, our_ms), partial(reply, theirs, their_ms)
        )


def run(scale: float, lines: list[str] = LINES) -> Iterator[Row]:
    stockfish = [find_engine("stockfish")]
    for line in lines:
        against = partial(play, stockfish, {"Use NNUE": line == "network"}, MOVE_MS)
        yield equal_time.race("Chess", RIVALS[line], against, chess_openings(), scale)
