"""Refuses a separator that may be part of a number, as in `1,000, 2,500` or `3,5 1,5`."""

import itertools
import re
from collections.abc import Iterable

from bestmove.trees.text.source import Source, Word

_GAP = re.compile(r"[^\w\n\[\](){}|/#]{1,20}")
_BEFORE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}|\d{3}")
_THOUSANDS = re.compile(r"\d{3}(?:\.\d+)?")
_ONLY_IN_NUMBERS = ("'", "\u2009", "\u202f")


def check_separators(source: Source, items: Iterable[object]) -> None:
    """Checks the gaps between the numbers among some siblings.

    One separator used throughout is trusted: `1,500,2,500` is four leaves.
    """
    # For each kind of gap: its first place, for as long as all of that kind look like thousands.
    kinds: dict[str, int | None] = {}
    gaps: list[tuple[int, str]] = []
    for left, right in itertools.pairwise(items):
        if not (isinstance(left, Word) and isinstance(right, Word) and left.text[-1:].isdigit()):
            continue
        at = left.at + len(left.text)
        gap = source.text[at : right.at]
        if not (source.text.startswith(left.text, left.at) and _GAP.fullmatch(gap)):
            continue
        splits = _may_split_thousands(left.text, gap, right.text)
        if splits and (gap in _ONLY_IN_NUMBERS or (right.text[0] == "0" != left.text[0])):
            raise _ambiguous(source, at)
        gaps.append((at, gap))
        kind = " " if gap.isspace() and "\t" not in gap else gap
        kinds[kind] = kinds.get(kind, at) if splits else None
    if len(kinds) > 1:
        if places := [place for place in kinds.values() if place is not None]:
            raise _ambiguous(source, min(places))
        if "," in kinds:
            _check_commas(source, gaps)


def _check_commas(source: Source, gaps: list[tuple[int, str]]) -> None:
    """Refuses bare commas beside gaps without one. If they alternate, the commas are suspect."""
    comma = next(at for at, gap in gaps if gap == ",")
    for at, gap in gaps:
        if "," in gap:
            continue
        alternate = [mark == "," for _, mark in gaps] == [True, False] * (len(gaps) // 2) + [True]
        if gap.strip(" "):
            raise _ambiguous(source, comma)
        raise source.error(
            comma if alternate else at,
            "only some of these numbers are parted by a comma. Add the one that is missing or, "
            "if a comma is part of a number, write 2.5 and 1000.",
        )


def _may_split_thousands(left: str, gap: str, right: str) -> bool:
    return (
        gap in (",", " ", *_ONLY_IN_NUMBERS)
        and _THOUSANDS.fullmatch(right) is not None
        and _BEFORE_THOUSANDS.fullmatch(left) is not None
    )


def _ambiguous(source: Source, at: int) -> Exception:
    mark = {",": "comma", "'": "apostrophe"}.get(source.text[at], "space")
    return source.error(
        at, f"this {mark} may be part of a number. Write 2.5 and 1000, and part leaves in one way."
    )
