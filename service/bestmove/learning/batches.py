"""Makes a batch for the fit: turns each position by a random symmetry, and adds its patterns."""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from bestmove.games.model.inputs import Inputs
from bestmove.learning.replay import Samples

Rows = NDArray[np.int64]


class Expansion(NamedTuple):
    symmetries: NDArray[np.int32]
    """A row for each, or none. It has -1 for a feature whose image is not known."""
    ends: NDArray[np.int32]
    """Feature f's parts are from ends[f] to ends[f + 1]."""
    parts: NDArray[np.int32]
    """A pattern, and what the feature adds to its index."""
    firsts: NDArray[np.int32]
    """Each pattern's first feature."""

    @classmethod
    def of(cls, inputs: Inputs | None, symmetries: list[list[int]]) -> "Expansion":
        sites, patterns = (inputs.sites, inputs.patterns) if inputs else ((), ())
        parts: list[list[tuple[int, int]]] = [[] for _ in range(sum(s.size for s in sites) + 2)]
        for number, pattern in enumerate(patterns):
            for place, site in enumerate(sites[each] for each in pattern.sites):
                for symbol in range(site.size):
                    parts[site.first + symbol].append((number, symbol * site.size**place))
        return cls(
            np.array(symmetries or [[]], np.int32)[: len(symmetries)],
            np.cumsum([0, *map(len, parts)], dtype=np.int32),
            np.array([part for each in parts for part in each], np.int32).reshape(-1, 2),
            np.array([pattern.first for pattern in patterns], np.int32),
        )


def make_batch(samples: Samples, rows: Rows, turns: Rows, expansion: Expansion) -> Samples:
    """`turns` has a symmetry's number for each row."""
    table, starts = samples.table[rows], samples.starts[rows]
    room = table["features"].sum(dtype=int) + len(rows) * len(expansion.firsts) + 1
    batch = Samples(table, starts, np.empty(room, np.uint32))
    _expand(samples.features, turns, expansion, batch)
    return batch


@numba.njit(nogil=True)
def _expand(pool: NDArray[np.uint32], turns: Rows, expansion: Expansion, batch: Samples) -> None:
    symmetries, ends, parts, firsts = expansion
    table, starts, features = batch
    indices, end = np.zeros(len(firsts), np.int32), 0
    for row in range(len(table)):
        start, count = starts[row], table[row].features
        is_turned = len(symmetries) > 0
        if is_turned:
            for i in range(count):
                image = symmetries[turns[row], pool[start + i]]
                features[end + i] = image
                is_turned &= image >= 0
        if not is_turned:
            for i in range(count):
                features[end + i] = pool[start + i]
        starts[row], end = end, end + count
        if len(firsts):
            for i in range(end - count, end):
                for part in range(ends[features[i]], ends[features[i] + 1]):
                    indices[np.uint32(parts[np.uint32(part), 0])] += parts[np.uint32(part), 1]
            for pattern in range(len(firsts)):
                features[end] = firsts[pattern] + indices[pattern]
                end += indices[pattern] != 0
                indices[pattern] = 0
        table[row].features = end - starts[row]
