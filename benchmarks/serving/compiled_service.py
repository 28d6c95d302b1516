"""The service's deadlines and overload, in compiled games with their models."""

from collections.abc import Iterator

from benchmarks.report import Row
from benchmarks.serving.service import deadlines, overload


def run(scale: float) -> Iterator[Row]:
    yield from deadlines(max(2, round(300 * scale)), examples=("draughts", "ultimate"))
    yield from overload(max(2.0, 60 * scale), "ultimate", games="ultimate")
