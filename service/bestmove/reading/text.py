"""From bytes to text, however an editor or a spreadsheet saved them."""

import json
import math

from bestmove.errors import MalformedBodyError

_CHARSETS = ("utf-8", "utf8", "utf-16", "us-ascii", "iso-8859-1", "windows-1252")
_NARROW = ["utf_8", "cp1252", "latin_1"]
"""In order of preference. The last reads any bytes."""


def decode_text(content: bytes, charset: str | None = None) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, or else the `charset` that HTTP declared."""
    if charset is not None and charset.lower() not in _CHARSETS:
        raise MalformedBodyError(f'The charset "{charset[:40]}" is not supported. Send UTF-8.')
    encoding = encoding_of(content, charset or "utf-8")
    try:
        text = content.decode(encoding, "strict" if charset else "surrogateescape")
    except UnicodeError:
        raise MalformedBodyError(f"The text is not valid {encoding}.") from None
    if "\0" in text:
        raise MalformedBodyError("This is not text: it holds a NUL byte. Save it in UTF-8.")
    return text if charset else as_text(text)


def encoding_of(start: bytes, unmarked: str = "utf-8") -> str:
    """The form of Unicode that the first bytes announce, or else `unmarked`."""
    return unmarked if (encoding := json.detect_encoding(start)) == "utf-8" else encoding


def as_bytes(text: str) -> bytes:
    """The bytes that `text` had in a file that is, or should have been, UTF-8."""
    return text.encode(errors="surrogateescape")


def as_text(text: str) -> str:
    """Rereads text that was taken for UTF-8. The lines of joined files may differ in that."""
    if text.isascii():
        return text
    import charset_normalizer  # Slow to import, and most programs never need it.

    matches = charset_normalizer.from_bytes(
        as_bytes(text),
        cp_isolation=_NARROW,
        threshold=math.inf,  # Trees and moves are mostly punctuation, which it takes for noise.
        preemptive_behaviour=False,
    )
    return str(min(matches, key=lambda match: _NARROW.index(match.encoding)))
