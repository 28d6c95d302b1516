"""What every request gets: an id, the common headers, a line in the log and its metrics."""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

from bestmove.web import bodies, exchange, logs, metrics
from bestmove.web.exchange import Exchange
from bestmove.web.settings import Settings

_SANE_ID = re.compile(r"[\w.:=+/@-]{1,128}", re.ASCII)
_POLLED = ("/healthz", "/readyz", "/metrics")


class Recorder:
    """A WSGI layer around the application."""

    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app = app
        self._log_requests = settings.log_level in ("debug", "info")
        self._log_polls = settings.log_level == "debug"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        this = exchange.current.get()
        this.environ = environ
        given = environ.get("HTTP_X_REQUEST_ID", "")
        this.id = given if _SANE_ID.fullmatch(given) else f"{random.getrandbits(128):032x}"

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            this.status = int(status[:3])
            if not this.body_read and bodies.announced(this):
                this.close_after_reply()
            common = [("X-Request-ID", this.id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers + common, exc_info)

        reply = self._app(environ, start)
        if this.streams:
            return ClosingIterator(reply, lambda: self._record(this))
        self._record(this)
        return reply

    def _record(self, this: Exchange) -> None:
        seconds = time.monotonic() - this.arrived
        metrics.count_request(this, seconds)
        if self._log_polls if this.route in _POLLED else self._log_requests:
            _log_request(this, seconds)


def _log_request(this: Exchange, seconds: float) -> None:
    """Leaves out the query and the headers, where a key might be."""
    environ = this.environ
    fields = {
        "request_id": this.id,
        "client": environ["REMOTE_ADDR"],
        "method": environ["REQUEST_METHOD"][:20],
        "path": environ["PATH_INFO"][:200],
        "route": this.route,
        "game": this.game or None,
        "status": this.status,
        "code": this.code,
        "nodes": this.nodes,
        "duration_ms": round(seconds * 1000, 3),
    }
    logs.write("info", "request", fields)
