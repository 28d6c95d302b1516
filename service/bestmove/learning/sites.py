"""Makes sites of a game's variables. The cells of one board share their symbols."""

import collections
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bestmove.games.model.inputs import MOVERS, Field, Site
from bestmove.learning.variables import HOLE, MOST_VALUES, Numbers, Variables, arrays_of

_LEAST_CELLS = 6
_MOST_COMBINATIONS, _MOST_SYMBOLS = 4096, 32
_MOST_FEATURES = 20_000


class Sites(NamedTuple):
    sites: list[Site]
    boards: list[Numbers]
    """The sites' numbers, in the shapes that the state gives them. The largest board is first."""


def find_sites(variables: Variables, shape: Sequence[int] | None) -> Sites:
    """`shape` is that of a state which comes as one flat list, if it is known."""
    maker, by_shape = _Maker(variables), collections.defaultdict[object, list[Numbers]](list)
    alone = []
    for array in arrays_of(variables.paths):
        is_whole = shape and array.size == math.prod(shape)
        for plane in _planes(array.reshape(shape).squeeze() if shape and is_whole else array):
            columns = variables.values[:, plane[plane != HOLE]]
            if plane.size < _LEAST_CELLS:
                alone += plane[plane != HOLE].tolist()
            elif (columns == columns[:, :1]).all():  # such as a plane that says whose turn it is
                alone.append(int(plane.max()))
            else:
                by_shape[plane.shape].append(plane)
    boards = [board for planes in by_shape.values() for board in maker.add_boards(planes)]
    for number in {variables.values[:, each].tobytes(): each for each in alone[::-1]}.values():
        maker.add_alone(number)
    return Sites(maker.sites, sorted(boards, key=lambda board: -(board != HOLE).sum()))


def _planes(array: Numbers) -> Sequence[Numbers]:
    """An array may be several views of one board, along its first axis or its last."""
    first, last = array.shape[0], array.shape[-1]
    if array.ndim == 1 or (array.ndim != 3 and len(set(array.shape)) == 1):
        return [array]
    if array.ndim == 2 and (max(first, last) < 16 or max(first, last) <= 2 * min(first, last)):
        return [array]
    if array.ndim > 2 and first != last and array.shape[1] in (first, last):
        return list(np.moveaxis(array, -1 if array.shape[1] == first else 0, 0))  # a square board
    return list(np.moveaxis(array, -1 if last < first else 0, 0))


class _Maker:
    def __init__(self, variables: Variables) -> None:
        self._paths, self._values = variables.paths, variables.values
        self.sites: list[Site] = []

    def add_alone(self, number: int) -> None:
        if len(values := _steps(self._values[:, number])) > 1:
            self._add([number], [values], range(1, len(values) + 1))

    def add_boards(self, planes: list[Numbers]) -> Iterator[Numbers]:
        """One board, unless its cells would have too many symbols."""
        cells = np.stack(planes, axis=-1)
        varies = (self._values != self._values[0]).any(axis=0)
        is_used = (cells != HOLE).all(axis=-1) & varies[cells].any(axis=-1)
        if not is_used.any():
            return
        seen = [self._values[:, numbers] for numbers in cells[is_used].T]
        steps = [_steps(each) for each in seen]
        size = math.prod(map(len, steps))
        counts = np.ones(_MOST_COMBINATIONS, np.int64)
        if size <= _MOST_COMBINATIONS:
            counts = np.bincount(combination(steps, seen).ravel(), minlength=size)
        if len(planes) > 1 and np.count_nonzero(counts) > _MOST_SYMBOLS:
            for plane in planes:
                yield from self.add_boards([plane])
            return
        # The commonest is the empty cell, as is whatever has not been seen.
        counts[counts.argmax()] = 0
        symbols = (np.cumsum(counts > 0) * (counts > 0)).tolist()
        board = np.full(is_used.shape, HOLE)
        board[is_used] = [self._add(numbers, steps, symbols) for numbers in cells[is_used].tolist()]
        yield board

    def _add(self, numbers: list[int], steps: list[tuple[int, ...]], symbols: Sequence[int]) -> int:
        first = self.sites[-1].first + self.sites[-1].size if self.sites else MOVERS
        if first > _MOST_FEATURES:
            return HOLE
        fields = tuple(map(Field, (self._paths[number] for number in numbers), steps))
        self.sites.append(Site(fields, tuple(symbols), first))
        return len(self.sites) - 1


def _steps(seen: Numbers) -> tuple[int, ...]:
    """All the values, or if they are many, some that are evenly spread among those seen."""
    values = np.unique(seen)
    if len(values) > MOST_VALUES:
        values = np.unique(np.sort(seen, axis=None)[:: seen.size // (MOST_VALUES // 2) + 1])
    return tuple(values.tolist())


def combination(steps: Sequence[Sequence[int]], seen: Sequence[Numbers]) -> Numbers:
    """The index into a site's symbols, for its fields' values."""
    index = np.zeros_like(seen[0])
    for values, column in zip(steps, seen, strict=True):
        index = index * len(values) + np.searchsorted(values[1:], column, side="right")
    return index


def symbols_of(sites: Sequence[Site], records: Numbers) -> Numbers:
    """A row for each record, which has the sites' fields in order, and a column for each site."""
    columns = iter(records.T)
    found = []
    for fields, symbols, _ in sites:
        seen = [next(columns) for _ in fields]
        found.append(np.take(symbols, combination([field.values for field in fields], seen)))
    return np.stack(found, axis=1)
