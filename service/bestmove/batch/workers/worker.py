"""Runs chunks in a child process, so that a row that crashes or hangs fails alone."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import msgspec

from bestmove.batch.errors import JobError, RowFailedError
from bestmove.batch.guest import Guest
from bestmove.batch.workers.messages import Chunk, Done, Result
from bestmove.batch.workers.pipes import READY, Receiver, send
from bestmove.batch.workers.work import failed
from bestmove.errors import Error, LimitReachedError

GRACE_SECONDS = 2.0
"""How long a row may ignore its timeout before its process is killed."""
START_SECONDS = 120.0
START_ATTEMPTS = 3
POLL_SECONDS = 0.1

_decode_result = msgspec.msgpack.Decoder(Result).decode


class AbandonedError(Exception):
    """Nobody wants the chunk's results any more."""


class _DiedError(Exception):
    pass


class _OverranError(Exception):
    pass


class Worker:
    """One child process, started when it is needed and replaced when it is lost. For one thread."""

    def __init__(self, is_abandoned: Callable[[], bool]) -> None:
        self._is_abandoned = is_abandoned
        self._child: _Child | None = None
        self._guest: Guest | None = None

    def run(self, chunk: Chunk, results: list[Result]) -> Done:
        """Evaluates a chunk's first rows. `results` starts empty, and grows as they finish."""
        if self._guest != chunk.settings.defaults.guest:
            self.close()
            self._guest = chunk.settings.defaults.guest
        self._started()
        began = time.monotonic()
        if self._attempt(chunk, results) is not None and len(results) < len(chunk.raw_rows):
            # The process may have been killed from outside, so try the row once more.
            suspect, retried = Chunk(chunk.settings, [chunk.raw_rows[len(results)]]), list[Result]()
            if (death := self._attempt(suspect, retried)) is not None and not retried:
                error = RowFailedError(f"The row ended its worker process twice ({death}).")
                _give_up(suspect, retried, error)
            results += retried
        return Done(results, time.monotonic() - began)

    def close(self) -> int:
        """Ends the process at once, and returns its exit status."""
        child, self._child = self._child, None
        return 0 if child is None else child.kill()

    def _attempt(self, chunk: Chunk, results: list[Result]) -> _DiedError | None:
        child, timeout = self._started(), chunk.settings.row_timeout
        child.send(msgspec.msgpack.encode(chunk))
        try:
            for reply in self._replies(child, timeout + GRACE_SECONDS):
                results.append(_decode_result(reply))
        except _OverranError:
            detail = f"The row ignored the row timeout of {timeout:g} s, so its process was ended."
            _give_up(chunk, results, LimitReachedError(detail))
        except _DiedError as death:
            return death
        return None

    def _started(self) -> "_Child":
        attempts = 0
        while self._child is None:
            attempts += 1
            try:
                self._child = _Child()
                self._child.send(msgspec.msgpack.encode(self._guest))
                if cause := b"".join(self._replies(self._child, START_SECONDS)):
                    self.close()
                    raise JobError(f"A worker cannot load the game. {cause.decode()}", "game")
            except (OSError, _DiedError, _OverranError) as fault:
                if attempts == START_ATTEMPTS:
                    raise JobError(f"A worker process could not start ({fault}).") from None
        return self._child

    def _replies(self, child: "_Child", longest_wait: float) -> Iterator[bytes]:
        """The child's messages until it is ready for more. If it never is, it is ended."""
        deadline = time.monotonic() + longest_wait
        while not self._is_abandoned():
            try:
                for message in child.receiver.receive(POLL_SECONDS):
                    if message == READY:
                        return
                    yield message
                    deadline = time.monotonic() + longest_wait
            except EOFError:
                raise _DiedError(_describe(self.close())) from None
            if time.monotonic() > deadline:
                self.close()
                raise _OverranError("it gave no sign of life")
        self.close()
        raise AbandonedError


class _Child:
    """A fresh interpreter: unlike multiprocessing, this never runs the caller's script again."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "bestmove.batch.workers.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(p or "." for p in sys.path)},
            process_group=0,  # Ctrl-C is for the parent to handle.
        )
        assert self._process.stdout is not None
        self.receiver = Receiver(self._process.stdout.fileno())

    def send(self, message: bytes) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):  # The receiver will find that it has died.
            send(self._process.stdin, message)

    def kill(self) -> int:
        with contextlib.suppress(BrokenPipeError), self._process:
            self._process.kill()
        return self._process.wait()


def _give_up(chunk: Chunk, results: list[Result], error: Error) -> None:
    """Adds an error row for the first raw row that has no result."""
    results.append(failed(chunk.raw_rows[len(results)], chunk.settings, error.to_dict()))


def _describe(status: int) -> str:
    return f"exit status {status}" if status >= 0 else f"signal: {signal.strsignal(-status)}"
