"""Who may call the API: bearer keys, and browsers on other origins."""

import hashlib
import hmac
from collections.abc import Collection, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from bestmove.web.problems import UnauthorizedError

_PREFLIGHT_HEADERS = [
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Allow-Headers", "Accept, Authorization, Content-Type, X-Request-ID"),
    ("Access-Control-Max-Age", "600"),
]


class Keys:
    """The bearer keys. With none, the API is open."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._digests = [_digest(key) for key in keys]

    def check(self, environ: WSGIEnvironment) -> None:
        """Raises unless the request may use the API. Its time tells nothing about any key."""
        if not self._digests:
            return
        scheme, _, key = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        given = _digest(key.strip())
        matches = [hmac.compare_digest(given, digest) for digest in self._digests]
        if scheme.lower() != "bearer" or not any(matches):
            raise UnauthorizedError('Send a valid key, as "Authorization: Bearer KEY".')


def allow_origins(app: WSGIApplication, origins: Collection[str]) -> WSGIApplication:
    """Lets pages from `origins` read the application's replies."""
    allowed = {origin.lower().removesuffix("/") for origin in origins}

    def with_cors(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            return start_response(status, headers + _cors_headers(environ, allowed), exc_info)

        return app(environ, start)

    return with_cors if allowed else app


def _cors_headers(environ: WSGIEnvironment, allowed: set[str]) -> list[tuple[str, str]]:
    origin = "*" if "*" in allowed else environ.get("HTTP_ORIGIN")
    if origin not in allowed:
        return [("Vary", "Origin")]
    return [
        ("Vary", "Origin"),
        ("Access-Control-Allow-Origin", origin),
        ("Access-Control-Expose-Headers", "Retry-After, X-Request-ID"),
        *(_PREFLIGHT_HEADERS if environ["REQUEST_METHOD"] == "OPTIONS" else ()),
    ]


def _digest(key: str) -> bytes:
    """Digests have one length, so comparing them does not reveal a key's."""
    return hashlib.sha256(key.encode()).digest()
