"""Shares games among cores, and gives their results in order."""

import collections
import contextlib
import itertools
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from bestmove.batch.errors import JobError
from bestmove.control import CANCEL_CHECK_MS
from bestmove.games.python.custom import Custom

Task = TypeVar("Task")
Result = TypeVar("Result")
Cancelled = Callable[[], bool]
Work = Callable[[str | Custom, Task, Cancelled], Result | None]
"""Gives None if it is cancelled. The results end there."""

_SECONDS_ALONE = 0.5
"""Work that is over by then is not worth starting processes for."""


def on_threads(
    work: Work[Task, Result],
    game: str | Custom,
    tasks: Iterator[Task],
    workers: int,
    cancelled: Cancelled,
) -> Generator[Result, None, None]:
    if workers == 1:
        for task in tasks:
            if (result := work(game, task, cancelled)) is None:
                return
            yield result
        return
    abandoned = threading.Event()

    def is_over() -> bool:
        return abandoned.is_set() or cancelled()

    with ThreadPoolExecutor(workers) as pool:
        try:
            futures = (pool.submit(work, game, task, is_over) for task in tasks)
            yield from _in_order(futures, workers, cancelled)
        finally:
            abandoned.set()


def on_processes(
    work: Work[Task, Result],
    game: str | Custom,
    tasks: Iterator[Task],
    workers: int,
    cancelled: Cancelled,
) -> Generator[Result, None, None]:
    """For work that holds the GIL. A game that no other process can load gets one core."""
    end = time.monotonic() + _SECONDS_ALONE
    for task in tasks:
        if (result := work(game, task, lambda: cancelled() or time.monotonic() > end)) is None:
            tasks = itertools.chain([task], tasks)
            break
        yield result
    else:
        return
    from bestmove.learning.workers import Workers

    with contextlib.ExitStack() as cleanup:
        try:
            pool = cleanup.enter_context(Workers(game, workers, shared=(work,)))
            list(_in_order(iter([pool.submit(_has_loaded)]), workers, cancelled))
        except JobError:
            yield from on_threads(work, game, tasks, 1, cancelled)
        else:
            yield from _in_order((pool.submit(_do, task) for task in tasks), workers, cancelled)


def _has_loaded(*_: object) -> bool:
    return True


def _do(game: str | Custom, work: Work[Task, Result], task: Task) -> Result | None:
    return work(game, task, lambda: False)


def _in_order(
    futures: Iterator[Future[Result | None]], workers: int, cancelled: Cancelled
) -> Iterator[Result]:
    """Unlike a pool's `map`, this submits tasks only a little before their turn."""
    waiting: collections.deque[Future[Result | None]] = collections.deque()
    while not cancelled():
        waiting.extend(itertools.islice(futures, 4 * workers - len(waiting)))
        if not waiting:
            return
        if wait([waiting[0]], CANCEL_CHECK_MS / 1000).done:
            if (result := waiting.popleft().result()) is None:
                return
            yield result
