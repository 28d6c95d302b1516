"""Keeps a slow pipe from holding up the answers to the rows that it has already given."""

import queue
import threading
from collections.abc import Iterator

from bestmove.batch.records import Record

READ_AHEAD = 64
PAUSE_SECONDS = 0.02


def without_blocking(records: Iterator[Record]) -> Iterator[Record | None]:
    """The same records, read on another thread, with a None whenever the next one is late."""
    ready: queue.Queue[Record | Exception] = queue.Queue(READ_AHEAD)

    def read() -> None:
        try:
            while True:
                ready.put(next(records))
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
