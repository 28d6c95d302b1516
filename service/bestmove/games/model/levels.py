"""Play below full strength: the ladder of levels, and the scale of `elo`."""

import math
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from bestmove.games.requests import FULL_STRENGTH, MAX_ELO, MIN_ELO, Depth
from bestmove.reading.validation import Nodes

ALL = 2**30
SAFE_LEAD, NEVER = 4.0, math.inf
"""A lead of four mistakes nearly always wins."""


class Handicap(NamedTuple):
    """cpp/search/request.hpp explains each field."""

    depth: Depth
    nodes: Nodes
    candidates: Annotated[int, Meta(ge=1, le=ALL)]
    error: Annotated[float, Meta(ge=0, le=1e9)]
    oversight: Annotated[float, Meta(ge=0, le=1)]
    safe_lead: Annotated[float, Meta(gt=0)]


Ladder = Annotated[
    tuple[Handicap, ...], Meta(min_length=FULL_STRENGTH - 1, max_length=FULL_STRENGTH - 1)
]
"""From level 1."""
Ratings = Annotated[tuple[int, ...], Meta(min_length=FULL_STRENGTH, max_length=FULL_STRENGTH)]
"""Each level's, in Elo: on the model's scale if it has one, and otherwise above level 1."""
ELO_STEP = 100
ELO_MARKS = range(MIN_ELO, MAX_ELO + 1, ELO_STEP)
Scale = Annotated[tuple[Handicap, ...], Meta(min_length=len(ELO_MARKS), max_length=len(ELO_MARKS))]
"""A player for each of those marks."""


def along(rungs: Sequence[Handicap], place: float) -> Handicap:
    """At 2.5, halfway from the third rung to the fourth. Sizes change by a steady factor."""
    low = min(int(place), len(rungs) - 2)
    weak, strong, part = rungs[low], rungs[low + 1], place - low

    def grown(start: float, end: float) -> float:
        return math.pow(start, 1 - part) * math.pow(end, part)

    def moved(start: float, end: float) -> float:
        return round(start + part * (end - start), 4)

    return Handicap(
        round(grown(weak.depth, strong.depth)),
        round(grown(weak.nodes, strong.nodes)),
        math.ceil(round(grown(weak.candidates, strong.candidates), 2)),  # With one, it cannot err.
        moved(weak.error, strong.error),
        moved(weak.oversight, strong.oversight),
        round(grown(weak.safe_lead, strong.safe_lead), 2),
    )


USUAL_LADDER = (
    Handicap(1, 1_000, ALL, 80, 0.62, NEVER),
    Handicap(1, 2_000, ALL, 13, 0.4, NEVER),
    Handicap(2, 4_000, ALL, 7, 0.24, NEVER),
    Handicap(2, 6_000, 24, 3.5, 0.1, NEVER),
    Handicap(3, 10_000, 12, 2.2, 0.04, SAFE_LEAD),
    Handicap(4, 16_000, 8, 1.4, 0, SAFE_LEAD),
    Handicap(5, 24_000, 6, 0.8, 0, SAFE_LEAD),
    Handicap(6, 40_000, 4, 0.45, 0, SAFE_LEAD),
    Handicap(8, 80_000, 3, 0.15, 0, SAFE_LEAD),
)
"""For a game with no model."""
