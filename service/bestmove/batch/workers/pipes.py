"""A worker process, and its messages to and from its parent: a length, then so many bytes."""

import contextlib
import os
import queue
import select
import signal
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from typing import IO, BinaryIO

READY = b""
"""From a worker: it waits for a chunk."""

_LENGTH = struct.Struct("<Q")
_READ_BYTES = 1 << 16
_GATHER_SECONDS = 0.003


def send(pipe: IO[bytes], *messages: bytes) -> None:
    for message in messages:
        pipe.write(_LENGTH.pack(len(message)) + message)
    pipe.flush()


def take_pipes() -> tuple[queue.SimpleQueue[bytes], BinaryIO]:
    """A worker's messages, and its pipe for replies, which a game's `print` then cannot spoil."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, messages), daemon=True).start()
    return messages, replies


def _listen(requests: BinaryIO, messages: queue.SimpleQueue[bytes]) -> None:
    """When the parent dies, the pipe closes, and this process then ends even during a search."""
    while (message := read_message(requests)) is not None:
        messages.put(message)
    os._exit(0)


def read_message(pipe: BinaryIO) -> bytes | None:
    """Waits for the next message. None means that the pipe has closed."""
    head = pipe.read(_LENGTH.size)
    if len(head) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(head)
    message = pipe.read(length)
    return message if len(message) == length else None


class Receiver:
    """Reads messages without waiting for long, so that the parent can watch the time."""

    def __init__(self, pipe: int) -> None:
        self._pipe = pipe
        self._poller = select.poll()
        self._poller.register(pipe, select.POLLIN)
        self._received = bytearray()

    def receive(self, seconds: float) -> Iterator[bytes]:
        """The messages that arrive within `seconds`. Raises EOFError once the pipe has closed."""
        if not self._poller.poll(1000 * seconds):
            return
        if not (data := os.read(self._pipe, _READ_BYTES)):
            raise EOFError
        self._received += data
        while len(self._received) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            message = bytes(self._received[_LENGTH.size : end])
            del self._received[:end]
            yield message
        if len(data) < _READ_BYTES // 2:
            time.sleep(_GATHER_SECONDS)  # Waking for every quick row would take much of a core.


class Child:
    """A fresh interpreter: unlike multiprocessing, this never runs the caller's script again."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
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


def describe_exit(status: int) -> str:
    return f"exit status {status}" if status >= 0 else f"signal: {signal.strsignal(-status)}"
