"""Othello: exact endgames on both builds, and a match against GRhino."""

from collections.abc import Iterator

from benchmarks import othello_endgames, othello_match
from benchmarks.report import Row


def run(scale: float) -> Iterator[Row]:
    yield from othello_endgames.run(scale)
    yield from othello_match.run(scale)
