"""Reads a pipe on another thread, so that its first rows are answered before the rest come."""

import queue
import threading
from collections.abc import Iterator

from bestmove.batch.input.raw import RawRow

READ_AHEAD = 64
PAUSE_SECONDS = 0.02


def without_blocking(raw_rows: Iterator[RawRow]) -> Iterator[RawRow | None]:
    """The same raw rows, read on another thread, with a None whenever the next one is late."""
    ready: queue.Queue[RawRow | Exception] = queue.Queue(READ_AHEAD)

    def read() -> None:
        try:
            while True:
                ready.put(next(raw_rows))
        except Exception as end:
            ready.put(end)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            item = ready.get(timeout=PAUSE_SECONDS)
        except queue.Empty:
            yield None
            continue
        if isinstance(item, StopIteration):
            return
        if isinstance(item, Exception):
            raise item
        yield item
