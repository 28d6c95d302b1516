"""Finds the small numbers that make up a game's states, and the arrays that they form."""

import collections
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove._core import games as core
from bestmove.games.compiled.layout import layout_of, locate
from bestmove.games.model.fitting import read_records
from bestmove.games.model.places import MOST_PLACES, Path, observe, places_in
from bestmove.protocol import Game, is_compiled

Numbers = NDArray[np.int64]

MOST_VALUES = 128
HOLE = -1
"""In an array of variables or of sites, where there is none."""
_MOST_READINGS = 2**24
"""Of all the variables in all the states. This bounds the memory."""
_MOST_BITS = 512
_LONGEST_PILE = 32
"""A list that can grow longer than this is taken for a history of the moves."""


class Variables(NamedTuple):
    paths: list[Path]
    values: Numbers
    """A row for each state, and a column for each path."""
    lengths: dict[Path, int]
    """Those that never change."""


def read(rules: Game[Any, Any], paths: list[Path], states: list[Any]) -> Numbers:
    """Of large states, it reads only the first."""
    states = states[: _MOST_READINGS // (len(paths) + 1)]
    records = b"".join(read_records(rules, paths, states))
    return np.frombuffer(records, np.int64).reshape(len(states), len(paths))


def find_variables(rules: Game[Any, Any], states: list[Any]) -> Variables:
    """A wide number, such as a bitboard, gives a variable for each bit."""
    bits: dict[Path, int] = {}
    for state in states[:: len(states) // 1500 * 2 + 1]:
        for path, width in itertools.islice(places_in(observe(rules, state)), MOST_PLACES):
            if path in bits or len(bits) < MOST_PLACES:
                bits[path] = max(width, bits.get(path, 0))
    columns = dict(zip(bits, read(rules, list(bits), states).T, strict=True))
    lengths = {path: column for path, column in columns.items() if path and path[-1] is None}
    fixed = {path: int(column[0]) for path, column in lengths.items() if _is_constant(column)}
    histories = [
        path[:-1]
        for path, column in lengths.items()
        if column.max() > _LONGEST_PILE and column.max() > 2 * column.min() >= 0
    ]
    columns = {
        path: column
        for path, column in columns.items()
        if path not in fixed and not any(path[: len(each)] == each for each in histories)
    }
    wide = {path for path, column in columns.items() if _is_wide(column, bits[path])}
    hashes = {path for path in wide if bits[path] <= 64 and _is_hash(columns[path])}
    widths = collections.defaultdict[int, int](int)  # Bitboards side by side get the same.
    for path in wide - hashes:
        widths[len(path)] = max(widths[len(path)], _width(columns[path], bits[path]))
    paths: list[Path] = []
    for path in columns:
        if path not in hashes:
            paths += [(*path, bit) for bit in range(widths[len(path)])] if path in wide else [path]
    if is_compiled(rules):  # An array's numbers may have fewer bits than those beside them.
        layout = layout_of(states[0], "state")
        paths = [path for path in paths if locate(layout, path)]
    del paths[MOST_PLACES:]
    return Variables(paths, read(rules, paths, states), fixed)


def _is_constant(column: Numbers) -> bool:
    return bool((column == column[0]).all())


def _is_wide(column: Numbers, bits: int) -> bool:
    """A count or a score moves by small steps. A set of bits leaps when its highest changes."""
    if bits > 64:
        return True
    values = np.unique(column)
    may_be_absent = values[0] == core.ABSENT and bits < 63  # ABSENT is also the top bit alone.
    if not bits or may_be_absent or len(values) <= MOST_VALUES:
        return False
    is_dense = int(values[-1]) - int(values[0]) < 2 * len(values)
    return not (is_dense and np.quantile(np.abs(np.diff(column)), 0.95) < len(values) / 8)


def _width(column: Numbers, bits: int) -> int:
    if bits > 64:
        return min(bits, _MOST_BITS)
    return int(column.max()).bit_length() if column.min() >= 0 else 32 if bits <= 32 else 64


def _is_hash(column: Numbers) -> bool:
    """Half of its bits change from one turn to the next of the same player."""
    changed = np.bitwise_count((column[2:] ^ column[:-2]).view(np.uint64)).mean()
    used = np.bitwise_count(np.bitwise_or.reduce(column).view(np.uint64))
    return bool(used >= 24 and changed > 0.4 * used)


def arrays_of(paths: list[Path]) -> Iterator[Numbers]:
    """The variables' numbers, laid out by the indices in their paths. Each is in one array."""
    groups = collections.defaultdict[tuple[object, ...], list[list[int]]](list)
    for number, path in enumerate(paths):
        parts = [_indices(step) for step in path]
        # The number of indices that a key gives is part of its kind.
        kind = tuple(
            (type(step), len(part)) if part else step
            for step, part in zip(path, parts, strict=True)
        )
        groups[kind].append([*itertools.chain(*parts), number])
    for steps, rows in groups.items():
        has_keys = any(isinstance(step, tuple) and step[0] is tuple for step in steps)
        yield from _boxes(np.array(rows), 0.4 if has_keys else 1)


def _indices(step: Any) -> list[int]:
    if isinstance(step, tuple):
        parts = [_indices(part) for part in step]
        return [*itertools.chain(*parts)] if all(parts) else []
    return [step] if isinstance(step, int) else []


def _boxes(rows: Numbers, least_fill: float) -> Iterator[Numbers]:
    """A row is some indices and a variable. What does not fill a box is split by the first."""
    if len(rows) == 1:
        yield rows[:, -1]
        return
    indices = rows[:, :-1] - rows[:, :-1].min(axis=0)
    shape = indices.max(axis=0) + 1
    if len(rows) >= (least_fill if len(shape) > 1 else 0.4) * shape.prod(dtype=float):
        box = np.full(shape, HOLE)
        box[*indices.T] = rows[:, -1]
        yield box.squeeze()
        return
    for first in np.unique(indices[:, 0]):
        yield from _boxes(rows[indices[:, 0] == first, 1:], least_fill)
