"""What every request gets: the common headers, a line in the log and its metrics."""

import time

from flask import Flask, Response

from bestmove.web import logs, metrics
from bestmove.web.request import Request, current

_POLLED = ("/healthz", "/readyz", "/metrics")


def record_requests(app: Flask, log_level: str) -> None:
    @app.after_request
    def finish(response: Response) -> Response:
        this = current()
        response.headers.add("X-Request-ID", this.id)
        response.headers.add("X-Content-Type-Options", "nosniff")
        status = response.status_code
        if response.is_streamed and response.content_length is None:  # the work goes on
            response.call_on_close(lambda: _record(this, status, log_level))
        else:
            _record(this, status, log_level)
        return response


def _record(this: Request, status: int, log_level: str) -> None:
    """The log leaves out the query and the headers, where a key might be."""
    route, seconds = this.route, time.monotonic() - this.arrived
    metrics.count_request(this, status, seconds)
    if log_level == "debug" or (log_level == "info" and route not in _POLLED):
        fields = {
            "request_id": this.id,
            "client": this.remote_addr,
            "method": this.method[:20],
            "path": this.path[:200],
            "route": route,
            "game": this.game or None,
            "status": status,
            "code": this.code,
            "nodes": this.nodes,
            "duration_ms": round(seconds * 1000, 3),
        }
        logs.write("info", "request", fields)
