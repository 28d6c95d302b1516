"""Runs chunks on Dask distributed, which reruns those that a lost worker held."""

import importlib.metadata
import queue
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from typing import Any, TypeVar

import dask.config
import dask.utils
import distributed
import msgspec

from bestmove.batch.errors import JobError
from bestmove.batch.workers.messages import Chunk, Done, Result
from bestmove.batch.workers.worker import POLL_SECONDS, AbandonedError, Worker

VERSION = importlib.metadata.version("bestmove")
RECOUNT_SECONDS = 1.0

T = TypeVar("T")
_Client: Any = distributed.Client  # It has no annotations.


class ClusterPool:
    """Dask's connect timeout is also how long a job waits while there are no workers."""

    def __init__(self, address: str) -> None:
        self._address = address
        timeout = dask.config.get("distributed.comm.timeouts.connect")
        self._timeout: float = dask.utils.parse_timedelta(timeout)
        try:
            self._client = _Client(address, set_as_default=False)
        except (OSError, ValueError) as fault:
            raise JobError(f"No Dask scheduler answers at {address}: {fault}") from None
        self._executor = self._client.get_executor(pure=False)
        self._checked: set[str] = set()
        self._slots = 0
        self._counted_at = -RECOUNT_SECONDS
        self._had_workers_at = time.monotonic()

    def slots(self) -> int:
        now = time.monotonic()
        if now - self._counted_at >= RECOUNT_SECONDS:
            self._slots, self._counted_at = self._count_threads(), now
        if self._slots:
            self._had_workers_at = now
        elif now - self._had_workers_at > self._timeout:
            raise JobError(
                f"The scheduler at {self._address} has had no workers for {self._timeout:g} s. "
                f"Start some with: dask worker {self._address}"
            )
        return self._slots

    def submit(self, chunk: Chunk, early: list[Result]) -> Future[Done]:
        message = msgspec.msgpack.encode(chunk)
        future: Future[Done] = self._executor.submit(run_chunk, VERSION, message)
        return future

    def collect(self, future: Future[Done]) -> Done:
        return self._result(future) or Done([], 0)  # With no results, the chunk is sent again.

    def call(
        self, work: Callable[[Callable[[], bool]], bytes], is_abandoned: Callable[[], bool]
    ) -> bytes:
        """Waits for any work. On the cluster, it gets a way to ask whether it is still wanted."""
        reply = None
        while reply is None:
            future = self._executor.submit(run_work, VERSION, work)
            while not wait([future], POLL_SECONDS).done:
                if is_abandoned():
                    raise AbandonedError
            reply = self._result(future)
        return bytes(reply)

    def _result(self, future: Future[T]) -> T | None:
        """None if Dask blames the task for lost workers, which its child process cannot kill."""
        try:
            return future.result()
        except distributed.KilledWorker:
            return None
        except JobError:
            raise
        except CancelledError:
            raise self._lost() from None
        except Exception as fault:
            raise JobError(f"The cluster could not run a task: {fault!r}") from None

    def close(self) -> None:
        self._client.close()

    def _count_threads(self) -> int:
        """Counts the workers' threads, and checks the version of any worker that is new."""
        if self._client.status != "running":
            raise self._lost()
        try:
            threads: dict[str, int] = self._client.nthreads()
            new = [address for address in threads if address not in self._checked]
            versions = self._versions(new) if new else {}
        except OSError:
            raise self._lost() from None
        for address, version in versions.items():
            if not isinstance(version, OSError):  # An OSError means that it has just been lost.
                _check_version(address, version, VERSION)
        self._checked = set(threads)
        return sum(threads.values())

    def _versions(self, addresses: list[str]) -> dict[str, object]:
        """Each worker's version, or the exception that asking for it raised."""
        ask = importlib.metadata.version
        return dict(self._client.run(ask, "bestmove", workers=addresses, on_error="return"))

    def _lost(self) -> JobError:
        return JobError(f"The scheduler at {self._address} was lost.")


def _check_version(address: str, theirs: object, wanted: str) -> None:
    if theirs != wanted:
        has = f"bestmove {theirs}" if isinstance(theirs, str) else "no bestmove"
        raise JobError(f"The worker at {address} has {has}, but this job needs {wanted}.")


_idle_workers: queue.SimpleQueue[Worker] = queue.SimpleQueue()


def run_chunk(version: str, chunk: bytes) -> Done:
    """The Dask task. Its arguments stay the same in every release, so that a mismatch is named.

    Rows run in a child process, as they do on one machine: a row that crashes then does not
    kill the Dask worker, and a cancelled task really stops.
    """
    _check_version(distributed.get_worker().address, VERSION, version)
    try:
        worker = _idle_workers.get_nowait()
    except queue.Empty:
        worker = Worker(_is_cancelled)
    try:
        return worker.run(msgspec.msgpack.decode(chunk, type=Chunk), [])
    finally:
        _idle_workers.put(worker)


def run_work(version: str, work: Callable[[Callable[[], bool]], bytes]) -> bytes:
    _check_version(distributed.get_worker().address, VERSION, version)
    return work(_is_cancelled)


def _is_cancelled() -> bool:
    """Whether the task on this thread has lost its client."""
    host = distributed.get_worker()
    task = host.state.tasks.get(host.get_current_task())
    return task is None or task.state == "cancelled"
