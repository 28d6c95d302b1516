"""What spreadsheets do to the values in their cells, undone where that is safe."""

import math
import re

from bestmove.errors import InvalidRequestError
from bestmove.reading.numbers import read_number

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E\+\d+|\d{15}0+(?:\.0+)?", re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r"""'(.*)|="(.*)\"""", re.DOTALL)
_WHOLE_AS_FLOAT = re.compile(r"(\d{1,15})\.0+")
_MOVE_NUMBER = re.compile(r"(?<!\S)\d+\.+(?=\s*[A-Za-z])")
_PROMOTION = re.compile(r"(?<=[18])\s*=\s*(?=[QRBN](?![a-z\d]))")
_MARK = re.compile(r"[-+#!?=/]+|e\.?p\.?[+#!?]*")


def unmangled(text: str, field: str) -> str:
    """Moves or a position, without the marks that keep a cell from being read as a number."""
    if _SCIENTIFIC.fullmatch(text):
        raise InvalidRequestError(
            f'A spreadsheet has turned "{field}" into the number {text[:60]}, which loses moves. '
            "Format the column as text, and enter the values again.",
            field,
        )
    if found := _KEPT_AS_TEXT.fullmatch(text) or _WHOLE_AS_FLOAT.fullmatch(text):
        return found[found.lastindex or 0]
    return text


def read_score(text: str) -> int | float | None:
    """An expected value, which is whole if it can be."""
    if (number := read_number(text)) is None or not math.isfinite(number):
        return None
    return int(number) if number == int(number) and abs(number) < 2**53 else number


def expected_moves(text: str) -> list[str]:
    """Moves as suites list them. A number or a mark may stand apart, as in `1. Qd1 +`."""
    text = _PROMOTION.sub("=", _MOVE_NUMBER.sub(" ", text.replace(",", " ")))
    return [word for word in re.sub(r"^#\s+", "#", text).split() if not _MARK.fullmatch(word)]
