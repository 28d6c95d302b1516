"""Reads request bodies, whole or not at all."""

import io
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from gunicorn.http.errors import ParseException
from werkzeug.exceptions import ClientDisconnected

from bestmove.errors import MalformedBodyError, TooLargeError
from bestmove.web.admission import Admission
from bestmove.web.problems import UnsupportedEncodingError
from bestmove.web.request import BODY_READ, current
from bestmove.web.settings import MEGABYTE

_PIECE = 2**18


def read(limit_mb: float, small: int, admission: Admission, held: ExitStack) -> bytes:
    """The whole body. Past `small` bytes it needs an upload slot, which stays in `held`."""
    body = io.BytesIO()  # grows in place, and gives up its bytes without a copy
    for piece in pieces(limit_mb):
        if body.tell() <= small < body.tell() + len(piece):
            held.enter_context(admission.upload())
        body.write(piece)
    return body.getvalue()


def pieces(limit_mb: float) -> Iterator[bytes]:
    """The body, a piece at a time. Raises if it is too large, cut short or compressed."""
    this = current()
    environ = this.environ
    if environ.get("HTTP_CONTENT_ENCODING", "").lower() not in ("", "identity"):
        raise UnsupportedEncodingError("Send the body uncompressed, without Content-Encoding.")
    length, size, stream = this.content_length or 0, 0, this.body_stream()
    check_size(length, limit_mb)
    while (size < length or not length) and (piece := _next_piece(stream)):
        size += len(piece)
        check_size(size, limit_mb)
        yield piece
    if size < length:
        raise MalformedBodyError(f"The body ended after {size:,} of its {length:,} bytes.")
    environ[BODY_READ] = True


def check_size(size: int, limit_mb: float) -> None:
    if size > limit_mb * MEGABYTE:
        raise TooLargeError(f"The body is larger than this route's limit of {limit_mb:g} MB.")


def _next_piece(stream: IO[bytes]) -> bytes:
    try:
        return stream.read(_PIECE)
    except ParseException:
        raise MalformedBodyError("The body's chunked encoding is broken or cut short.") from None
    except (OSError, ClientDisconnected):
        raise MalformedBodyError("The body was cut short.") from None
