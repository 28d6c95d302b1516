"""`bestmove uci` against Stockfish: one thread and 64 MB each, no books, tables or pondering."""

import sys
import time
from collections.abc import Iterator
from functools import partial

from chess.engine import INFO_SCORE, ConfigMapping, Limit, SimpleEngine

import chess
from benchmarks.inputs import find_engine
from benchmarks.matches import equal_time
from benchmarks.matches.equal_time import Pairing, Played, Rival
from benchmarks.matches.match import DRAW, LOSS, WIN
from benchmarks.matches.openings import chess_openings
from benchmarks.report import Row

MOVE_MS = 50
DECIDED = 700
"""A game ends once both engines have seen a lead of this many centipawns for three moves each."""
SETTINGS = {"Threads": 1, "Hash": 64, "Move Overhead": 0}


def is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


def play(
    command: list[str], options: ConfigMapping, their_ms: float, our_ms: float, pairing: Pairing
) -> Played:
    board = chess.Board()
    for move in pairing.opening:
        board.push_uci(move)
    us = chess.WHITE if pairing.our_side == "white" else chess.BLACK
    with (
        SimpleEngine.popen_uci([sys.executable, "-m", "bestmove", "uci"]) as ours,
        SimpleEngine.popen_uci(command) as theirs,
    ):
        ours.configure({**SETTINGS, "Lookup": False})
        theirs.configure({**SETTINGS, **options})
        seconds = {ours: 0.0, theirs: 0.0}
        for engine in seconds:
            engine.play(chess.Board(), Limit(depth=1))  # It sets itself up, off the clock.
        leads = [0] * 6
        while not is_over(board) and min(leads) < DECIDED and max(leads) > -DECIDED:
            engine, move_ms = (ours, our_ms) if board.turn == us else (theirs, their_ms)
            started = time.perf_counter()
            answer = engine.play(board, Limit(time=move_ms / 1000), info=INFO_SCORE)
            seconds[engine] += time.perf_counter() - started
            leads = [*leads[1:], answer.info["score"].pov(us).score(mate_score=100_000)]
            board.push(answer.move)
    if board.is_checkmate():
        points = LOSS if board.turn == us else WIN
    else:
        points = DRAW if is_over(board) else WIN if leads[-1] > 0 else LOSS
    return Played(points, seconds[ours], seconds[theirs])


def run(scale: float) -> Iterator[Row]:
    stockfish = [find_engine("stockfish")]
    games = equal_time.pairings("chess", chess_openings(), scale)
    for rival, network in (
        (Rival("Stockfish with its network off", MOVE_MS, target=0.35), False),
        (Rival("Stockfish", MOVE_MS, target=None), True),
    ):
        against = partial(play, stockfish, {"Use NNUE": network}, rival.move_ms)
        yield equal_time.race("Chess", rival, against, games)
