"""Messages between a worker process and its parent: each is a length, then so many bytes."""

import os
import select
import struct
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
