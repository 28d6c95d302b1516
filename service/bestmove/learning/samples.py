"""Labelled positions, as cpp/selfplay/samples.hpp makes them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bestmove._core import games as core
from bestmove.errors import DamagedDataError, Error

_SAMPLE = np.dtype([("label", "f4"), ("given", "f4"), ("bucket", "u2"), ("features", "u2")])
_MOST_BYTES = 4 * 2**30


class Samples(NamedTuple):
    table: NDArray[Any]
    """A _SAMPLE for each position."""
    starts: NDArray[np.int64]
    """Where each position's features begin."""
    features: NDArray[np.uint32]


def read_samples(game: core.SelfPlay, files: Iterable[Path]) -> Samples:
    """Stops at the file with which the samples fill _MOST_BYTES."""
    tables, lists = bytearray(), bytearray()
    for path in files:
        number = 1
        try:
            for number, line in enumerate(path.read_bytes().splitlines(), 1):  # noqa: B007
                if line.strip():
                    rows, features = game.samples(line)
                    tables += rows
                    lists += features
        except (Error, OSError) as fault:
            raise DamagedDataError(f"{path}, line {number}: {fault}", "data") from None
        if len(tables) + len(lists) > _MOST_BYTES:
            break
    table = np.frombuffer(tables, _SAMPLE)
    lengths = table["features"].astype(np.int64)
    return Samples(table, np.cumsum(lengths) - lengths, np.frombuffer(lists, np.uint32))
