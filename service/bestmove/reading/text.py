"""From bytes to text, however an editor or a spreadsheet saved them."""

import math

from bestmove.errors import MalformedBodyError

_MARKED = ["utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_CHARSETS = ("utf-8", "utf8", "utf-16", "us-ascii", "iso-8859-1", "windows-1252")


def decode_text(content: bytes, charset: str | None = None) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, or else the `charset` that HTTP declared."""
    if charset is not None and charset.lower() not in _CHARSETS:
        raise MalformedBodyError(f'The charset "{charset[:40]}" is not supported. Send UTF-8.')
    if (encoding := find_encoding(content, charset)) is None:
        raise MalformedBodyError(f"The text is not valid {charset or 'UTF-8'}.")
    if "\0" in (text := content.decode(encoding)):
        raise MalformedBodyError("This is not text: it holds a NUL byte. Save it in UTF-8.")
    return text.removeprefix("\ufeff")


def find_encoding(content: bytes, charset: str | None = None) -> str | None:
    """The name of a codec that can read all of `content`."""
    import charset_normalizer  # Slow to import, and most programs never need it.

    narrow = [charset] if charset else ["utf_8", "cp1252"]
    matches = charset_normalizer.from_bytes(
        content,
        cp_isolation=_MARKED + (_UNMARKED if 0 in content[:2] else narrow),
        threshold=math.inf,  # Trees and moves are mostly punctuation, which it takes for noise.
        preemptive_behaviour=False,
    )
    return min((match.encoding for match in matches), key="utf_8".__ne__, default=None)
