"""CSV and TSV, as spreadsheets save them."""

import csv
import itertools
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from bestmove.batch.input.choices import Choices
from bestmove.batch.input.columns import Columns
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import MAX_ROW_CHARACTERS, TOO_LONG, Line, Source
from bestmove.errors import Error, MalformedBodyError
from bestmove.reading.text import as_text

DELIMITERS = ",\t;|"
MOST_TITLE_LINES = 20
MOST_LINES_IN_A_ROW = 10_000


class Titles(Protocol):
    """What a line's cells would mean as a header."""

    titles: Sequence[str]
    fields: list[tuple[str, int]]

    @property
    def names_requests(self) -> bool: ...


T = TypeVar("T", bound=Titles)


class Header(NamedTuple, Generic[T]):
    line: int
    delimiter: str
    columns: T

    @property
    def width(self) -> int:
        return sum(1 for title in self.columns.titles if title.strip())

    def overflow(self, row: list[str]) -> Error | None:
        """The error for a row that has cells beyond the last title."""
        width = len(self.columns.titles)
        if not any(cell.strip() for cell in row[width:]):
            return None
        return MalformedBodyError(
            f"The row has more cells than the header's {width}. "
            f"Put quotes around a value that contains {self.delimiter!r}."
        )


def find_header(source: Source, choices: Choices) -> Header[Columns] | None:
    return find_titles(source, lambda titles, mark: Columns(titles, choices, mark == ";"))


def find_titles(source: Source, read: Callable[[list[str], str], T]) -> Header[T] | None:
    """The first line that names what to search, with the delimiter that finds most fields in it.

    Title rows and a `sep=` line are thereby passed over. A title can hold a word such as "Moves",
    so a line with only one field yields to a later one that is wider.
    """
    best: Header[T] | None = None
    for number, line in enumerate(itertools.islice(source.head(), MOST_TITLE_LINES), 1):
        if line.lstrip().startswith(("{", "#")) and not re.match(r"\s*#\s*[,;\t|]", line):
            continue
        splits = [Header(number, mark, read(_split_line(line, mark), mark)) for mark in DELIMITERS]
        header = max(splits, key=lambda split: len(split.columns.fields))
        is_wider = best is None or best.width == 1 or header.width > best.width
        if is_wider and header.columns.names_requests:
            best = header
            if len(header.columns.fields) > 1:
                break
    return best


def read_table(source: Source, header: Header[Columns]) -> Iterator[RawRow]:
    for number, row in split_table(source, header):
        yield refused(number, row) if isinstance(row, Error) else _raw_row(number, row, header)


def split_table(source: Source, header: Header[T]) -> Iterator[tuple[int, list[str] | Error]]:
    """Each row's line and cells. Empty rows, and the header if it comes again, are left out."""
    lines = itertools.islice(source.lines(), header.line, None)
    for number, row in _split_rows(lines, header.delimiter):
        is_empty = not isinstance(row, Error) and not any(c.strip(" \t\x1a\xa0") for c in row)
        if not is_empty and row != header.columns.titles:
            yield number, row


def _raw_row(number: int, row: list[str], header: Header[Columns]) -> RawRow:
    columns = header.columns
    row = row + [""] * (len(columns.titles) - len(row))
    raw = columns.raw_row(number, dict(enumerate(row)))
    if problem := header.overflow(row):
        raw.problem = problem.to_dict()
    passed = columns.passed.items()
    return raw.passing({n: row[i] for n, i in passed if (row[i] + columns.titles[i]).strip()})


def _split_line(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _split_rows(lines: Iterator[Line], delimiter: str) -> Iterator[tuple[int, list[str] | Error]]:
    """Each row's first line and cells. An unclosed quote spoils only its own line."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    ahead: deque[Line] = deque()

    def texts() -> Iterator[str]:
        """The lines from the row's first on. Those that are used stay in `ahead`."""
        for index in range(MOST_LINES_IN_A_ROW):
            if index == len(ahead):
                ahead.extend(itertools.islice(lines, 1))
            if index == len(ahead) or (text := ahead[index].text) is None:
                return
            yield as_text(text)

    while first := (ahead[0] if ahead else next(lines, None)):
        if not ahead:
            ahead.append(first)
        reader = csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            row: list[str] | Error = TOO_LONG if first.text is None else next(reader)
            used = max(1, reader.line_num)
        except csv.Error:
            row, used = _split_loosely(as_text(first.text or ""), delimiter), 1
        for _ in range(used):
            ahead.popleft()
        yield first.number, row


def _split_loosely(line: str, delimiter: str) -> list[str] | Error:
    if line.count('"') % 2:
        return MalformedBodyError('The row opens a quote (") that is never closed.')
    return _split_line(line, delimiter)
