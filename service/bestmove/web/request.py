"""Flask's request, with what we learn while answering it."""

import random
import re
import select
import time
from functools import lru_cache
from typing import IO, Any, cast
from wsgiref.types import WSGIEnvironment

import flask
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

ARRIVED = "bestmove.arrived"
"""Our gunicorn worker puts the time of arrival in the WSGI environment under this key."""
BODY_READ = "bestmove.body_read"
"""Set there once the whole body has been read."""

# Linux reports a closed peer even while its last bytes lie unread. Elsewhere we learn of a reset.
_HUNG_UP = getattr(select, "POLLRDHUP", select.POLLHUP)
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

    @property
    def query(self) -> str:
        """As WSGI gives it: raw bytes, as Latin-1."""
        return self.query_string.decode("latin-1")

    def preferred(self, *media_types: str) -> str:
        """The one that `Accept` likes best. The first wins ties, and where none is liked."""
        return _best_match(self.environ.get("HTTP_ACCEPT", ""), media_types)

    def body_stream(self) -> IO[bytes]:
        """The body from its start, even if a hook has called `get_data`."""
        return self._get_stream_for_parsing()

    def client_left(self) -> bool:
        """Whether the client has closed its side of the connection. Only gunicorn lets us see."""
        if (client := self.environ.get("gunicorn.socket")) is None:
            return False
        poll = select.poll()
        poll.register(client, _HUNG_UP)
        return bool(poll.poll(0))


@lru_cache(maxsize=64)
def _best_match(accept: str, media_types: tuple[str, ...]) -> str:
    bare = [(form.partition(";")[0], quality) for form, quality in parse_accept_header(accept)]
    return MIMEAccept(bare).best_match(media_types, media_types[0])


request = cast(Request, flask.request)


def current() -> Request:
    """The object behind `request`, for code that every request runs: the proxy is slow."""
    this: Request = flask.request._get_current_object()  # type: ignore[attr-defined]
    return this
