"""One request and its reply, as the worker, the routes and the records all see them."""

import socket
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from wsgiref.types import WSGIEnvironment


@dataclass(slots=True)
class Exchange:
    """What the worker knows about a request, and what is learnt while answering it."""

    client: socket.socket
    arrived: float
    """By `time.monotonic`, before any wait for a thread."""
    close_after_reply: Callable[[], None]
    environ: WSGIEnvironment = field(default_factory=dict)
    id: str = ""
    route: str = "unknown"
    game: str = ""
    """Only ever a known game, so that clients cannot invent metric labels."""
    nodes: int = 0
    status: int = 0
    code: str | None = None
    """The problem's code, if the reply is one."""
    body_read: bool = False
    streams: bool = False
    """The work goes on while the reply is sent."""

    def client_left(self) -> bool:
        """Whether the client has closed its side of the connection."""
        try:
            return not self.client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
        except BlockingIOError:
            return False
        except OSError:
            return True


current: ContextVar[Exchange] = ContextVar("exchange")
"""Set by the worker, in the thread that serves the request."""
