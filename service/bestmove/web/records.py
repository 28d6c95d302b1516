"""Gives each request an id, and records it in the log and the metrics."""

import random
import re
import time

from flask import Flask, Response, request

from bestmove.web import exchange, logs, metrics
from bestmove.web.bodies import Environ
from bestmove.web.exchange import Exchange
from bestmove.web.settings import Settings

_SANE_ID = re.compile(r"[\w.:=+/@-]{1,128}", re.ASCII)
_POLLED = ("/healthz", "/readyz", "/metrics")


def keep_records(app: Flask, settings: Settings) -> None:
    log_requests = settings.log_level in ("debug", "info")
    log_polls = settings.log_level == "debug"

    @app.before_request
    def identify() -> None:
        this, rule = exchange.current.get(), request.url_rule
        given = request.environ.get("HTTP_X_REQUEST_ID", "")
        this.id = given if _SANE_ID.fullmatch(given) else f"{random.getrandbits(128):032x}"
        this.route = rule.rule.replace("<", "{").replace(">", "}") if rule else "unknown"

    @app.after_request
    def finish(response: Response) -> Response:
        this, environ, status = exchange.current.get(), request.environ, response.status_code
        response.headers.add("X-Request-ID", this.id)
        if response.is_streamed and not response.direct_passthrough:
            response.call_on_close(lambda: record(this, environ, status))
        else:
            record(this, environ, status)
        return response

    def record(this: Exchange, environ: Environ, status: int) -> None:
        seconds = time.monotonic() - this.arrived
        metrics.count_request(this, status, seconds)
        if log_polls if this.route in _POLLED else log_requests:
            _log_request(this, environ, status, seconds)


def _log_request(this: Exchange, environ: Environ, status: int, seconds: float) -> None:
    """Leaves out the query and the headers, where a key might be."""
    fields = {
        "request_id": this.id,
        "client": environ["REMOTE_ADDR"],
        "method": environ["REQUEST_METHOD"][:20],
        "path": environ["PATH_INFO"][:200],
        "route": this.route,
        "game": this.game or None,
        "status": status,
        "code": this.code,
        "nodes": this.nodes,
        "duration_ms": round(seconds * 1000, 3),
    }
    logs.write("info", "request", fields)
