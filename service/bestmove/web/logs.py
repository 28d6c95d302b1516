"""Logs: one JSON object a line, on standard error."""

import logging
import os
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec
from flask import has_request_context

from bestmove.web.request import request


def write(level: str, message: str, fields: dict[str, Any]) -> None:
    """Writes a line in one call, so that workers' lines never mix. `logging` is far slower."""
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    with suppress(OSError):  # A full disk or a closed pipe must not fail the request.
        os.write(sys.stderr.fileno(), msgspec.json.encode(line) + b"\n")


class JsonHandler(logging.Handler):
    """Sends what `logging` gets to `write`."""

    def emit(self, record: logging.LogRecord) -> None:
        fields: dict[str, Any] = {"pid": record.process}
        if has_request_context():
            fields["request_id"] = request.id
        if record.exc_info:
            fields["exception"] = _valid(logging.Formatter().formatException(record.exc_info))
        write(record.levelname.lower(), _valid(record.getMessage()), fields)


def _valid(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
