"""Features that are alike learn together, through *virtual features* that only the fit knows.

A piece on a cell also counts as that piece anywhere, a pattern as that pattern anywhere, and a
count as so many units. Each step of a virtual feature is added to its members' weights.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove.learning.designs import Design
from bestmove.learning.weights import Floats

_LEAST_COUNT_SYMBOLS = 5


class Kinship(NamedTuple):
    """A row for each member of each virtual feature."""

    members: NDArray[np.uint32]
    virtuals: NDArray[np.uint32]
    shares: Floats


NO_KINSHIP = Kinship(np.empty(0, np.uint32), np.empty(0, np.uint32), np.empty(0, np.float32))


def periodic_kinship(inputs: int, period: int) -> Kinship:
    members = np.arange(inputs, dtype=np.uint32)
    return Kinship(members, members % period, np.ones(inputs, np.float32)) if period else NO_KINSHIP


def kinship_of(design: Design, boards: list[list[int]]) -> Kinship:
    sites, rows = design.inputs.sites, list[tuple[int, object, float]]()
    for number, board in enumerate(boards):
        for site in (sites[each] for each in board):
            rows += [(site.first + s, ("piece", number, s), 1) for s in range(1, site.size)]
    for site in sites:
        if len(site.fields) == 1 and site.size >= _LEAST_COUNT_SYMBOLS:
            zero = site.symbols.index(0) if 0 in site.symbols else len(site.symbols) / 2
            unit = len(site.symbols) ** -0.5
            ranks = ((symbol, rank - zero) for rank, symbol in enumerate(site.symbols) if symbol)
            rows += [(site.first + s, ("count", site.first), rank * unit) for s, rank in ranks]
    for pattern, kind in zip(design.inputs.patterns, design.kinds, strict=False):
        size = sites[pattern.sites[0]].size ** len(pattern.sites)
        rows += [(pattern.first + index, ("pattern", kind, index), 1) for index in range(1, size)]
    if not rows:
        return NO_KINSHIP
    members, virtuals, shares = zip(*rows, strict=True)
    numbers = {virtual: number for number, virtual in enumerate(dict.fromkeys(virtuals))}
    return Kinship(
        np.array(members, np.uint32),
        np.array([numbers[virtual] for virtual in virtuals], np.uint32),
        np.array(shares, np.float32),
    )
