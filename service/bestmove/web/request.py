"""Flask's request, with what we learn while answering it."""

import random
import re
import socket
import time
from typing import IO, Any, cast
from wsgiref.types import WSGIEnvironment

import flask

ARRIVED = "bestmove.arrived"
"""Our gunicorn worker puts the time of arrival in the WSGI environment under this key."""
BODY_READ = "bestmove.body_read"
"""Set there once the whole body has been read."""

_SANE_ID = re.compile(r"[\w.:=+/@-]{1,128}", re.ASCII)


class Request(flask.Request):
    game = ""
    """Only ever a known game, so that clients cannot invent metric labels."""
    nodes = 0
    code: str | None = None
    """The problem's code, if the reply is one."""

    def __init__(self, environ: WSGIEnvironment, **options: Any) -> None:
        super().__init__(environ, **options)
        self.arrived: float = environ.get(ARRIVED) or time.monotonic()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        self.id: str = given if _SANE_ID.fullmatch(given) else f"{random.getrandbits(128):032x}"

    @property
    def route(self) -> str:
        rule = self.url_rule
        return rule.rule.replace("<", "{").replace(">", "}") if rule else "unknown"

    def body_stream(self) -> IO[bytes]:
        """The body from its start, even if a hook has called `get_data`."""
        return self._get_stream_for_parsing()

    def client_left(self) -> bool:
        """Whether the client has closed its side of the connection. Only gunicorn lets us see."""
        if (client := self.environ.get("gunicorn.socket")) is None:
            return False
        try:
            return not client.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
        except OSError as fault:
            return not isinstance(fault, BlockingIOError)


request = cast(Request, flask.request)
