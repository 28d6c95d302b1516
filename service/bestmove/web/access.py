"""Who may call the API: bearer keys, and browsers on other origins."""

import hashlib
import hmac
from collections.abc import Iterable

from flask import Flask, Response, request

from bestmove.web.problems import UnauthorizedError


def require_keys(app: Flask, keys: Iterable[str]) -> None:
    """Guards /v1. Probes, metrics and pages stay open."""
    digests = [_digest(key) for key in keys]

    @app.before_request
    def check_key() -> None:
        # A browser's preflight never carries the key.
        if not request.path.startswith("/v1/") or request.method == "OPTIONS":
            return
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        given = _digest(key.strip())
        matches = [hmac.compare_digest(given, digest) for digest in digests]
        if scheme.lower() != "bearer" or not any(matches):
            raise UnauthorizedError('Send a valid key, as "Authorization: Bearer KEY".')


def allow_origins(app: Flask, origins: Iterable[str]) -> None:
    """Lets pages from `origins` read the answers."""
    allowed = {origin.lower().removesuffix("/") for origin in origins}

    @app.after_request
    def add_cors_headers(response: Response) -> Response:
        origin, headers = request.headers.get("Origin", ""), response.headers
        response.vary.add("Origin")
        if "*" in allowed or origin in allowed:
            headers["Access-Control-Allow-Origin"] = "*" if "*" in allowed else origin
            headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-ID"
            if request.method == "OPTIONS":
                headers["Access-Control-Allow-Methods"] = "GET, POST"
                headers["Access-Control-Allow-Headers"] = (
                    "Accept, Authorization, Content-Type, X-Request-ID"
                )
                headers["Access-Control-Max-Age"] = "600"
        return response


def _digest(key: str) -> bytes:
    """Digests have one length, so comparing them does not reveal a key's."""
    return hashlib.sha256(key.encode()).digest()
