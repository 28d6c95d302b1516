"""Reads request bodies, whole or not at all."""

from collections.abc import Iterator
from contextlib import ExitStack

from gunicorn.http.errors import NoMoreData, ParseException

from bestmove.errors import MalformedBodyError, TooLargeError
from bestmove.web.admission import Admission
from bestmove.web.exchange import Exchange
from bestmove.web.problems import BodyTimeoutError, UnsupportedEncodingError
from bestmove.web.settings import MEGABYTE

SMALL_MB = 1
"""Any number of bodies up to this size may be in memory at once."""


def announced(this: Exchange) -> bool:
    """Whether the request has a body."""
    return _length(this) > 0 or "HTTP_TRANSFER_ENCODING" in this.environ


def read(this: Exchange, limit_mb: float) -> bytes:
    """A body that is never large."""
    return b"".join(pieces(this, min(limit_mb, SMALL_MB)))


def read_large(this: Exchange, limit_mb: float, admission: Admission, held: ExitStack) -> bytes:
    """A body that may be large. If it is, its upload slot stays in `held`."""
    parts = []
    for part in pieces(this, limit_mb):
        parts.append(part)
        if len(parts) == SMALL_MB + 1:
            held.enter_context(admission.upload())
    return b"".join(parts)


def pieces(this: Exchange, limit_mb: float) -> Iterator[bytes]:
    """The body, a megabyte at a time. Raises if it is too large, cut short or compressed."""
    if this.environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
        raise UnsupportedEncodingError("Send the body uncompressed, without Content-Encoding.")
    length, size = _length(this), 0
    _check_size(length, limit_mb)
    while True:
        piece = _next_piece(this)
        size += len(piece)
        _check_size(size, limit_mb)
        yield piece
        if len(piece) < MEGABYTE:
            break
    if size < length:
        raise MalformedBodyError(f"The body ended after {size:,} of its {length:,} bytes.")
    this.body_read = True


def _length(this: Exchange) -> int:
    return int(this.environ.get("CONTENT_LENGTH") or 0)


def _check_size(size: int, limit_mb: float) -> None:
    if size > limit_mb * MEGABYTE:
        raise TooLargeError(f"The body is larger than this route's limit of {limit_mb:g} MB.")


def _next_piece(this: Exchange) -> bytes:
    try:
        piece: bytes = this.environ["wsgi.input"].read(MEGABYTE)
    except BlockingIOError:
        raise BodyTimeoutError("The body stopped arriving before its end.") from None
    except (NoMoreData, ConnectionError):
        raise MalformedBodyError("The body was cut short.") from None
    except ParseException:
        raise MalformedBodyError("The body's chunked encoding is broken or cut short.") from None
    return piece
