"""Numbers as people type them, and as spreadsheets write them."""

import math
import re

from bestmove.errors import InvalidRequestError

_MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2013\u2012\u2011\uff0d", "-"))
_DIGITS = r"(?:\d+(?:\.\d*)?|\.\d+)"
_NUMBER = re.compile(
    rf"(?P<whole>[-+]?\d+)|(?P<real>[-+]?{_DIGITS}(?:e[-+]?\d+)?)"
    rf"|(?P<top>[-+]?{_DIGITS})/(?P<bottom>{_DIGITS})"
    r"|(?P<infinite>[-+]?)(?:∞|(?:math\.|np\.|numpy\.)?inf(?:inity)?)",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 400
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.\s'\u2019])\d{3}(?:\1\d{3})*((?!\1)[,.]\d+)?")
_ACCOUNTANTS_MINUS = re.compile(r"\(([\d,.]+)\)|([\d,.]+)-")


def read_number(text: str) -> int | float | None:
    """The number that `text` spells, if any. One that a double cannot hold is NaN."""
    match = _NUMBER.fullmatch(text if text.isascii() else text.translate(_MINUS_SIGNS))
    if match is None:
        return None
    if len(text) > _LONGEST_NUMBER:
        return math.nan
    if match["whole"]:
        whole = int(match["whole"])
        return whole if abs(whole) < 2**63 and float(whole) == whole else math.nan
    if match["real"]:
        real = float(match["real"])
    elif match["top"]:
        real = float(match["top"]) / (float(match["bottom"]) or math.nan)
    else:
        return -math.inf if match["infinite"] == "-" else math.inf
    return real if math.isfinite(real) else math.nan


def plain_number(text: str, field: str, *, decimal_commas: bool = False) -> str:
    """A number with a decimal point and no grouping. Other text is returned as it is.

    `decimal_commas` says that the text may come from where 1.000 is a thousand.
    """
    plain = text.removeprefix("'").translate(_MINUS_SIGNS).removeprefix("+")
    if debit := _ACCOUNTANTS_MINUS.fullmatch(plain):
        plain = f"-{debit[1] or debit[2]}"
    if grouped := _GROUPED.fullmatch(plain):
        mark, has_decimals = grouped[1], grouped[2] is not None
        if has_decimals or plain.count(mark) > 1 or mark not in ",.":
            plain = plain.replace(mark, "")
        elif mark == "," or decimal_commas:
            raise InvalidRequestError(
                f'"{field}" is {plain}, where "{mark}" could mark thousands or decimals. '
                "Write it without a thousands separator, or with a different number of decimals.",
                field,
            )
    plain = plain.replace(",", ".")
    return plain if _NUMBER.fullmatch(plain) else text
