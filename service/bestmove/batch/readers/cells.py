"""What spreadsheets do to the values in their cells, undone where that is safe."""

import re
from typing import Any

import msgspec

from bestmove.errors import InvalidRequestError

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E\+\d+|\d{15}0+(?:\.0+)?", re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r"""'(.*)|="(.*)\"""", re.DOTALL)
_WHOLE_AS_FLOAT = re.compile(r"(\d{1,15})\.0+")
_NUMBER = re.compile(r"[-+]?(?:\d{1,18}(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.\s'\u2019])\d{3}(?:\1\d{3})*((?!\1)[,.]\d+)?")
_ACCOUNTANTS_MINUS = re.compile(r"\(([\d,.]+)\)|([\d,.]+)-")
_TRUTHS = {"yes": "true", "y": "true", "no": "false", "n": "false"}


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


def plain_number(text: str, field: str, *, decimal_commas: bool) -> str:
    """A number with a decimal point and no grouping. Other text is returned as it is.

    `decimal_commas` says that the file may come from where 1.000 is a thousand.
    """
    text = text.removeprefix("'").replace("−", "-").removeprefix("+")
    if debit := _ACCOUNTANTS_MINUS.fullmatch(text):
        text = f"-{debit[1] or debit[2]}"
    if grouped := _GROUPED.fullmatch(text):
        mark, has_decimals = grouped[1], grouped[2] is not None
        if has_decimals or text.count(mark) > 1 or mark not in ",.":
            text = text.replace(mark, "")
        elif mark == "," or decimal_commas:
            raise InvalidRequestError(
                f'"{field}" is {text}, where "{mark}" could mark thousands or decimals. '
                "Write it without a thousands separator, or with a different number of decimals.",
                field,
            )
    pointed = text.replace(",", ".")
    return pointed if _NUMBER.fullmatch(pointed) else text


def read_number(text: str) -> int | float | None:
    """The value of a plain number, or none for other text."""
    text = text.replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def plain_truth(text: str) -> str:
    return _TRUTHS.get(text.lower(), text.lower())


def read_json(text: str, field: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as fault:
        if field in ("position", "moves"):
            return text  # Notations have brackets too.
        raise InvalidRequestError(f'"{field}" is not valid JSON: {fault}.', field) from None
