"""What the host of a search decides, as opposed to its request."""

import time
from collections.abc import Callable

import msgspec

DEFAULT_TABLE_MB = 64


class Control(msgspec.Struct, frozen=True, kw_only=True):
    """The conditions under which a server, a batch job or a chess interface runs one search."""

    arrived: float | None = None
    """When the request's clock started, by `time.monotonic`. The default is the search's start."""
    longest_ms: float | None = None
    """Every search ends by this time, whatever it asks for."""
    cancelled: Callable[[], bool] | None = None
    """Asked about every 20 ms. Once it is true, the search ends as if out of time."""
    table_mb: float | None = None
    """The size of the transposition table. The default is BESTMOVE_TABLE_MB."""

    def remaining_ms(self, time_ms: float | None) -> float | None:
        """The time left, from now, for a request that asked for `time_ms`."""
        if self.longest_ms is not None and (time_ms is None or time_ms > self.longest_ms):
            time_ms = self.longest_ms
        if time_ms is None or self.arrived is None:
            return time_ms
        return max(0.0, time_ms - (time.monotonic() - self.arrived) * 1000)


UNLIMITED = Control()
