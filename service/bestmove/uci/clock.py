"""The time that a `go` allows."""

from typing import NamedTuple

from bestmove.games.clock import TimeManager
from bestmove.games.requests import DEFAULT_TIME_MS

_REPLY_MS = 3
"""From the search's end until the interface has its move."""


class Allowance(NamedTuple):
    longest_ms: float
    manager: TimeManager | None
    """On a clock, it may end the search sooner."""


def allowance(numbers: dict[str, int], mover: str, overhead_ms: int) -> Allowance | None:
    """The time for a `go` with these numbers, or None if it sets none."""
    limits, manager = [], None
    if "movetime" in numbers:
        movetime = max(numbers["movetime"], 1)
        limits.append(max(movetime - overhead_ms - _REPLY_MS, movetime / 4))
    if (clock := numbers.get(f"{mover[0]}time")) is not None:
        increment, moves = numbers.get(f"{mover[0]}inc", 0), max(numbers.get("movestogo", 0), 0)
        manager = TimeManager(clock, increment, moves, overhead_ms)
        limits.append(manager.longest_ms)
    elif not limits and numbers.keys() & {"wtime", "btime", "winc", "binc", "movestogo"}:
        limits.append(DEFAULT_TIME_MS)  # There is a clock, but the mover's is not known.
    return Allowance(min(limits), manager) if limits else None
