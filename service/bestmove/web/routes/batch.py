"""POST /v1/batch."""

import codecs
import logging
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

import msgspec
from flask import Blueprint, Response, stream_with_context

from bestmove.batch import rows
from bestmove.errors import Error, MalformedBodyError, TooLargeError
from bestmove.games.requests import SearchRequest
from bestmove.web import bodies, metrics
from bestmove.web.admission import Admission
from bestmove.web.problems import InternalError, OverloadedError
from bestmove.web.query import refuse_query
from bestmove.web.request import request
from bestmove.web.settings import MEGABYTE

JSON_LINES = "application/x-ndjson"
MAX_ROW_MB = 16

# After each turn a batch pauses, so that a waiting batch gets the lane before it is taken again.
_TURN_S = 0.02
_PAUSE_S = 0.0005

_log = logging.getLogger(__name__)


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("batch", __name__)

    @routes.post("/v1/batch")
    def batch() -> Response:
        refuse_query(request.query_string.decode("latin-1"))
        with ExitStack() as held:
            held.enter_context(admission.batch())
            # Read the whole body before replying: many clients do not read while they send.
            spool = held.enter_context(tempfile.SpooledTemporaryFile(MEGABYTE))
            for piece in bodies.pieces(admission.settings.max_batch_mb):
                spool.write(piece)
            _refuse_utf16(spool)
            answers = stream_with_context(_answers(_read_rows(spool), admission))
            response = Response(answers, content_type=JSON_LINES)
            response.headers["X-Accel-Buffering"] = "no"
            response.call_on_close(held.pop_all().close)
        return response

    return routes


def _refuse_utf16(spool: IO[bytes]) -> None:
    """Its lines would split in the wrong places, and every row would fail for a wrong reason."""
    spool.seek(0)
    if spool.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise MalformedBodyError("The body is in UTF-16. Send UTF-8.")


def _read_rows(spool: IO[bytes]) -> Iterator[rows.Row]:
    spool.seek(0)
    limit = MAX_ROW_MB * MEGABYTE
    for line, text in enumerate(iter(lambda: spool.readline(limit + 1), b""), start=1):
        if len(text) > limit:
            while text and not text.endswith(b"\n"):
                text = spool.readline(MEGABYTE)
            yield rows.Row(line, None, None, TooLargeError(f"A row may take {MAX_ROW_MB} MB."))
        elif text.removeprefix(codecs.BOM_UTF8).strip():
            yield rows.parse(text, line)


def _answers(requests: Iterator[rows.Row], admission: Admission) -> Iterator[bytes]:
    turn_ends = time.monotonic() + _TURN_S
    for row in requests:
        output = _answer(row, admission)
        if "stats" in output:
            request.nodes += output["stats"]["nodes"]
        metrics.count_batch_row(output)
        yield rows.encode(output)
        if time.monotonic() > turn_ends:
            if request.client_left():
                return
            time.sleep(_PAUSE_S)
            turn_ends = time.monotonic() + _TURN_S


def _answer(row: rows.Row, admission: Admission) -> rows.Output:
    if isinstance(row.request, Error):
        return rows.failure(row, row.request)
    asked = row.request.threads if isinstance(row.request, SearchRequest) else 1
    try:
        with admission.batch_row(asked, request.client_left) as threads:
            if threads != asked:
                row.request = msgspec.structs.replace(row.request, threads=threads)
            return rows.answer(row, admission.control(arrived=None))
    except OverloadedError as refusal:
        return rows.failure(row, refusal)
    except Exception:
        # The status line has gone out, so this row alone must carry the fault.
        _log.exception("Line %d of a batch failed", row.line)
        return rows.failure(row, InternalError())
