"""Messages between a worker process and its parent: each is a length, then so many bytes.

A worker sends each result at once, so that none dies with it. Waking the parent for each would take
a good part of a core, so the parent sleeps on a second pipe, the bell, which the worker rings when
a chunk ends or results pile up.
"""

import os
import select
import struct
from collections.abc import Iterator
from typing import BinaryIO

READY = b""
"""From a worker: it waits for a chunk."""

_LENGTH = struct.Struct("<Q")
_RING_BYTES = 1 << 13  # Twice this must fit in a pipe, or a worker could block unheard.
_READ_BYTES = 1 << 16


def frame(message: bytes) -> bytes:
    return _LENGTH.pack(len(message)) + message


def read_frame(pipe: BinaryIO) -> bytes | None:
    """Waits for the next message. None means that the pipe has closed."""
    head = pipe.read(_LENGTH.size)
    if len(head) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(head)
    message = pipe.read(length)
    return message if len(message) == length else None


class Sender:
    """The worker's end."""

    def __init__(self, pipe: int, bell: int) -> None:
        self._pipe, self._bell = pipe, bell
        self._unheard = 0

    def send(self, *messages: bytes) -> None:
        data = memoryview(b"".join(map(frame, messages)))
        while data:
            written = os.write(self._pipe, data[:_RING_BYTES])
            data = data[written:]
            self._unheard += written
            if self._unheard >= _RING_BYTES or (not data and messages[-1] == READY):
                os.write(self._bell, b"!")
                self._unheard = 0


class Receiver:
    """The parent's end. It closes the bell."""

    def __init__(self, pipe: int, bell: int) -> None:
        self._pipe, self._bell = pipe, bell
        self._received = bytearray()

    def receive(self, seconds: float) -> Iterator[bytes]:
        """What has come when the bell rings or time is up. EOFError follows the last message."""
        is_closed = _is_readable(self._bell, seconds) and not os.read(self._bell, _READ_BYTES)
        while _is_readable(self._pipe, 0) and (data := os.read(self._pipe, _READ_BYTES)):
            self._received += data
        yield from self._whole_messages()
        if is_closed:
            raise EOFError

    def close(self) -> None:
        os.close(self._bell)

    def _whole_messages(self) -> Iterator[bytes]:
        while len(self._received) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            message = bytes(self._received[_LENGTH.size : end])
            del self._received[:end]
            yield message


def _is_readable(pipe: int, seconds: float) -> bool:
    poller = select.poll()
    poller.register(pipe, select.POLLIN)
    return bool(poller.poll(1000 * seconds))
