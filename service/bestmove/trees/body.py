"""Reads a tree request from bytes, which may be hundreds of megabytes.

No step here holds the GIL for long, or makes Python objects of the tree.
"""

import codecs
import io
import re
from collections.abc import Iterator

import msgspec
from msgspec import Raw

from bestmove._core import trees as core
from bestmove.errors import MalformedBodyError, TooLargeError
from bestmove.reading import validation
from bestmove.reading.text import decode_text, encoding_of
from bestmove.trees.requests import R, TreeRequest
from bestmove.trees.text.reader import MAX_TEXT, TOO_LONG

MAX_TEXT_BYTES = 4 * MAX_TEXT
"""Longer text has too many characters in any encoding, so it can only be plain JSON."""

_MAX_DECODED = 2**24
"""The most that one call may give to a JSON decoder, which keeps the GIL."""
_PIECE = 2**16


def is_request(body: bytes) -> bool:
    """Whether some text is a whole request in JSON, and not just a tree."""
    if _find_tree(body) is not None:
        return True
    try:
        short = _shorten(memoryview(body)).removeprefix(codecs.BOM_UTF8)
        return msgspec.json.decode(short, type=_Sources) != _Sources()
    except (msgspec.DecodeError, UnicodeError, RecursionError, TooLargeError):
        return False


def decode_request(body: bytes) -> TreeRequest:
    return decode_as(body, TreeRequest)


def decode_as(body: bytes, kind: type[R]) -> R:
    """Reads a request from JSON. The tree, however big or deep, is left as bytes for the core."""
    view = memoryview(body)
    if (found := _find_tree(body)) is None:
        return validation.decode(_shorten(view), kind)
    (start, end), is_leaves = found
    before = _shorten(view[:start])
    rest = b"%b[]%b" % (before, _shorten(view[end:]))
    try:
        request = validation.decode(rest, kind)
    except MalformedBodyError as error:
        # A byte after the tree is further on in the body than in `rest`.
        def in_body(byte: re.Match[str]) -> str:
            return str(int(byte[0]) + (len(body) - len(rest)) * (int(byte[0]) > len(before)))

        raise MalformedBodyError(re.sub(r"(?<=byte )\d+", in_body, error.detail)) from None
    if is_leaves:
        request.leaves = Raw(view[start:end])
    else:
        request.tree = Raw(view[start:end])
    return request


def split_tree(text: bytes) -> tuple[bytes, dict[str, Raw]]:
    """A JSON request with blanks in place of its tree, and the field that held the tree."""
    if (found := _find_tree(text)) is None:
        return text, {}
    (start, end), is_leaves = found
    rest = text[:start] + b"0".ljust(end - start) + text[end:]
    return rest, {"leaves" if is_leaves else "tree": Raw(text[start:end])}


def typed_tree(body: bytes, charset: str) -> str | Raw:
    """The value of `tree` for a body that is a tree typed as text."""
    if len(body) <= MAX_TEXT_BYTES:
        return decode_text(body, charset)
    encoding, json = encoding_of(body, charset), io.BytesIO()
    try:
        for text in codecs.iterdecode(_pieces(memoryview(body)), encoding):
            json.write(text.encode())
    except UnicodeError:
        raise MalformedBodyError(f"The text is not valid {charset}.") from None
    return Raw(only_json(json.getbuffer()))


def only_json(text: memoryview) -> memoryview:
    """Refuses long text, here in UTF-8, unless it starts as JSON does."""
    if not bytes(text[:_PIECE]).lstrip().startswith((b"[", b"{")):
        raise TooLargeError(TOO_LONG, "tree")
    return text


class _Sources(msgspec.Struct):
    tree: Raw = Raw()
    leaves: Raw = Raw()
    random: Raw = Raw()


def _find_tree(body: bytes) -> tuple[tuple[int, int], bool] | None:
    return core.find_tree(body, _MAX_DECODED)


def _shorten(json: memoryview) -> bytes:
    """JSON that holds no tree. If it is long, its padding is dropped, or else it is refused."""
    if len(json) <= _MAX_DECODED:
        return bytes(json)
    short = bytearray()
    for piece in _pieces(json):
        short += b" " if piece.isspace() else piece
        if len(short) > _MAX_DECODED:
            raise TooLargeError("Apart from its tree, a request may take 1 MB for each field.")
    return bytes(short)


def _pieces(view: memoryview) -> Iterator[bytes]:
    return (bytes(view[at : at + _PIECE]) for at in range(0, len(view), _PIECE))
