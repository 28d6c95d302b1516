"""Who may call the API: bearer keys, and browsers on other origins."""

import hashlib
import hmac
from collections.abc import Iterable

from flask import Flask, Response

from bestmove.web.problems import UnauthorizedError
from bestmove.web.request import request

_PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Accept, Authorization, Content-Type, X-Request-ID",
    "Access-Control-Max-Age": "600",
}


def require_keys(app: Flask, keys: Iterable[str]) -> None:
    """Guards the routes under /v1. The check takes the same time whichever key is sent."""
    digests = [_digest(key) for key in keys]

    @app.before_request
    def check_key() -> None:
        # A browser's preflight never carries a key.
        if not request.route.startswith("/v1/") or request.method == "OPTIONS":
            return
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        given = _digest(key.strip())
        matches = [hmac.compare_digest(given, digest) for digest in digests]
        if scheme.lower() != "bearer" or not any(matches):
            raise UnauthorizedError('Send a valid key, as "Authorization: Bearer KEY".')


def allow_origins(app: Flask, origins: Iterable[str]) -> None:
    """Lets pages from `origins` read the application's replies."""
    allowed = {origin.lower().removesuffix("/") for origin in origins}

    @app.after_request
    def add_cors_headers(response: Response) -> Response:
        response.vary.add("Origin")
        if (origin := "*" if "*" in allowed else request.headers.get("Origin", "")) in allowed:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-ID"
            if request.method == "OPTIONS":
                response.headers.update(_PREFLIGHT_HEADERS)
        return response


def _digest(key: str) -> bytes:
    """Digests have one length, so comparing them does not reveal a key's."""
    return hashlib.sha256(key.encode()).digest()
