"""The match of `five_in_a_row` under the standard rule, by which six in a row do not win."""

from collections.abc import Iterator

from benchmarks.matches.five_in_a_row import Rule, race
from benchmarks.report import Row

STANDARD = Rule("Exactly five in a row", number=1, options={"overlines": 0}, target=0.55)


def run(scale: float) -> Iterator[Row]:
    yield race(STANDARD, scale)
