"""How long to think about a move, given the time on the clock."""

EXPECTED_MOVES = 28
"""The clock is shared among this many moves, unless fewer remain before more time is added."""
OVERHEAD_MS = 4
"""What a move costs besides its search, unless the caller knows better."""
RESERVE_MS = 20
"""Never spent: it covers one late reply."""
GLANCE_MS = 2
"""A lone legal move is searched this long, only so that it has a value."""


class TimeManager:
    """The time for one move. It spends less when the best move stays the same."""

    def __init__(
        self,
        clock_ms: float,
        increment_ms: float,
        moves_to_go: int | None,
        overhead_ms: float = OVERHEAD_MS,
    ) -> None:
        left = clock_ms - overhead_ms - RESERVE_MS
        moves = min(moves_to_go or EXPECTED_MOVES, EXPECTED_MOVES)
        share = (left + (moves - 1) * (increment_ms - overhead_ms)) / moves
        self.longest_ms = max(1, min(3 * share, (0.8 if moves == 1 else 0.5) * left))
        self._share_ms = min(share, self.longest_ms)
        self._best_moves: list[str | None] = []

    def is_spent(self, best_move: str | None, elapsed_ms: float) -> bool:
        """Takes in the move that a depth found, and tells whether to start no further depth."""
        steady_depths = self._best_moves[-6:].count(best_move)
        self._best_moves.append(best_move)
        # The next depth takes nearly as long as all before it, so stop at about half the share.
        return elapsed_ms >= max(0.6, 1.2 - 0.1 * steady_depths) * self._share_ms
