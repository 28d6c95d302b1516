"""Closing the port that all workers listen on, without resetting a connection."""

import ctypes
import fcntl
import socket
import struct
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress

_SO_ATTACH_FILTER = 26
_SO_DETACH_FILTER = 27
_HANDSHAKE_S = 0.02
# Classic BPF over the TCP header: load the flags; if SYN is set, drop the packet; else keep it.
_DROP_SYN = [(0x30, 0, 0, 13), (0x45, 0, 1, 0x02), (0x06, 0, 0, 0), (0x06, 0, 0, 0xFFFFFFFF)]


class Port:
    """Knows which worker is the last to listen. Make it before forking.

    The kernel completes connections until the last worker closes the port, and then resets those
    that nobody has accepted. So the last worker first stops new ones. A client that arrives just
    then repeats its SYN, and is cleanly refused.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (open for the server's life)

    def join(self, listeners: Iterable[socket.socket]) -> None:
        """Also lets connections in again, in case the last worker left a server that goes on."""
        fcntl.lockf(self._file, fcntl.LOCK_SH)
        for listener in listeners if sys.platform == "linux" else ():
            with suppress(OSError):  # It has no filter.
                listener.setsockopt(socket.SOL_SOCKET, _SO_DETACH_FILTER, 0)

    def leave(self, listeners: Iterable[socket.socket]) -> None:
        """After this, the caller accepts what is waiting, and closes its listeners."""
        fcntl.lockf(self._file, fcntl.LOCK_UN)
        with suppress(OSError):  # Another worker still listens, or filters are not allowed.
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for listener in listeners:
                _drop_new_connections(listener)
            time.sleep(_HANDSHAKE_S)
        fcntl.lockf(self._file, fcntl.LOCK_UN)


def _drop_new_connections(listener: socket.socket) -> None:
    if sys.platform == "linux":
        code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *op) for op in _DROP_SYN))
        program = struct.pack("HP", len(_DROP_SYN), ctypes.addressof(code))
        listener.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, program)
