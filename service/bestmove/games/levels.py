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


def _with_errors(*errors: float, deepest: int = _LADDER[-1].depth) -> list[Handicap]:
    return [
        step._replace(error=error, depth=min(step.depth, deepest))
        for step, error in zip(_LADDER, errors, strict=True)
    ]


_OWN_LADDERS: dict[str | None, list[Handicap]] = {
    "chess": _with_errors(11.5, 7.3, 6.1, 3.9, 3.8, 3, 2.2, 1.75, 1.2, deepest=7),
    "othello": _with_errors(80, 13, 7, 3.7, 2.7, 1.8, 1.15, 0.7, 0.3, deepest=7),
    "mnk": [
        Handicap(1, 1_000, _ALL, 3000, 0.62, finishes=False),
        Handicap(1, 2_000, _ALL, 70, 0.4, finishes=False),
        Handicap(1, 4_000, _ALL, 20, 0.25, finishes=False),
        Handicap(2, 6_000, _ALL, 20, 0.25, finishes=False),
        Handicap(2, 10_000, 24, 14, 0.15, finishes=False),
        Handicap(3, 16_000, 12, 10, 0.08, finishes=True),
        Handicap(4, 24_000, 8, 4, 0.02, finishes=True),
        Handicap(6, 40_000, 4, 1.5, 0, finishes=True),
        Handicap(8, 80_000, 3, 0.15, 0, finishes=True),
    ],
}
"""For the games in which the usual steps are uneven."""


def handicap(game: str | None, level: int) -> Handicap | None:
    return None if level == FULL_STRENGTH else _OWN_LADDERS.get(game, _LADDER)[level - 1]
