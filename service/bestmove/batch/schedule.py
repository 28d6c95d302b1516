"""Cuts a stream of records into chunks, keeps a pool busy, and puts the results back in order."""

import heapq
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from bestmove.batch.pools import Pool
from bestmove.batch.records import Chunk, Done, Record, Result, Terms

CHUNK_SECONDS = 0.25
CHUNKS_PER_SLOT = 2
TICK_SECONDS = 0.1

# Memory is reckoned as the length of each row's text, plus this much for the objects around it.
ROW_BYTES = 500
CHUNK_BYTES = 500_000
HELD_BYTES_PER_SLOT = 4_000_000

Records = Iterator[Record | None]
"""A None says that the next record is not there yet, as on a slow pipe."""


@dataclass
class _Part:
    """A chunk that has been submitted, and has not yet been handed back in full."""

    start: int
    records: list[Record]
    results: list[Result] = field(default_factory=list)
    handed_back: int = 0
    is_finished: bool = False


class Schedule:
    """Yields lists of results in the records' order, and an empty list now and then while waiting.

    The rows between the reader and the caller are bounded, so behind a very slow row the other
    workers go on for a while, and then wait.
    """

    def __init__(self, records: Records, terms: Terms, pool: Pool) -> None:
        self._records: Records | None = records
        self._terms = terms
        self._pool = pool
        self._reader_fault: Exception | None = None
        self._size = 1
        self._read = 0
        self._next = 0
        self._held_bytes = 0
        self._parts: dict[int, _Part] = {}
        self._running: dict[Future[Done], _Part] = {}
        self._unfinished: list[tuple[int, list[Record]]] = []

    def __iter__(self) -> Iterator[list[Result]]:
        while self._records is not None or self._next < self._read:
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
            elif self._records is None or not self._has_room(slots):
                break
            elif records := self._take_new(self._records):
                self._submit(self._read, records)
                self._read += len(records)
            else:
                return True
        return False

    def _has_room(self, slots: int) -> bool:
        return self._held_bytes < HELD_BYTES_PER_SLOT * slots or len(self._parts) <= slots

    def _take_new(self, source: Records) -> list[Record]:
        records: list[Record] = []
        size, deadline = 0, time.monotonic() + CHUNK_SECONDS
        try:
            while len(records) < self._size and size < CHUNK_BYTES and (record := next(source)):
                records.append(record)
                size += _bytes_held(record)
                if time.monotonic() > deadline:
                    break
        except StopIteration:
            self._records = None
        except Exception as fault:  # The rows before the fault still get their answers.
            self._records, self._reader_fault = None, fault
        self._held_bytes += size
        return records

    def _take_unfinished(self) -> tuple[int, list[Record]]:
        start, records = heapq.heappop(self._unfinished)
        self._put_back(start, records, self._size)
        return start, records[: self._size]

    def _put_back(self, start: int, records: list[Record], taken: int) -> None:
        if taken < len(records):
            heapq.heappush(self._unfinished, (start + taken, records[taken:]))

    def _submit(self, start: int, records: list[Record]) -> None:
        part = self._parts[start] = _Part(start, records)
        self._running[self._pool.submit(Chunk(self._terms, records), part.results)] = part

    def _await_any(self, seconds: float) -> None:
        if not self._running:
            time.sleep(seconds)
        for future in wait(self._running, seconds, FIRST_COMPLETED).done:
            self._finish(self._running.pop(future), self._pool.collect(future))

    def _finish(self, part: _Part, done: Done) -> None:
        count = len(done.results)
        self._put_back(part.start, part.records, count)
        part.records, part.results, part.is_finished = part.records[:count], done.results, True
        size = sum(len(result.text) for result in done.results)
        self._held_bytes += size
        # The next chunk should take CHUNK_SECONDS. Growing by steps keeps a few quick rows from
        # putting many slow ones into one chunk.
        fit = count * min(CHUNK_SECONDS / max(done.seconds, 1e-6), CHUNK_BYTES / size)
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
            self._held_bytes -= sum(map(_bytes_held, part.records))
            self._held_bytes -= sum(len(result.text) for result in part.results)


def _bytes_held(record: Record) -> int:
    extra = sum(map(len, record.extra.values())) if record.extra else 0
    return ROW_BYTES + len(record.content) + extra
