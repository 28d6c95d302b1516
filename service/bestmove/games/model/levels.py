"""The ladder of levels below full strength."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from bestmove.games.requests import FULL_STRENGTH, Depth
from bestmove.reading.validation import Nodes

_ALL = 2**30


class Handicap(NamedTuple):
    """cpp/search/request.hpp explains each field."""

    depth: Depth
    nodes: Nodes
    candidates: Annotated[int, Meta(ge=1, le=_ALL)]
    error: Annotated[float, Meta(ge=0, le=1e9)]
    oversight: Annotated[float, Meta(ge=0, le=1)]
    finishes: bool


Ladder = Annotated[
    tuple[Handicap, ...], Meta(min_length=FULL_STRENGTH - 1, max_length=FULL_STRENGTH - 1)
]
"""From level 1."""

USUAL_LADDER = (
    Handicap(1, 1_000, _ALL, 80, 0.62, finishes=False),
    Handicap(1, 2_000, _ALL, 13, 0.4, finishes=False),
    Handicap(2, 4_000, _ALL, 7, 0.24, finishes=False),
    Handicap(2, 6_000, 24, 3.5, 0.1, finishes=False),
    Handicap(3, 10_000, 12, 2.2, 0.04, finishes=True),
    Handicap(4, 16_000, 8, 1.4, 0, finishes=True),
    Handicap(5, 24_000, 6, 0.8, 0, finishes=True),
    Handicap(6, 40_000, 4, 0.45, 0, finishes=True),
    Handicap(8, 80_000, 3, 0.15, 0, finishes=True),
)
"""For a game with no model. Training starts from it."""
