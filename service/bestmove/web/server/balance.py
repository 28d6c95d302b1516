"""Spreads connections over the workers. The kernel gives them to whichever worker is awake."""

import mmap
import time

_SLACK = 1
_PATIENCE_S = 0.03


class Balance:
    """Each seat's connections, open and ever accepted, in shared memory. Make it before forking."""

    def __init__(self, seats: int) -> None:
        self._open = memoryview(mmap.mmap(-1, 8 * seats)).cast("q")
        self._accepted = memoryview(mmap.mmap(-1, 8 * seats)).cast("q")
        self._by_others = -1
        self._give_up_at = 0.0

    def note_connections(self, seat: int, connections: int) -> None:
        self._open[seat] = connections

    def note_accepted(self, seat: int) -> None:
        self._accepted[seat] += 1

    def should_yield(self, seat: int, connections: int) -> bool:
        """Whether to leave a waiting connection to a worker that has fewer.

        If the others accept nothing for _PATIENCE_S, we stop waiting for them until one does.
        """
        if connections <= min(self._open) + _SLACK:
            return False
        now, by_others = time.monotonic(), sum(self._accepted) - self._accepted[seat]
        if by_others != self._by_others:
            self._by_others, self._give_up_at = by_others, now + _PATIENCE_S
        return now < self._give_up_at
