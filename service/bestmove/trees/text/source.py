"""What the readers of typed trees share: places in the text, words and numbers."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from bestmove.errors import InvalidTreeError
from bestmove.reading.numbers import read_number

Node = Any
"""A tree as a request gives it: a number, a list of nodes, or a node object."""

PLAYERS = ("max", "min", "chance")

# Each stand-in is one character, so columns stay as the author sees them.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\ufeff\u00a0\u2002\u2003\u2007\u200b\u3000\f\v\x1a", " ")
    | dict.fromkeys("\u2028\u2029\x85", "\n")
)
# A thin space before three digits stays, because it may be part of a number.
_THIN_SPACE = re.compile(r"(?<!\d)[\u2009\u202f]|[\u2009\u202f](?!\d{3}\b)")
_FENCE = re.compile(r"^[ \t]*```.*", re.MULTILINE)
# A spreadsheet's #N/A or #DIV/0! stands where a leaf should, and is no comment.
_COMMENT = re.compile(r"^[ \t]*[;%]|//|(?:#(?<!\w#)|#(?<=\d#))(?!N/A|[A-Z/0]{3,6}[!?])")


class Word(NamedTuple):
    """Some text, and its offset in the source."""

    text: str
    at: int


def quote(text: str) -> str:
    """Someone's text, short enough for a message."""
    shown = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text[:40])
    return f'"{shown}..."' if len(text) > 40 else f'"{shown}"'


@dataclass(slots=True)
class Source:
    """Text being read. Readers call `tick` at each small step, which may end a late request."""

    text: str
    tick: Callable[[], None]

    def __post_init__(self) -> None:
        text = self.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        text = text if text.isascii() else _THIN_SPACE.sub(" ", text.translate(_LOOKALIKES))
        self.text = _FENCE.sub("", text) if "```" in text else text

    def error(self, at: int, fault: str) -> InvalidTreeError:
        """An error at an offset. `fault` is a sentence without its capital."""
        line = self.text.count("\n", 0, at) + 1
        column = at - self.text.rfind("\n", 0, at)
        return InvalidTreeError(f"At line {line}, column {column}: {fault}", "tree")

    def lines(self) -> Iterator[Word]:
        """The lines that hold more than a comment, with their indentation."""
        for match in re.finditer(r".+", self.text):
            self.tick()
            comment = _COMMENT.search(match[0])
            line = match[0][: comment.start() if comment else None].rstrip()
            if line.strip(",; \t"):
                yield Word(line, match.start())

    def number(self, word: Word) -> int | float:
        """The value of a word that must be a number."""
        self.tick()
        number = read_number(word.text)
        if number is None:
            raise self.error(word.at, f"expected a number, not {quote(word.text)}.")
        if math.isnan(number):
            raise self.error(
                word.at, f"{quote(word.text)} cannot be held exactly. Infinity is written inf."
            )
        return number


def is_number(text: str) -> bool:
    return read_number(text) is not None


def labelled(label: str) -> dict[str, Any]:
    """The start of a node object. The labels MAX, MIN and chance give its player."""
    return {"player": label.lower()} if label.lower() in PLAYERS else {"name": label}
