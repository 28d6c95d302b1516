"""Where chunks run: on this machine's cores, or on a cluster."""

import queue
import threading
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from bestmove.batch.errors import JobError
from bestmove.batch.rows import Defaults
from bestmove.batch.workers.messages import Chunk, Done, Result
from bestmove.batch.workers.worker import Worker
from bestmove.cores import available_cores
from bestmove.games.catalog import check_data_folders

if TYPE_CHECKING:
    from bestmove.batch.workers.cluster import ClusterPool

MAX_WORKERS = 1024
MAX_ROW_TIMEOUT = 10**9


class Pool(Protocol):
    def slots(self) -> int:
        """How many chunks can run at once. Raises if the pool has been lost."""

    def submit(self, chunk: Chunk, early: list[Result]) -> Future[Done]:
        """Starts a chunk. A pool that sees results before the chunk's end adds them to `early`."""

    def collect(self, future: Future[Done]) -> Done:
        """What a finished future holds. Raises if the job cannot go on."""

    def close(self) -> None:
        """Abandons whatever still runs."""


class LocalPool:
    """Worker processes on this machine, each looked after by a thread."""

    def __init__(self, size: int) -> None:
        self._tasks: queue.SimpleQueue[tuple[Chunk, list[Result], Future[Done]] | None]
        self._tasks = queue.SimpleQueue()
        self._closing = threading.Event()
        # Daemons, so that a job that its caller has dropped cannot keep the program alive.
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(size)]
        for thread in self._threads:
            thread.start()

    def slots(self) -> int:
        return len(self._threads)

    def submit(self, chunk: Chunk, early: list[Result]) -> Future[Done]:
        future: Future[Done] = Future()
        self._tasks.put((chunk, early, future))
        return future

    def collect(self, future: Future[Done]) -> Done:
        return future.result()

    def close(self) -> None:
        self._closing.set()
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        worker = Worker(self._closing.is_set)
        while (task := self._tasks.get()) and not self._closing.is_set():
            chunk, early, future = task
            try:
                future.set_result(worker.run(chunk, early))
            except Exception as fault:
                future.set_exception(fault)
        worker.close()


@dataclass(frozen=True)
class Resources:
    """What a job may use. Unlike its settings, these may differ when it is resumed."""

    workers: int | None
    scheduler: str | None
    row_timeout: float

    def __post_init__(self) -> None:
        if self.workers is not None and self.scheduler is not None:
            raise JobError("Give a number of workers or a scheduler, not both.")
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise JobError(f"The number of workers must be from 1 to {MAX_WORKERS}.")
        if not 0 < self.row_timeout <= MAX_ROW_TIMEOUT:
            raise JobError(f"The row timeout must be above 0 and at most {MAX_ROW_TIMEOUT:,} s.")

    def open_pool(self, defaults: Defaults) -> Pool:
        if self.scheduler is None:
            check_data_folders()
            threads = defaults.for_positions.get("threads", 1)
            return LocalPool(self.workers or max(1, available_cores() // threads))
        return connect(self.scheduler)


def connect(scheduler: str) -> "ClusterPool":
    try:
        from bestmove.batch.workers.cluster import ClusterPool
    except ModuleNotFoundError:
        raise JobError('A scheduler needs Dask: pip install "bestmove[cluster]".') from None
    return ClusterPool(scheduler)
