"""POST /v1/batch."""

import codecs
import logging
import tempfile
import time
from collections.abc import Iterable, Iterator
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
from bestmove.web.replies import spooled
from bestmove.web.request import request
from bestmove.web.settings import MEGABYTE

JSON_LINES = "application/x-ndjson"
BYTES = "application/octet-stream"
"""The same lines, for generated clients that know no other kind of file."""
MAX_ROW_MB = 16

_SHORT_ROW = 2**16
# After each turn a batch pauses, so that a waiting batch gets the lane before it is taken again.
_TURN_S = 0.02
_PAUSE_S = 0.0005

_log = logging.getLogger(__name__)


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("batch", __name__)

    @routes.post("/v1/batch")
    def batch() -> Response:
        refuse_query(request.query)
        with ExitStack() as held:
            held.enter_context(admission.batch())
            # Read the whole body before replying: many clients do not read while they send.
            spool = held.enter_context(tempfile.SpooledTemporaryFile(MEGABYTE))
            for piece in bodies.pieces(admission.settings.max_batch_mb):
                spool.write(piece)
            _refuse_utf16(spool)
            answers = stream_with_context(_answers(spool, admission))
            response = Response(answers, content_type=request.preferred(JSON_LINES, BYTES))
            response.headers["X-Accel-Buffering"] = "no"
            response.call_on_close(held.pop_all().close)
        return response

    return routes


def _refuse_utf16(spool: IO[bytes]) -> None:
    """Its lines would split in the wrong places, and every row would fail for a wrong reason."""
    spool.seek(0)
    if spool.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        raise MalformedBodyError("The body is in UTF-16. Send UTF-8.")


def _answers(spool: IO[bytes], admission: Admission) -> Iterator[bytes]:
    spool.seek(0)
    turn_ends = time.monotonic() + _TURN_S
    for line, text in enumerate(iter(lambda: spool.readline(_SHORT_ROW), b""), start=1):
        if len(text) < _SHORT_ROW or text.endswith(b"\n"):
            reply = _answer_line(text, line, admission)
        else:
            with admission.long_row():
                reply = _answer_line(text + _rest_of_line(spool), line, admission)
        yield from reply
        if time.monotonic() > turn_ends:
            if request.client_left():
                return
            time.sleep(_PAUSE_S)
            turn_ends = time.monotonic() + _TURN_S


def _rest_of_line(spool: IO[bytes]) -> bytes:
    """Keeps only enough of an oversized line to show that it is one."""
    skipped = rest = spool.readline(MAX_ROW_MB * MEGABYTE)
    while skipped and not skipped.endswith(b"\n"):
        skipped = spool.readline(MEGABYTE)
    return rest


def _answer_line(text: bytes, line: int, admission: Admission) -> Iterable[bytes]:
    if len(text) > MAX_ROW_MB * MEGABYTE:
        row = rows.Row(line, None, None, TooLargeError(f"A row may take {MAX_ROW_MB} MB."))
    elif text.removeprefix(codecs.BOM_UTF8).strip():
        row = rows.parse(text, line)
    else:
        return []
    if isinstance(row.request, Error):
        return _send(rows.failure(row, row.request))
    asked = row.request.threads if isinstance(row.request, SearchRequest) else 1
    try:
        with admission.batch_row(asked) as threads:
            if threads != asked:
                row.request = msgspec.structs.replace(row.request, threads=threads)
            return _send(rows.answer(row, admission.control(arrived=None)))
    except OverloadedError as refusal:
        return _send(rows.failure(row, refusal))
    except Exception:
        # The status line has gone out, so this row alone must carry the fault.
        _log.exception("Line %d of a batch failed", row.line)
        return _send(rows.failure(row, InternalError()))


def _send(output: rows.Output) -> Iterable[bytes]:
    if "stats" in output:
        request.nodes += output["stats"]["nodes"]
    metrics.count_batch_row(output)
    return spooled(rows.encode(output))
