"""Labelled positions, as samples.hpp writes them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

WRITTEN = np.dtype([("label", "f4"), ("given", "f4"), ("bucket", "u2"), ("features", "u2")])


class Samples(NamedTuple):
    table: NDArray[Any]
    """A row of WRITTEN for each position."""
    starts: NDArray[np.int64]
    """Where each position's features begin."""
    features: NDArray[np.uint32]

    @classmethod
    def read(cls, parts: Iterable[bytes]) -> "Samples":
        tables, lists = bytearray(), bytearray()
        for part in map(memoryview, parts):
            end = 8 + part[:8].cast("Q")[0] * WRITTEN.itemsize
            tables += part[8:end]
            lists += part[end:]
        table = np.frombuffer(tables, WRITTEN)
        lengths = table["features"].astype(np.int64)
        features = np.frombuffer(lists, np.uint32)
        return cls(table, np.cumsum(lengths) - lengths, features)
