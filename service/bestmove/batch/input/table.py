"""CSV and TSV, as spreadsheets save them."""

import csv
import itertools
import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bestmove.batch.input.choices import Choices
from bestmove.batch.input.columns import Columns
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import MAX_ROW_CHARACTERS, TOO_LONG, Line, Source
from bestmove.errors import Error, MalformedBodyError
from bestmove.reading.text import as_text

DELIMITERS = ",\t;|"
MOST_TITLE_LINES = 20
MOST_LINES_IN_A_ROW = 10_000


class Header(NamedTuple):
    line: int
    delimiter: str
    columns: Columns

    @property
    def width(self) -> int:
        return sum(1 for title in self.columns.titles if title.strip())


def find_header(source: Source, choices: Choices) -> Header | None:
    """The first line that names what to search, with the delimiter that finds most fields in it.

    Title rows and a `sep=` line are thereby passed over. A title can hold a word such as "Moves",
    so a line with only one field yields to a later one that is wider.
    """
    best = None
    for number, line in enumerate(itertools.islice(source.head(), MOST_TITLE_LINES), 1):
        if line.lstrip().startswith(("{", "#")) and not re.match(r"\s*#\s*[,;\t|]", line):
            continue
        splits = [
            Header(number, mark, Columns(_split_line(line, mark), choices, mark == ";"))
            for mark in DELIMITERS
        ]
        header = max(splits, key=lambda split: len(split.columns.fields))
        is_wider = best is None or best.width == 1 or header.width > best.width
        if is_wider and header.columns.names_requests:
            best = header
            if len(header.columns.fields) > 1:
                break
    return best


def read_table(source: Source, header: Header) -> Iterator[RawRow]:
    lines = itertools.islice(source.lines(), header.line, None)
    for number, row in _split_rows(lines, header.delimiter):
        if isinstance(row, Error):
            yield refused(number, row)
        elif any(cell.strip(" \t\x1a\xa0") for cell in row) and row != header.columns.titles:
            yield _raw_row(number, row, header)


def _raw_row(number: int, row: list[str], header: Header) -> RawRow:
    columns, width = header.columns, len(header.columns.titles)
    row = row + [""] * (width - len(row))
    raw = columns.raw_row(number, dict(enumerate(row)))
    if any(cell.strip() for cell in row[width:]):
        raw.problem = MalformedBodyError(
            f"The row has more cells than the header's {width}. "
            f"Put quotes around a value that contains {header.delimiter!r}."
        ).to_dict()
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
