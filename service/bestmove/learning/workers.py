"""Calls functions on a game in other processes: on this machine's cores, or on a cluster."""

import dataclasses
import functools
import pickle
import queue
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self, TypeVar

import cloudpickle

from bestmove.batch.errors import JobError
from bestmove.batch.workers.pipes import Child, describe_exit
from bestmove.batch.workers.pools import MAX_WORKERS, connect
from bestmove.batch.workers.worker import POLL_SECONDS, AbandonedError
from bestmove.cores import available_cores
from bestmove.errors import Error
from bestmove.games.python.custom import Custom
from bestmove.games.python.loading import added_games

T = TypeVar("T")


class Workers:
    """Each process gets the game and `shared` once. Leaving the context abandons what runs."""

    def __init__(
        self,
        game: str | Custom,
        workers: int | None = None,
        scheduler: str | None = None,
        shared: tuple[object, ...] = (),
    ) -> None:
        if workers is not None and scheduler is not None:
            raise JobError("Give a number of workers or a scheduler, not both.")
        self._given = _pack(game, shared)
        self._cluster = None if scheduler is None else connect(scheduler)
        self._size = MAX_WORKERS if self._cluster else workers or available_cores()
        self._threads, self._closing = ThreadPoolExecutor(self._size), threading.Event()
        self._idle: queue.SimpleQueue[_Process] = queue.SimpleQueue()

    def slots(self) -> int:
        """How many calls can run at once. Raises if a cluster is lost, or stays without workers."""
        return self._cluster.slots() if self._cluster else self._size

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Calls `function(game, *shared, *arguments)`."""
        return self._threads.submit(self._call, cloudpickle.dumps((function, arguments)))

    def close(self) -> None:
        self._closing.set()
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()
        if self._cluster:
            self._cluster.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, task: bytes) -> Any:
        if self._cluster:
            work = functools.partial(_call_on_cluster, self._given, task)
            message = self._cluster.call(work, self._closing.is_set)
        else:
            message = _call_on_any(self._idle, self._given, task, self._closing.is_set)
        if isinstance(reply := pickle.loads(message), Exception):
            raise reply
        return reply


def _pack(game: str | Custom, shared: tuple[object, ...]) -> bytes:
    """It is unlike any other, which keeps a later job from a process that has older rules."""
    rules = added_games.get(game) if isinstance(game, str) else None
    if isinstance(game, Custom):
        game = dataclasses.replace(game)  # A copy holds nothing of the core's.
    try:
        return bytes(cloudpickle.dumps((uuid.uuid4(), rules, game, shared)))
    except (pickle.PicklingError, TypeError, ValueError) as fault:
        raise JobError(f"The game cannot be sent to the workers: {fault}.", "game") from fault


class _Process:
    """Started when it is needed, and replaced for another game. For one thread at a time."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._given = b""

    def call(self, given: bytes, task: bytes, is_abandoned: Callable[[], bool]) -> bytes:
        """A process may have been killed from outside, so a task that loses one gets another."""
        for _ in range(2):
            try:
                if self._child is None or given != self._given:
                    self._start(given, is_abandoned)
                return self._ask(task, is_abandoned)
            except EOFError:
                status = self.close()
        raise JobError(f"The game ended its worker process twice ({describe_exit(status)}).")

    def close(self) -> int:
        child, self._child = self._child, None
        return 0 if child is None else child.kill()

    def _start(self, given: bytes, is_abandoned: Callable[[], bool]) -> None:
        self.close()
        self._child, self._given = Child("bestmove.learning.child"), given
        if fault := pickle.loads(self._ask(given, is_abandoned)):
            self.close()
            cause = fault.detail if isinstance(fault, Error) else f"{type(fault).__name__}: {fault}"
            raise JobError(f"A worker cannot load the game. {cause}", "game")

    def _ask(self, message: bytes, is_abandoned: Callable[[], bool]) -> bytes:
        assert self._child
        self._child.send(message)
        while not is_abandoned():
            if reply := next(self._child.receiver.receive(POLL_SECONDS), None):
                return reply
        self.close()
        raise AbandonedError


def _call_on_any(
    idle: queue.SimpleQueue[_Process], given: bytes, task: bytes, is_abandoned: Callable[[], bool]
) -> bytes:
    try:
        process = idle.get_nowait()
    except queue.Empty:
        process = _Process()
    try:
        return process.call(given, task, is_abandoned)
    finally:
        idle.put(process)


_idle_on_cluster: queue.SimpleQueue[_Process] = queue.SimpleQueue()


def _call_on_cluster(given: bytes, task: bytes, is_abandoned: Callable[[], bool]) -> bytes:
    return _call_on_any(_idle_on_cluster, given, task, is_abandoned)
