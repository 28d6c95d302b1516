"""A line of the benchmark table, and what it takes to make one."""

import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    result: str
    target: str
    met: bool


HEADER = "| work | bestmove | beside | result | target | met |\n|---|---|---|---|---|---|"


def as_markdown(row: Row) -> str:
    return "| " + " | ".join([*row[:-1], "yes" if row.met else "**no**"]) + " |"


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """The result of `work`, and the seconds that it took."""
    started = time.perf_counter()
    result = work()
    return result, time.perf_counter() - started


def ratio_row(work: str, ours: float, peer: str, theirs: float, target: float) -> Row:
    """Compares two times, in seconds."""
    ratio = theirs / ours
    result = f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}× as fast"
    return Row(work, _time(ours), f"{peer}: {_time(theirs)}", result, f"{target}×", ratio >= target)


def _time(seconds: float) -> str:
    return f"{seconds:,.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
