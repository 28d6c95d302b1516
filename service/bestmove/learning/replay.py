"""The replay buffer: the latest labelled positions, as cpp/selfplay/samples.hpp makes them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove._core import games as core

_SAMPLE = np.dtype([("label", "f4"), ("given", "f4"), ("bucket", "u2"), ("features", "u2")])


class Samples(NamedTuple):
    table: NDArray[Any]
    """A _SAMPLE for each position."""
    starts: NDArray[np.int64]
    """Where each position's features begin."""
    features: NDArray[Any]


class Replay:
    """Once it is full, it forgets its older half."""

    def __init__(self, game: core.SelfPlay, most_bytes: int, most_feature: int) -> None:
        self.game = game
        rows, kind = most_bytes // 160, np.dtype(np.uint16 if most_feature < 2**16 else np.uint32)
        # The system gives memory only to the parts that are written.
        self.samples = Samples(
            np.empty(rows, _SAMPLE),
            np.zeros(rows + 1, np.int64),
            np.empty(rows * 140 // kind.itemsize, kind),
        )
        self.size = 0
        self.forgotten = 0
        self.games = 0

    @property
    def total(self) -> int:
        return self.forgotten + self.size

    def add(self, records: bytes) -> None:
        """Some lines of games. A bad one is refused with its number."""
        rows, features = self.game.samples(records)
        self.games += records.count(b"\n")
        new = np.frombuffer(rows, _SAMPLE)
        table, starts, pool = self.samples
        while self.size and (
            self.size + len(new) > len(table) or starts[self.size] + len(features) // 4 > len(pool)
        ):
            self._forget(self.size - self.size // 2)
        first, self.size = self.size, self.size + len(new)
        table[first : self.size] = new
        starts[first + 1 : self.size + 1] = starts[first] + np.cumsum(new["features"], dtype=int)
        pool[starts[first] : starts[self.size]] = np.frombuffer(features, np.uint32)

    def _forget(self, count: int) -> None:
        table, starts, pool = self.samples
        begin, end, kept = starts[count], starts[self.size], self.size - count
        table[:kept] = table[count : self.size]
        pool[: end - begin] = pool[begin:end]
        starts[: kept + 1] = starts[count : self.size + 1] - begin
        self.size, self.forgotten = kept, self.forgotten + count
