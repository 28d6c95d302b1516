"""Turns answers and exceptions into responses."""

import logging
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, Any

import msgspec
from flask import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from bestmove.errors import Error
from bestmove.web import problems
from bestmove.web.admission import Admission
from bestmove.web.request import request
from bestmove.web.settings import MEGABYTE

JSON = "application/json"
RETRY_AFTER_S = 1

_PIECE = 2**18
_log = logging.getLogger(__name__)


def json_line(content: object) -> bytes:
    return msgspec.json.encode(content) + b"\n"


def json_reply(content: object) -> Response:
    return Response(json_line(content), content_type=JSON)


def answer_reply(body: bytes, admission: Admission, media_type: str = JSON) -> Response:
    """A reply that may be large. Make it while holding the core, which accounts for its memory."""
    if len(body) <= MEGABYTE:
        return Response(body, mimetype=media_type)
    with ExitStack() as held:
        held.enter_context(admission.large_reply())
        response = Response(spooled(body), mimetype=media_type)
        response.content_length = len(body)
        response.call_on_close(held.pop_all().close)
    return response


def spooled(body: bytes) -> Iterable[bytes]:
    """The same bytes. If they are many, they wait for their reader on disk."""
    if len(body) <= MEGABYTE:
        return [body]
    file = tempfile.TemporaryFile()  # noqa: SIM115 (`_read_out` closes it)
    file.write(body)
    file.seek(0)
    return _read_out(file)


def _read_out(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(_PIECE):
            yield piece


def explain(fault: Exception) -> Response:
    problem = as_problem(fault)
    response = Response(json_line(problem), problem["status"], content_type=problems.PROBLEM_JSON)
    match fault:
        case MethodNotAllowed():
            response.headers["Allow"] = _allowed(fault)
        case problems.OverloadedError():
            response.headers["Retry-After"] = str(RETRY_AFTER_S)
        case problems.UnauthorizedError():
            response.headers["WWW-Authenticate"] = "Bearer"
    request.code = problem["code"]
    return response


def as_problem(fault: Exception) -> dict[str, Any]:
    """What the client is told of an exception. Our own faults go to the log instead."""
    match fault:
        case Error():
            return fault.to_dict()
        case NotFound():
            return problems.NotFoundError("No such route. /docs lists them.").to_dict()
        case MethodNotAllowed():
            return problems.MethodNotAllowedError(f"This route takes {_allowed(fault)}.").to_dict()
        case HTTPException(name=title, code=status, description=detail):  # such as a hook's `abort`
            code = title.lower().replace(" ", "_")
            return {"title": title, "status": status, "code": code, "detail": detail}
    _log.error("A request failed", exc_info=fault)
    return problems.InternalError().to_dict()


def _allowed(fault: MethodNotAllowed) -> str:
    return ", ".join(sorted(fault.valid_methods or ()))
