"""Reads request bodies, whole or not at all."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from gunicorn.http.errors import ParseException
from werkzeug.exceptions import ClientDisconnected

from bestmove.errors import MalformedBodyError, TooLargeError
from bestmove.web.admission import Admission
from bestmove.web.problems import BodyTimeoutError, UnsupportedEncodingError
from bestmove.web.request import BODY_READ, request
from bestmove.web.settings import MEGABYTE

SMALL_MB = 1
"""Any number of bodies up to this size may be in memory at once."""


def read(limit_mb: float) -> bytes:
    """A body that is never large."""
    return b"".join(pieces(min(limit_mb, SMALL_MB)))


def read_large(admission: Admission, held: ExitStack) -> bytes:
    """A body that may be large. If it is, its upload slot stays in `held`."""
    parts, size = [], 0
    for part in pieces(admission.settings.max_body_mb):
        parts.append(part)
        if size <= SMALL_MB * MEGABYTE < (size := size + len(part)):
            held.enter_context(admission.upload())
    return b"".join(parts)


def pieces(limit_mb: float) -> Iterator[bytes]:
    """The body, up to a megabyte at a time. Raises if it is too large, cut short or compressed."""
    environ = request.environ
    if environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
        raise UnsupportedEncodingError("Send the body uncompressed, without Content-Encoding.")
    length, size, stream = request.content_length or 0, 0, request.body_stream()
    _check_size(length, limit_mb)
    while piece := _next_piece(stream):
        size += len(piece)
        _check_size(size, limit_mb)
        yield piece
    if size < length:
        raise MalformedBodyError(f"The body ended after {size:,} of its {length:,} bytes.")
    environ[BODY_READ] = True


def _check_size(size: int, limit_mb: float) -> None:
    if size > limit_mb * MEGABYTE:
        raise TooLargeError(f"The body is larger than this route's limit of {limit_mb:g} MB.")


def _next_piece(stream: IO[bytes]) -> bytes:
    try:
        return stream.read(MEGABYTE)
    except BlockingIOError:
        raise BodyTimeoutError("The body stopped arriving before its end.") from None
    except ParseException:
        raise MalformedBodyError("The body's chunked encoding is broken or cut short.") from None
    except (OSError, ClientDisconnected):
        raise MalformedBodyError("The body was cut short.") from None
