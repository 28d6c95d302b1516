"""A line of the benchmark table."""

from typing import NamedTuple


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
