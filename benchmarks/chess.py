"""Chess: perft beside Stockfish, and a match against Glaurung 2.2."""

from collections.abc import Iterator

from benchmarks import chess_match, chess_perft
from benchmarks.report import Row


def run(scale: float) -> Iterator[Row]:
    yield from chess_perft.run(scale)
    yield from chess_match.run(scale)
