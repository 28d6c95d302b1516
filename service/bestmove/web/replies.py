"""Turns answers and exceptions into responses."""

import logging

import msgspec
from flask import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from bestmove.errors import Error
from bestmove.web import problems
from bestmove.web.request import request

JSON = "application/json"
RETRY_AFTER_S = 1

_log = logging.getLogger(__name__)


def json_line(content: object) -> bytes:
    return msgspec.json.encode(content) + b"\n"


def json_reply(content: object) -> Response:
    return Response(json_line(content), content_type=JSON)


def explain(fault: Exception) -> Response:
    """Any exception, as a problem."""
    headers = {}
    match fault:
        case Error():
            problem = fault.to_dict()
        case NotFound():
            problem = problems.NotFoundError("No such route. /docs lists them.").to_dict()
        case MethodNotAllowed():
            headers["Allow"] = allowed = ", ".join(sorted(fault.valid_methods or ()))
            problem = problems.MethodNotAllowedError(f"This route takes {allowed}.").to_dict()
        case HTTPException(name=title, code=status, description=detail):  # such as a hook's `abort`
            code = title.lower().replace(" ", "_")
            problem = {"title": title, "status": status, "code": code, "detail": detail}
        case _:
            _log.error("A request failed", exc_info=fault)
            problem = problems.InternalError().to_dict()
    if isinstance(fault, problems.OverloadedError):
        headers["Retry-After"] = str(RETRY_AFTER_S)
    if isinstance(fault, problems.UnauthorizedError):
        headers["WWW-Authenticate"] = "Bearer"
    request.code = problem["code"]
    return Response(json_line(problem), problem["status"], headers, problems.PROBLEM_JSON)
