"""Turns answers and errors into responses."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Response

from bestmove.errors import Error
from bestmove.web import exchange
from bestmove.web.problems import PROBLEM_JSON, OverloadedError, UnauthorizedError

JSON = "application/json"
RETRY_AFTER_S = 1


class _Reply(Response):
    """A whole body with its headers complete, which can skip Werkzeug's last corrections."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, self.headers.to_wsgi_list())
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [self.get_data()]


def json_reply(content: object) -> Response:
    return _Reply(msgspec.json.encode(content) + b"\n", content_type=JSON)


def problem_reply(error: Error) -> Response:
    exchange.current.get().code = error.code
    response = _Reply(encode_problem(error), error.status, content_type=PROBLEM_JSON)
    if isinstance(error, OverloadedError):
        response.headers["Retry-After"] = str(RETRY_AFTER_S)
    if isinstance(error, UnauthorizedError):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def encode_problem(error: Error) -> bytes:
    return msgspec.json.encode(error.to_dict()) + b"\n"
