"""Cuts a stream of raw rows into chunks, keeps a pool busy, and puts the results back in order."""

import heapq
import queue
import time
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field

from bestmove.batch.input.raw import RawRow
from bestmove.batch.workers.messages import Chunk, Done, Result, Settings
from bestmove.batch.workers.pools import Pool

CHUNK_SECONDS = 0.25
CHUNKS_PER_SLOT = 2
TICK_SECONDS = 0.1

# Memory is reckoned as the length of each row's text, plus this much for the objects around it.
ROW_BYTES = 500
CHUNK_BYTES = 500_000
HELD_BYTES_PER_SLOT = 4_000_000

RawRows = Iterator[RawRow | None]
"""A None says that the next raw row is not there yet, as on a slow pipe."""


@dataclass
class _Part:
    """A chunk that has been submitted, and has not yet been handed back in full."""

    start: int
    raw_rows: list[RawRow]
    results: list[Result] = field(default_factory=list)
    handed_back: int = 0
    is_finished: bool = False


class Schedule:
    """Yields lists of results in the rows' order, and an empty list now and then while waiting.

    The rows between the reader and the caller are bounded, so behind a very slow row the other
    workers go on for a while, and then wait.
    """

    def __init__(self, raw_rows: RawRows, settings: Settings, pool: Pool) -> None:
        self._raw_rows: RawRows | None = raw_rows
        self._settings = settings
        self._pool = pool
        self._reader_fault: Exception | None = None
        self._size = 1
        self._read = 0
        self._next = 0
        self._held_bytes = 0
        self._parts: dict[int, _Part] = {}
        self._running: dict[Future[Done], _Part] = {}
        # Unlike concurrent.futures.wait, this has no lock that Ctrl-C could leave in a wrong state.
        self._done: queue.SimpleQueue[Future[Done]] = queue.SimpleQueue()
        self._unfinished: list[tuple[int, list[RawRow]]] = []

    def __iter__(self) -> Iterator[list[Result]]:
        while self._raw_rows is not None or self._next < self._read:
            is_waiting_for_input = self._fill(self._pool.slots())
            self._await_any(0 if is_waiting_for_input else TICK_SECONDS)
            yield list(self._ready_results())
        if self._reader_fault is not None:
            raise self._reader_fault

    def _fill(self, slots: int) -> bool:
        """Submits what the pool and memory have room for. True if only input was lacking."""
        while len(self._running) < CHUNKS_PER_SLOT * slots:
            if self._unfinished:
                self._submit(*self._take_unfinished())
            elif self._raw_rows is None or not self._has_room(slots):
                break
            elif raw_rows := self._take_new(self._raw_rows):
                self._submit(self._read, raw_rows)
                self._read += len(raw_rows)
            else:
                return True
        return False

    def _has_room(self, slots: int) -> bool:
        return self._held_bytes < HELD_BYTES_PER_SLOT * slots or len(self._parts) <= slots

    def _take_new(self, source: RawRows) -> list[RawRow]:
        raw_rows: list[RawRow] = []
        size, deadline = 0, time.monotonic() + CHUNK_SECONDS
        try:
            while len(raw_rows) < self._size and size < CHUNK_BYTES and (raw := next(source)):
                raw_rows.append(raw)
                size += _bytes_held(raw)
                if time.monotonic() > deadline:
                    break
        except StopIteration:
            self._raw_rows = None
        except Exception as fault:  # The rows before the fault still get their answers.
            self._raw_rows, self._reader_fault = None, fault
        self._held_bytes += size
        return raw_rows

    def _take_unfinished(self) -> tuple[int, list[RawRow]]:
        start, raw_rows = heapq.heappop(self._unfinished)
        self._put_back(start, raw_rows, self._size)
        return start, raw_rows[: self._size]

    def _put_back(self, start: int, raw_rows: list[RawRow], taken: int) -> None:
        if taken < len(raw_rows):
            heapq.heappush(self._unfinished, (start + taken, raw_rows[taken:]))

    def _submit(self, start: int, raw_rows: list[RawRow]) -> None:
        part = self._parts[start] = _Part(start, raw_rows)
        future = self._pool.submit(Chunk(self._settings, raw_rows), part.results)
        self._running[future] = part
        future.add_done_callback(self._done.put)

    def _await_any(self, seconds: float) -> None:
        while True:
            try:
                future = self._done.get(timeout=seconds)
            except queue.Empty:
                return
            self._finish(self._running.pop(future), self._pool.collect(future))
            seconds = 0

    def _finish(self, part: _Part, done: Done) -> None:
        count = len(done.results)
        self._put_back(part.start, part.raw_rows, count)
        part.raw_rows, part.results, part.is_finished = part.raw_rows[:count], done.results, True
        size = sum(len(result.text) for result in done.results)
        self._held_bytes += size
        # The next chunk should take CHUNK_SECONDS. Growing by steps keeps a few quick rows from
        # putting many slow ones into one chunk.
        fit = count * min(CHUNK_SECONDS / max(done.seconds, 1e-6), CHUNK_BYTES / max(size, 1))
        self._size = max(1, min(int(fit), 2 * self._size))

    def _ready_results(self) -> Iterator[Result]:
        while part := self._parts.get(self._next):
            fresh = part.results[part.handed_back :]
            part.handed_back += len(fresh)
            yield from fresh
            if not part.is_finished:
                return
            del self._parts[self._next]
            self._next += len(part.results)
            self._held_bytes -= sum(map(_bytes_held, part.raw_rows))
            self._held_bytes -= sum(len(result.text) for result in part.results)


def _bytes_held(raw: RawRow) -> int:
    return ROW_BYTES + len(raw.content) + len(raw.extra)
