"""How long to think about a move."""

from typing import NamedTuple

EXPECTED_MOVES = 28
"""The clock is shared among this many moves, unless fewer remain before more time is added."""


class Allowance(NamedTuple):
    usual_ms: float
    longest_ms: float

    def is_spent(self, elapsed_ms: float, steady_depths: int) -> bool:
        """Whether to start no further depth, when the last few have all chosen the same move."""
        # The next depth takes nearly as long as all before it, so the usual share is about half.
        share = max(0.45, 1.0 - 0.1 * steady_depths)
        return elapsed_ms >= share * self.usual_ms


def allowance(numbers: dict[str, int], mover: str, overhead_ms: int) -> Allowance | None:
    """The time for a `go` with these numbers, or None if it sets none."""
    if "movetime" in numbers:
        return Allowance(float("inf"), max(1, numbers["movetime"]))
    if f"{mover[0]}time" not in numbers:
        return None
    left = numbers[f"{mover[0]}time"] - overhead_ms
    increment = numbers.get(f"{mover[0]}inc", 0)
    moves = min(max(numbers.get("movestogo", 0), 0) or EXPECTED_MOVES, EXPECTED_MOVES)
    usual = max(1, (left + (moves - 1) * (increment - overhead_ms)) / moves)
    longest = max(1, min(4 * usual, (0.9 if moves == 1 else 0.6) * left))
    return Allowance(min(usual, longest), longest)
