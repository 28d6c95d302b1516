"""Server-sent events. The search has a thread of its own, so a slow reader never delays it."""

import contextvars
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import cast

import msgspec
from flask import Response, stream_with_context

from bestmove.control import Control
from bestmove.errors import Error, LimitReachedError
from bestmove.web.replies import as_problem, spooled
from bestmove.web.request import request
from bestmove.web.settings import MAX_CORES, MEGABYTE

EVENT_STREAM = "text/event-stream"

Work = Callable[[Control, Callable[[object], None] | None], object]
"""Runs a search, calls the function with its progress, and returns its answer."""

_SET_UP_S = 0.25
"""Bad input that is found within this time gets its own status. After it, the stream begins."""

# A game's caches belong to a thread, so threads are kept. One is added only when none is idle.
_threads = ThreadPoolExecutor(max_workers=MAX_CORES)


def stream(work: Work, control: Control, held: ExitStack) -> Response:
    """Sends `progress` events, then `answer` or `error`. `held` is closed when the work ends."""
    search = _Search(work, control, held)
    search.raise_if_refused()
    response = Response(stream_with_context(search.events()), mimetype=EVENT_STREAM)
    response.headers.update({"Cache-Control": "no-cache", "X-Accel-Buffering": "no"})
    response.call_on_close(search.stop)
    return response


class _Search:
    def __init__(self, work: Work, control: Control, held: ExitStack) -> None:
        self._work, self._control, self._held = work, control, held.pop_all()
        self._flask_context = contextvars.copy_context()
        self._changed = threading.Condition()
        self._unsent = bytearray()
        self._ending: Iterable[bytes] | Exception | None = None
        self._abandoned = False
        self._running = _threads.submit(self._run)

    def _run(self) -> None:
        control = msgspec.structs.replace(self._control, cancelled=self._cancelled)
        ending: Iterable[bytes] | Exception
        with self._held:
            try:
                answer = self._flask_context.run(self._work, control, self._report)
                ending = spooled(_event("answer", answer))
            except Exception as fault:
                ending = fault
        with self._changed:
            self._ending = ending
            self._changed.notify()

    def raise_if_refused(self) -> None:
        with self._changed:
            self._changed.wait_for(self._has_news, _SET_UP_S)
            refused = isinstance(self._ending, Error) and not self._unsent
        if refused and not isinstance(self._ending, LimitReachedError):
            raise cast(Error, self._ending)

    def events(self) -> Iterator[bytes]:
        yield b""  # sends the headers
        ending = None
        while ending is None:
            with self._changed:
                self._changed.wait_for(self._has_news)
                progress, ending = bytes(self._unsent), self._ending
                self._unsent.clear()
            yield progress
        if isinstance(ending, Exception):
            problem = as_problem(ending)
            request.code = problem["code"]
            ending = [_event("error", problem)]
        yield from ending

    def stop(self) -> None:
        self._abandoned = True
        self._running.result()

    def _report(self, progress: object) -> None:
        """A reader that is a megabyte behind misses progress until it catches up."""
        event = _event("progress", progress)
        with self._changed:
            if len(self._unsent) < MEGABYTE:
                self._unsent += event
                self._changed.notify()

    def _has_news(self) -> bool:
        return bool(self._unsent) or self._ending is not None

    def _cancelled(self) -> bool:
        return self._abandoned or bool(self._control.cancelled and self._control.cancelled())


def _event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))
