"""One position or move string a line, with or without a score after it."""

import itertools
import re
from collections.abc import Callable, Collection, Iterator

from bestmove.batch.expectations import Expected
from bestmove.batch.input.cells import read_score, unmangled
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import TOO_LONG, Source
from bestmove.errors import Error, InvalidRequestError
from bestmove.reading.text import as_text

SAMPLE_LINES = 20

_SCORED = re.compile(r"[^\s,;]([\s,;]+)([-+−]?\d{1,15}(?:\.\d{1,20})?)\Z")
_LONGEST_SCORE = 200
_NUMBERS = re.compile(r"\d+(?:([\s,;]+)\d+)(?:\1\d+)++")


def read_each_line(source: Source, read: Callable[[int, str], RawRow]) -> Iterator[RawRow]:
    """Applies `read` to each line that is neither blank nor a comment."""
    for number, raw in source.lines():
        if raw is None:
            yield refused(number, TOO_LONG)
        elif has_content(text := as_text(raw).strip()):
            try:
                yield read(number, text)
            except Error as error:
                yield refused(number, error)


def has_content(line: str) -> bool:
    return bool(line.strip(" \t\r\n,;\x1a")) and not is_comment(line)


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "%", "//", "```"))


def read_lines(source: Source) -> Iterator[RawRow]:
    sample = itertools.islice(source.head(), SAMPLE_LINES)
    spaced = {found[1] for line in sample if (found := _NUMBERS.fullmatch(line.strip()))}
    return read_each_line(source, lambda number, text: read_line(number, text, spaced))


def read_line(number: int, text: str, move_separators: Collection[str]) -> RawRow:
    text = text.replace('"', "").rstrip(",; \t")
    if not text:
        raise InvalidRequestError("The line has no position or moves.")
    unmangled(re.split(r"[\s;]|,(?!\d+[eE])", text, maxsplit=1)[0], "moves")
    if (score := _trailing_score(text, move_separators)) is None:
        return RawRow(number, text.encode(), "line")
    return RawRow(number, text.encode(), "scored_line", Expected(read_score(score)))


def _trailing_score(text: str, move_separators: Collection[str]) -> str | None:
    """A line such as "4 2" is a move and its score, unless other lines put spaces between moves."""
    if not (found := _SCORED.search(text[-_LONGEST_SCORE:])):
        return None
    separator, number = found.groups()
    if number.isdigit():
        is_one_more = _NUMBERS.fullmatch(text) or (separator == "," and text.count(",") > 1)
        is_second = separator in move_separators and len(text) == 2 + len(separator)
        if is_one_more or is_second:
            return None
    return number
