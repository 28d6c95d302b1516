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
    Handicap(1, 1_000, _ALL, 80, 0.62, finishes=False),
    Handicap(1, 2_000, _ALL, 13, 0.4, finishes=False),
    Handicap(2, 4_000, _ALL, 7, 0.24, finishes=False),
    Handicap(2, 6_000, 24, 3.5, 0.1, finishes=False),
    Handicap(3, 10_000, 12, 2.2, 0.04, finishes=True),
    Handicap(4, 16_000, 8, 1.4, 0, finishes=True),
    Handicap(5, 24_000, 6, 0.8, 0, finishes=True),
    Handicap(6, 40_000, 4, 0.45, 0, finishes=True),
    Handicap(8, 80_000, 3, 0.15, 0, finishes=True),
]
_OWN_ERRORS: dict[str | None, list[float]] = {
    "chess": [30, 11, 7, 4, 3, 2, 1.2, 0.6, 0.2],
    "mnk": [3000, 200, 60, 12, 5, 2.5, 1.2, 0.6, 0.15],
}
"""For the games in which the ladder's errors make uneven steps."""


def handicap(game: str | None, level: int) -> Handicap | None:
    if level == FULL_STRENGTH:
        return None
    usual, errors = _LADDER[level - 1], _OWN_ERRORS.get(game)
    return usual._replace(error=errors[level - 1]) if errors else usual
