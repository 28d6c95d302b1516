"""Stockfish at a stated rating, as a player of `bestmove.match`."""

import contextlib
from collections.abc import Iterator

from chess.engine import Limit, SimpleEngine

import chess
from benchmarks.inputs import find_engine
from bestmove.learning.players import Function

RATINGS = (1400, 1800, 2200, 2600)
NODES = 10_000
"""For each move. Unlike time, they are the same on a busy machine."""


@contextlib.contextmanager
def stockfish_at(elo: int) -> Iterator[Function]:
    """It plays one game at a time. Its errors are its own, and have no seed."""
    with SimpleEngine.popen_uci(find_engine("stockfish")) as engine:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Hash": 1})
        board, game = chess.Board(), object()

        def reply(moves: list[str]) -> chess.Move | None:
            nonlocal game
            if len(moves) < 2:
                board.reset()
                game = object()
            for move in moves[board.ply() :]:
                board.push_uci(move)
            return engine.play(board, Limit(nodes=NODES), game=game).move

        yield reply
