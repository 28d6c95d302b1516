"""Logs: one JSON object a line, on standard error."""

import logging
import os
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec
from gunicorn.glogging import Logger

from bestmove.web import exchange


def write(level: str, message: str, fields: dict[str, Any]) -> None:
    """Writes a line in one call, so that workers' lines never mix. `logging` is far slower."""
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    with suppress(OSError):  # A full disk or a closed pipe must not fail the request.
        os.write(sys.stderr.fileno(), msgspec.json.encode(line) + b"\n")


class JsonHandler(logging.Handler):
    """Sends what `logging` gets to `write`."""

    def emit(self, record: logging.LogRecord) -> None:
        fields: dict[str, Any] = {"pid": record.process}
        if (this := exchange.current.get(None)) and this.id:
            fields["request_id"] = this.id
        if record.exc_info:
            fields["exception"] = _valid(logging.Formatter().formatException(record.exc_info))
        write(record.levelname.lower(), _valid(record.getMessage()), fields)


class JsonLogger(Logger):  # type: ignore[misc]
    """Makes gunicorn's own messages, and everybody else's, JSON."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [JsonHandler()]
        logging.basicConfig(handlers=[JsonHandler()], level=self.loglevel, force=True)


def _valid(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
