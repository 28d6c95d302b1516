"""A job's output, and the state beside it from which the job can be resumed.

The output is its own record of progress: a resumed job keeps its whole rows and redoes the rest.
The state is written once, while the output is empty, so a crash cannot make the two
disagree. Both are stored formats, which docs/batch.md describes.
"""

import contextlib
import fcntl
import importlib.metadata
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from bestmove.batch.errors import JobError
from bestmove.batch.output.layouts import Stored
from bestmove.batch.output.summary import Verdict, judge

STANDARD_OUTPUT = "-"
STATE_SUFFIX = ".resume"
STATE_VERSION = 2
RELEASE = importlib.metadata.version("bestmove")
LOCK_SECONDS = 1.0


class _Versioned(msgspec.Struct, kw_only=True):
    version: int = STATE_VERSION


class State(_Versioned, kw_only=True):
    """What decides the rows of an output."""

    bestmove: str = RELEASE
    input_sha256: str | None
    input_format: str
    game: str | None
    defaults: dict[str, Any]
    table_mb: float
    output: Stored
    review: bool = False
    each_move: bool = False
    columns: dict[str, str] = {}
    extra: list[str] = []


class Store:
    """An output that this job alone may write. Pipes and devices are written without any state."""

    def __init__(self, name: str) -> None:
        self.name = "Standard output" if name == STANDARD_OUTPUT else name
        self._state_path = Path(name + STATE_SUFFIX)
        with self._reporting():
            self._fd = os.dup(1) if name == STANDARD_OUTPUT else _open(name)
            is_stream = name == STANDARD_OUTPUT or name.startswith(("/dev/std", "/dev/fd/"))
            self.is_file = stat.S_ISREG(os.fstat(self._fd).st_mode) and not is_stream
            if self.is_file:
                self._lock()

    @property
    def is_empty(self) -> bool:
        return not self.is_file or os.fstat(self._fd).st_size == 0

    def would_write(self, file: os.stat_result) -> bool:
        """Whether that file is, under any name, the output or one that is kept beside it."""
        others = [path.stat() for path in self._other_paths() if os.path.exists(path)]  # noqa: PTH110
        return any(os.path.samestat(file, own) for own in [os.fstat(self._fd), *others])

    def begin(self, state: State) -> None:
        """Discards what the file holds, and starts it for the job that `state` describes."""
        with self._reporting():
            os.ftruncate(self._fd, 0)
            os.fsync(self._fd)
            with self._state_path.open("wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(state)) + b"\n")
                file.flush()
                os.fsync(file.fileno())
        self.write(state.output.header())

    def read_state(self) -> State:
        try:
            text = self._state_path.read_bytes()
            if (version := msgspec.json.decode(text, type=_Versioned).version) > STATE_VERSION:
                raise self.refusal(f"its state has version {version}, which needs a newer bestmove")
            return msgspec.json.decode(text, type=State)
        except OSError as fault:
            raise self.refusal(f"{self._state_path} cannot be read ({fault.strerror})") from None
        except (msgspec.DecodeError, UnicodeError) as fault:
            raise self.refusal(f"{self._state_path} is damaged ({fault})") from None

    def recover(self, state: State) -> Iterator[Verdict]:
        """Yields the rows up to the first that is torn or damaged, and then cuts off the rest."""
        header = state.output.header()
        with self._reporting(), open(self._fd, "rb", closefd=False) as file:
            start = file.read(len(header))
            if not header.startswith(start):
                raise self.refusal("its header has been changed")
            end = len(start)
            rows = _whole_rows(file, state.output)
            for size, verdict in _whole_lines(rows) if state.each_move else rows:
                yield verdict
                end += size
            if end < os.fstat(self._fd).st_size:
                os.ftruncate(self._fd, end)
        self.write(header[len(start) :])

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        with self._reporting():
            while rest:
                rest = rest[os.write(self._fd, rest) :]

    def finish(self) -> None:
        """Some file systems report a full disk no sooner than this."""
        if self.is_file:
            with self._reporting():
                os.fsync(self._fd)

    def close(self) -> None:
        os.close(self._fd)

    def refusal(self, reason: str) -> JobError:
        return JobError(f"{self.name} cannot be resumed: {reason}. --overwrite starts it again.")

    def _other_paths(self) -> list[Path]:
        return [self._state_path] if self.is_file else []

    def _lock(self) -> None:
        """The lock goes with the process. One that was just killed may take a moment to go."""
        deadline = time.monotonic() + LOCK_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(self._fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(0.05)
        os.close(self._fd)
        raise JobError(f"Another job is writing {self.name}.")

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise  # The reader has seen enough, as `head` does. That needs no message.
        except OSError as fault:
            name = fault.filename or self.name
            raise JobError(f"{name} cannot be written: {fault.strerror}.") from None


def _open(name: str) -> int:
    path = Path(name)
    access = os.O_WRONLY if path.exists() and not path.is_file() else os.O_RDWR
    return os.open(path, access | os.O_CREAT | os.O_APPEND, 0o666)


def _whole_rows(file: BinaryIO, layout: Stored) -> Iterator[tuple[int, Verdict]]:
    for text in layout.split(file):
        try:
            verdict = judge(layout.decode(text))
        except (ValueError, LookupError, TypeError):
            return
        yield len(text), verdict


def _whole_lines(rows: Iterator[tuple[int, Verdict]]) -> Iterator[tuple[int, Verdict]]:
    """Joins the rows of each input line. The last line's are left out, as some may be missing."""
    total, first = 0, None
    for size, verdict in rows:
        if first and verdict.line != first.line:
            yield total, first
            total, first = 0, None
        total, first = total + size, first or verdict
