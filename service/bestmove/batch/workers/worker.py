"""Runs chunks in a child process, so that a row that crashes or hangs fails alone."""

import time
from collections.abc import Callable, Iterator

import msgspec

from bestmove.batch.errors import JobError, RowFailedError
from bestmove.batch.guest import Guest
from bestmove.batch.workers.messages import Chunk, Done, Result
from bestmove.batch.workers.pipes import READY, Child, describe_exit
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
        self._child: Child | None = None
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

    def _started(self) -> Child:
        attempts = 0
        while self._child is None:
            attempts += 1
            try:
                self._child = Child("bestmove.batch.workers.child")
                self._child.send(msgspec.msgpack.encode(self._guest))
                if cause := b"".join(self._replies(self._child, START_SECONDS)):
                    self.close()
                    raise JobError(f"A worker cannot load the game. {cause.decode()}", "game")
            except (OSError, _DiedError, _OverranError) as fault:
                if attempts == START_ATTEMPTS:
                    raise JobError(f"A worker process could not start ({fault}).") from None
        return self._child

    def _replies(self, child: Child, longest_wait: float) -> Iterator[bytes]:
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
                raise _DiedError(describe_exit(self.close())) from None
            if time.monotonic() > deadline:
                self.close()
                raise _OverranError("it gave no sign of life")
        self.close()
        raise AbandonedError


def _give_up(chunk: Chunk, results: list[Result], error: Error) -> None:
    """Adds an error row for the first raw row that has no result."""
    results.append(failed(chunk.raw_rows[len(results)], chunk.settings, error.to_dict()))
