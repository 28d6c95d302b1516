"""The networks that are tried for a user's game: what they see, and how wide they are."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bestmove.games.model.inputs import Inputs, Pattern
from bestmove.games.model.model import Shape
from bestmove.learning.plan import Plan
from bestmove.learning.variables import HOLE

Offsets = list[tuple[int, int]]

_MOST_WEIGHTS = 770_000
"""With these, a model's file is under a megabyte."""
_DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class Design(NamedTuple):
    name: str
    inputs: Inputs
    shape: Shape
    kinds: tuple[int, ...] = ()
    """For each pattern, a number that it shares with those of the same form elsewhere."""

    def __str__(self) -> str:
        return f"{self.name}, with {self.shape.hidden} hidden units"


def designs_for(plan: Plan) -> list[Design]:
    """Training starts with the first."""
    name = "single places" if plan.inputs.sites else "the game's features"
    sizes = [size for size in (128, 64, 256) if plan.features * size <= _MOST_WEIGHTS] or [32]
    plain = [Design(name, plan.inputs, _shape(plan.features, size)) for size in sizes]
    forms = {"squares": _squares, "lines": _lines, "blocks": _blocks}
    return plain + [each for name in forms.items() if (each := _with_patterns(plan, *name))]


def _shape(inputs: int, hidden: int) -> Shape:
    return Shape(inputs, hidden, views=1, buckets=2)


def _rectangles(rows: int, columns: int) -> list[Offsets]:
    sizes = sorted({(rows, columns), (columns, rows)})
    return [list(itertools.product(range(height), range(width))) for height, width in sizes]


def _rays(length: int) -> list[Offsets]:
    return [[(down * i, right * i) for i in range(length)] for down, right in _DIRECTIONS]


def _squares(symbols: int, side: int) -> list[Offsets]:
    if symbols <= 4:
        return _rectangles(2, 2)
    return [[(0, 0), (0, 1), (1, 0)], [(0, 1), (1, 0), (1, 1)]] if symbols <= 8 else _rays(2)


def _lines(symbols: int, side: int) -> list[Offsets]:
    length = min(side, 5 if side >= 9 and symbols <= 3 else 4 if symbols <= 4 else 3)
    return _rays(length) if symbols <= 13 and length > 2 else []


def _blocks(symbols: int, side: int) -> list[Offsets]:
    if symbols <= 3:
        return _rectangles(3, 3)
    if side <= 3:
        return []
    return _rectangles(2, 3) if symbols <= 4 else _rectangles(2, 2) if symbols <= 12 else []


def _with_patterns(
    plan: Plan, name: str, forms: Callable[[int, int], list[Offsets]]
) -> Design | None:
    """Each place has its own weights if there is room. Otherwise all share those of their form."""
    found = list(_patterns(plan, forms))
    for is_shared, hidden in ((False, 64), (False, 32), (True, 64), (True, 32)):
        firsts: dict[object, int] = {}
        patterns, end = [], plan.features
        for kind, sites in found:
            owner = kind if is_shared else sites
            if owner not in firsts:
                firsts[owner] = end
                end += plan.inputs.sites[sites[0]].size ** len(sites)
            patterns.append(Pattern(sites, firsts[owner]))
        if patterns and end * hidden <= _MOST_WEIGHTS:
            kinds = [] if is_shared else [kind for kind, _ in found]
            numbers = tuple(map(list(dict.fromkeys(kinds)).index, kinds))
            inputs = replace(plan.inputs, patterns=tuple(patterns))
            return Design(name, inputs, _shape(end, hidden), numbers)
    return None


def _patterns(
    plan: Plan, forms: Callable[[int, int], list[Offsets]]
) -> Iterator[tuple[object, tuple[int, ...]]]:
    """Every place at which a form fits a grid: the pattern's kind, and its sites."""
    for grid in plan.grids:
        cells = {place: int(site) for place, site in np.ndenumerate(grid) if site != HOLE}
        if not cells:
            continue
        some = next(iter(cells.values()))
        board = next(index for index, sites in enumerate(plan.boards) if some in sites)
        symbols = plan.inputs.sites[some].size
        for number, form in enumerate(forms(symbols, min(len(grid), len(grid[0])))):
            for row, column in np.ndindex(len(grid), len(grid[0])):
                places = [(row + down, column + right) for down, right in form]
                if all(place in cells for place in places):
                    yield (board, number), tuple(cells[place] for place in places)
