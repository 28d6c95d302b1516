"""Runs chunks in a child process, so that no row can do more harm than to fail."""

import contextlib
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import msgspec

from bestmove.batch.errors import JobError, RowFailedError
from bestmove.batch.frames import frame, take_frames
from bestmove.batch.records import Chunk, Done, Result
from bestmove.batch.work import failed
from bestmove.errors import Error, LimitReachedError

GRACE_SECONDS = 2.0
"""How long a row may ignore its timeout before its process is killed."""
START_SECONDS = 120.0
START_ATTEMPTS = 3
POLL_MS = 100
READ_BYTES = 1 << 16
NAP_SECONDS = 0.003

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
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, chunk: Chunk, results: list[Result]) -> Done:
        """Evaluates a chunk's first rows. `results` starts empty, and grows as they finish."""
        self._start()
        started = time.monotonic()
        try:
            self._exchange(chunk, results)
        except _OverranError:
            _give_up(chunk, results, _overrun(chunk))
        except _DiedError:
            if len(results) < len(chunk.records):
                self._retry_alone(chunk, results)
        return Done(results, time.monotonic() - started)

    def close(self) -> int:
        """Ends the process at once, and returns its exit status."""
        process, self._process = self._process, None
        if process is None:
            return 0
        with contextlib.suppress(BrokenPipeError), process:
            process.kill()
        return process.wait()

    def _retry_alone(self, chunk: Chunk, results: list[Result]) -> None:
        """A process can be killed from outside, so a row takes the blame only the second time."""
        answered = len(results)
        self._start()
        try:
            self._exchange(Chunk(chunk.terms, [chunk.records[answered]]), results)
        except _OverranError:
            _give_up(chunk, results, _overrun(chunk))
        except _DiedError as death:
            if len(results) == answered:
                error = RowFailedError(f"The row ended its worker process twice ({death}).")
                _give_up(chunk, results, error)

    def _start(self) -> None:
        attempts = 0
        while self._process is None:
            attempts += 1
            try:
                self._process = _spawn()
                list(self._replies(START_SECONDS))
            except (OSError, _DiedError, _OverranError) as fault:
                if attempts == START_ATTEMPTS:
                    raise JobError(f"A worker process could not start ({fault}).") from None

    def _exchange(self, chunk: Chunk, results: list[Result]) -> None:
        assert self._process is not None
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):  # Reading will show how it died.
            self._process.stdin.write(frame(msgspec.msgpack.encode(chunk)))
            self._process.stdin.flush()
        for reply in self._replies(chunk.terms.row_timeout + GRACE_SECONDS):
            results.append(_decode_result(reply))

    def _replies(self, patience: float) -> Iterator[bytes]:
        """The process's messages, up to the one that says that it is ready for more."""
        received = bytearray()
        while True:
            data = self._read(patience)
            received += data
            for message in take_frames(received):
                if not message:
                    return
                yield message
            if len(data) < READ_BYTES // 4:
                # Waking for every quick row would take a good part of a core from the searches.
                time.sleep(NAP_SECONDS)

    def _read(self, patience: float) -> bytes:
        assert self._process is not None
        assert self._process.stdout is not None
        pipe = select.poll()
        pipe.register(self._process.stdout, select.POLLIN)
        deadline = time.monotonic() + patience
        while not self._is_abandoned():
            if pipe.poll(POLL_MS):
                if data := os.read(self._process.stdout.fileno(), READ_BYTES):
                    return data
                raise _DiedError(_describe(self.close()))
            if time.monotonic() > deadline:
                self.close()
                raise _OverranError("it gave no sign of life")
        self.close()
        raise AbandonedError


def _spawn() -> subprocess.Popen[bytes]:
    """A fresh interpreter: unlike multiprocessing, this never runs the caller's script again."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bestmove.batch.child"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(path or "." for path in sys.path)},
        process_group=0,  # Ctrl-C is for the parent to handle.
    )


def _give_up(chunk: Chunk, results: list[Result], error: Error) -> None:
    results.append(failed(chunk.records[len(results)], chunk.terms, error.to_dict()))


def _overrun(chunk: Chunk) -> Error:
    return LimitReachedError(
        f"The row did not stop at the row timeout of {chunk.terms.row_timeout:g} s, "
        "so its worker process was ended."
    )


def _describe(status: int) -> str:
    return f"exit status {status}" if status >= 0 else f"signal: {signal.strsignal(-status)}"
