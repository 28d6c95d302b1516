"""Messages on a pipe: a length, then so many bytes."""

import struct
from collections.abc import Iterator
from typing import BinaryIO

_LENGTH = struct.Struct("<Q")


def frame(message: bytes) -> bytes:
    return _LENGTH.pack(len(message)) + message


END = frame(b"")
"""From a worker: it is ready for a chunk."""


def read_frame(pipe: BinaryIO) -> bytes | None:
    """The next message, or none once the pipe has closed."""
    head = pipe.read(_LENGTH.size)
    if len(head) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(head)
    message = pipe.read(length)
    return message if len(message) == length else None


def take_frames(received: bytearray) -> Iterator[bytes]:
    """Removes the whole messages from the front of `received`."""
    while len(received) >= _LENGTH.size:
        end = _LENGTH.size + _LENGTH.unpack_from(received)[0]
        if len(received) < end:
            return
        message = bytes(received[_LENGTH.size : end])
        del received[:end]
        yield message
