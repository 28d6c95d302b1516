"""The ladder of levels below full strength. benchmarks/levels.py measures its steps."""

from typing import NamedTuple

from bestmove.games.requests import FULL_STRENGTH


class Handicap(NamedTuple):
    """cpp/search/request.hpp explains each field."""

    depth: int
    nodes: int
    candidates: int
    error: float
    oversight: float
    finishes: bool


_ALL = 2**30
_LADDER = [
    Handicap(1, 1_000, _ALL, 24, 0.5, finishes=False),
    Handicap(1, 2_000, _ALL, 10, 0.35, finishes=False),
    Handicap(2, 4_000, _ALL, 6, 0.25, finishes=False),
    Handicap(2, 6_000, 24, 3.5, 0.15, finishes=False),
    Handicap(3, 10_000, 12, 2.2, 0.08, finishes=True),
    Handicap(4, 16_000, 8, 1.4, 0, finishes=True),
    Handicap(5, 24_000, 6, 0.8, 0, finishes=True),
    Handicap(6, 40_000, 4, 0.45, 0, finishes=True),
    Handicap(8, 80_000, 3, 0.15, 0, finishes=True),
]


def handicap(game: str | None, level: int) -> Handicap | None:
    return None if level == FULL_STRENGTH else _LADDER[level - 1]
