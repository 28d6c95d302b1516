"""Decides which requests may use the cores and the memory, and which get a 503."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from bestmove.control import Control
from bestmove.web.problems import OverloadedError
from bestmove.web.request import request
from bestmove.web.settings import Settings
from bestmove.web.shutdown import Shutdown
from bestmove.web.slots import Slots

# A worker has a thread for each request that may block, and spare threads for probes and refusals.
WAITING_PER_WORKER = 64
BATCHES_PER_WORKER = 8
LARGE_REPLIES_PER_WORKER = 16
SPARE_THREADS = 16

_BRIEF_S = 0.02
_RECHECK_S = 0.1


def threads_per_worker(settings: Settings) -> int:
    searches = uploads = settings.cores
    waiting = WAITING_PER_WORKER + BATCHES_PER_WORKER + LARGE_REPLIES_PER_WORKER
    return searches + uploads + waiting + SPARE_THREADS


class Admission:
    """Shares the cores among all workers' searches. Make it before forking."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.shutdown = Shutdown(settings)
        self._cores = Slots(settings.cores)
        self._uploads = Slots(settings.cores)
        self._batch_lanes = Slots(max(1, settings.cores // 2))
        self._long_rows = Slots(max(1, settings.cores // 2))
        self._large_replies = threading.Semaphore(LARGE_REPLIES_PER_WORKER)
        self._waiting = threading.Semaphore(WAITING_PER_WORKER)
        self._batches = threading.Semaphore(BATCHES_PER_WORKER)
        self._longest_wait_s = settings.max_wait_ms / 1000
        self._moving_until = 0.0

    def busy(self) -> bool:
        """Whether this worker is searching."""
        return self._cores.any_held_here() or self._batch_lanes.any_held_here()

    def control(self, arrived: float | None) -> Control:
        """The conditions for a search that serves the current request."""
        client_left = request.client_left
        return Control(
            arrived=arrived,
            longest_ms=self.settings.max_time_ms,
            cancelled=lambda: self.shutdown.overdue() or client_left(),
            table_mb=self.settings.table_mb,
        )

    @contextmanager
    def search(self, arrived: float, time_ms: float | None, threads: int = 1) -> Iterator[int]:
        """Holds one core, and as many more of `threads` as are free. Yields their number.

        Waiting takes at most half of the request's time, so that the search keeps the rest.
        """
        self._refuse_if_stopping()
        longest_ms = self.settings.max_time_ms
        halfway = arrived + min(time_ms or longest_ms, longest_ms) / 2000
        cores = [self._wait_briefly(self._cores, "Every core is busy.", halfway)]
        started = time.monotonic()
        try:
            threads = min(threads, self.settings.max_threads)
            while len(cores) < threads and (core := self._cores.take()) is not None:
                cores.append(core)
            yield len(cores)
        finally:
            for core in cores:
                self._cores.release(core)
            if (ended := time.monotonic()) - started < _BRIEF_S:
                self._moving_until = ended + _BRIEF_S

    @contextmanager
    def upload(self) -> Iterator[None]:
        """Holds the right to keep one large body in memory."""
        slot = self._wait_briefly(self._uploads, "Too many large requests are in progress.")
        try:
            yield
        finally:
            self._uploads.release(slot)

    def large_reply(self) -> AbstractContextManager[None]:
        """Holds one of this worker's places for a large reply, until its client has read it."""
        return _place(self._large_replies, "Too many large replies are waiting to be read.")

    def batch(self) -> AbstractContextManager[None]:
        """Holds one of this worker's places for a batch."""
        self._refuse_if_stopping()
        return _place(self._batches, "Too many batches are in progress.")

    @contextmanager
    def long_row(self) -> Iterator[None]:
        """Holds the right to keep one long row of a batch in memory, however long that takes."""
        while (slot := self._long_rows.wait(time.monotonic() + _RECHECK_S)) is None:
            pass  # The holder is searching, or waiting in `batch_row`. Either ends.
        try:
            yield
        finally:
            self._long_rows.release(slot)

    @contextmanager
    def batch_row(self, threads: int) -> Iterator[int]:
        """Like `search`, but waits as long as it takes, and leaves half of the cores alone."""
        # With one core, a batch takes only its lane, so that single requests still get in.
        needed = [self._batch_lanes, self._cores][: self.settings.cores]
        held: list[tuple[Slots, int]] = []
        try:
            for slots in needed:
                held.append((slots, self._wait_patiently(slots)))
            for slots in needed * (min(threads, self.settings.max_threads) - 1):
                if (slot := slots.take()) is None:
                    break
                held.append((slots, slot))
            yield len(held) // len(needed)
        finally:
            for slots, slot in reversed(held):
                slots.release(slot)

    def _refuse_if_stopping(self) -> None:
        if self.shutdown.refusing():
            raise OverloadedError("This server is shutting down. Try again.")

    def _wait_briefly(self, slots: Slots, reason: str, until: float = math.inf) -> int:
        if (slot := slots.take()) is None:
            slot = self._queue(slots, min(until, time.monotonic() + self._longest_wait_s))
        if slot is None:
            raise OverloadedError(f"{reason} Try again shortly.")
        return slot

    def _queue(self, slots: Slots, until: float) -> int | None:
        if self._waiting.acquire(blocking=False):
            try:
                return slots.wait(until)
            finally:
                self._waiting.release()
        # The queue is full. That is no overload while searches keep ending within _BRIEF_S.
        while (stalled := min(until, self._moving_until)) > time.monotonic():
            if (slot := slots.wait(stalled)) is not None:
                return slot
        return None

    def _wait_patiently(self, slots: Slots) -> int:
        while not self.shutdown.overdue():
            if (slot := slots.wait(time.monotonic() + _RECHECK_S)) is not None:
                return slot
            if request.client_left():
                break
        raise OverloadedError("The server shut down before this row. Send it again.")


@contextmanager
def _place(places: threading.Semaphore, reason: str) -> Iterator[None]:
    if not places.acquire(blocking=False):
        raise OverloadedError(f"{reason} Try again shortly.")
    try:
        yield
    finally:
        places.release()
