"""Runs chunks in a child process, so that no row can do more harm than to fail."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import msgspec

from bestmove.batch.errors import JobError, RowFailedError
from bestmove.batch.pipes import READY, Receiver, frame
from bestmove.batch.records import Chunk, Done, Result
from bestmove.batch.work import failed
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

    def run(self, chunk: Chunk, results: list[Result]) -> Done:
        """Evaluates a chunk's first rows. `results` starts empty, and grows as they finish."""
        self._started()
        began = time.monotonic()
        if self._attempt(chunk, results) is not None and len(results) < len(chunk.records):
            # A process can be killed from outside, so a row takes the blame only the second time.
            suspect, retried = Chunk(chunk.terms, [chunk.records[len(results)]]), list[Result]()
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
        child, timeout = self._started(), chunk.terms.row_timeout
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
                list(self._replies(self._child, START_SECONDS))
            except (OSError, _DiedError, _OverranError) as fault:
                if attempts == START_ATTEMPTS:
                    raise JobError(f"A worker process could not start ({fault}).") from None
        return self._child

    def _replies(self, child: "_Child", patience: float) -> Iterator[bytes]:
        """The child's messages until it is ready for more. If it never is, it is ended."""
        deadline = time.monotonic() + patience
        while not self._is_abandoned():
            try:
                for message in child.receiver.receive(POLL_SECONDS):
                    if message == READY:
                        return
                    yield message
                    deadline = time.monotonic() + patience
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
        bell, bell_rope = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bestmove.batch.child", str(bell_rope)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[bell_rope],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(p or "." for p in sys.path)},
                process_group=0,  # Ctrl-C is for the parent to handle.
            )
        except OSError:
            os.close(bell)
            raise
        finally:
            os.close(bell_rope)
        assert self._process.stdout is not None
        self.receiver = Receiver(self._process.stdout.fileno(), bell)

    def send(self, message: bytes) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):  # The receiver will tell of its death.
            self._process.stdin.write(frame(message))
            self._process.stdin.flush()

    def kill(self) -> int:
        with contextlib.suppress(BrokenPipeError), self._process:
            self._process.kill()
        self.receiver.close()
        return self._process.wait()


def _give_up(chunk: Chunk, results: list[Result], error: Error) -> None:
    """Adds an error row for the first record that has no result."""
    results.append(failed(chunk.records[len(results)], chunk.terms, error.to_dict()))


def _describe(status: int) -> str:
    return f"exit status {status}" if status >= 0 else f"signal: {signal.strsignal(-status)}"
