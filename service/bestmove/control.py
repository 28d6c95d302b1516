"""What the host of a search decides, as opposed to its request."""

import functools
import os
import time
from collections.abc import Callable

import msgspec

from bestmove.errors import InvalidRequestError

DEFAULT_TABLE_MB = 64
MAX_TABLE_MB = 65_536
CANCEL_CHECK_MS = 20


class Control(msgspec.Struct, frozen=True, kw_only=True):
    """The conditions under which a server, a batch job or a UCI session runs one search."""

    arrived: float | None = None
    """When the request's clock started, by `time.monotonic`. The default is the search's start."""
    longest_ms: float | None = None
    """Every search ends by this time, whatever it asks for."""
    cancelled: Callable[[], bool] | None = None
    """Asked about every CANCEL_CHECK_MS. Once it is true, the search ends as if out of time."""
    table_mb: float | None = None
    """The size of the transposition table. The default is BESTMOVE_TABLE_MB."""

    @property
    def table_bytes(self) -> int:
        return int((self.table_mb or _configured_table_mb()) * 2**20)

    def remaining_ms(self, time_ms: float | None) -> float | None:
        """The time left, from now, for a request that asked for `time_ms`."""
        if self.longest_ms is not None and (time_ms is None or time_ms > self.longest_ms):
            time_ms = self.longest_ms
        if time_ms is None or self.arrived is None:
            return time_ms
        return max(0.0, time_ms - (time.monotonic() - self.arrived) * 1000)


UNLIMITED = Control()


@functools.cache
def _configured_table_mb() -> float:
    text = os.environ.get("BESTMOVE_TABLE_MB", "").strip()
    try:
        if 0 < (size := float(text or DEFAULT_TABLE_MB)) <= MAX_TABLE_MB:
            return size
    except ValueError:
        pass
    raise InvalidRequestError(
        f'BESTMOVE_TABLE_MB is "{text}", but must be a number above 0, at most {MAX_TABLE_MB}.'
    )
