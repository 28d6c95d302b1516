"""CSV and TSV, as spreadsheets save them."""

import csv
import difflib
import itertools
import re
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from bestmove.batch.defaults import SUBJECTS
from bestmove.batch.errors import JobError
from bestmove.batch.expectations import Expected
from bestmove.batch.input import cells
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import MAX_ROW_CHARACTERS, TOO_LONG, Line, Source, as_text
from bestmove.batch.rows import FIELDS, TREE_SOURCES
from bestmove.errors import Error, InvalidRequestError, MalformedBodyError
from bestmove.reading.numbers import plain_number

DELIMITERS = ",\t;|"
MOST_TITLE_LINES = 20
MOST_LINES_IN_A_ROW = 10_000

POSITION_FIELDS = frozenset({*FIELDS, "id"}) - TREE_SOURCES

_KNOWN = (*FIELDS, "id", "game")
_ALIASES = {"fen": "position"}
_SCORES = ("score", "expected", "expected_score", "expected_value")
_GAME_RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½", "*")
_BEST_MOVES = ("bm", "expected_move")
_NOTATIONS = ("position", "moves", "search_moves")
_NUMBERS = ("depth", "nodes", "time_ms", "alpha", "beta", "threads", "level", "seed")
_OBJECTS = ("options", "random")
_TOTAL = re.compile(
    r"\s*(?:(?:sub|grand)[- ]?)?(?:totals?|sum|average|mean|count)\b", re.IGNORECASE
)
_NO_SUBJECT = InvalidRequestError(
    "The row has no position, moves or tree. Is it a total or a note? "
    'To search the start of a game, fill in its "game" or a limit, or name the row "start".'
)


class Header(NamedTuple):
    line: int
    delimiter: str
    titles: list[str]

    @property
    def fields(self) -> list[str]:
        return [name for name in map(_plain, self.titles) if _is_field(name)]

    @property
    def width(self) -> int:
        return sum(1 for title in self.titles if title.strip())

    @property
    def has_subject(self) -> bool:
        return any(name.partition(".")[0] in SUBJECTS for name in self.fields)


def find_header(source: Source) -> Header | None:
    """The first line that names what to search, with the delimiter that finds most fields in it.

    Title rows and a `sep=` line are thereby passed over. A title can hold a word such as "Moves",
    so a line with only one field yields to a later one that is wider.
    """
    best = None
    for number, line in enumerate(itertools.islice(source.head(), MOST_TITLE_LINES), 1):
        if line.lstrip().startswith(("{", "#")) and not re.match(r"\s*#\s*[,;\t|]", line):
            continue
        splits = [Header(number, mark, _split_line(line, mark)) for mark in DELIMITERS]
        header = max(splits, key=lambda split: len(split.fields))
        is_wider = best is None or best.width == 1 or header.width > best.width
        if is_wider and (header.has_subject or "game" in header.fields):
            best = header
            if len(header.fields) > 1:
                break
    return best


class Table:
    """The rows under a header. Columns that are no request's field pass through as `extra`."""

    def __init__(self, source: Source, header: Header) -> None:
        self._source = source
        self._header = header
        self._has_subject = header.has_subject
        self._names = [_plain(title) for title in header.titles]
        self._labels = _unique_labels(header.titles)
        self.extra_columns = [
            label
            for label, name in zip(self._labels, self._names, strict=True)
            if not _is_field(name)
        ]
        self._is_field = [_is_field(name) for name in self._names]
        for name in header.fields:
            if header.fields.count(name) > 1:
                raise JobError(
                    f'{source.name} has two columns for "{name}", on line {header.line}.'
                )

    def warnings(self) -> Iterator[str]:
        for title, name in zip(self._labels, self._names, strict=True):
            near = difflib.get_close_matches(name, _KNOWN, n=1, cutoff=0.75)
            if near and title in self.extra_columns and name not in _SCORES:
                yield f'The column "{title}" is only passed through. Did you mean "{near[0]}"?'
        if not self._header.has_subject:
            yield 'With no column "position" or "moves", every row searches the start of its game.'

    def raw_rows(self) -> Iterator[RawRow]:
        lines = itertools.islice(self._source.lines(), self._header.line, None)
        for number, row in _split_rows(lines, self._header.delimiter):
            if isinstance(row, Error):
                yield refused(number, row)
            elif any(cell.strip(" \t\x1a\xa0") for cell in row) and row != self._header.titles:
                yield self._raw_row(number, row)

    def _raw_row(self, number: int, row: list[str]) -> RawRow:
        raw = RawRow(number, b"", "cells", extra={})
        fields: dict[str, Any] = {}
        for index, text in enumerate(row + [""] * (len(self._names) - len(row))):
            try:
                self._read_cell(index, text, fields, raw)
            except Error as error:
                raw.problem = raw.problem or error.to_dict()
        if self._has_subject and not raw.problem and _is_label(row, fields):
            raw.problem = _NO_SUBJECT.to_dict()
        raw.content = msgspec.json.encode(fields)
        return raw

    def _read_cell(self, index: int, text: str, fields: dict[str, Any], raw: RawRow) -> None:
        value = text.strip()
        if index >= len(self._names):
            if value:
                raise MalformedBodyError(
                    f"The row has more cells than the header's {len(self._names)}. "
                    f"Put quotes around a value that contains {self._header.delimiter!r}."
                )
        elif not self._is_field[index]:
            assert raw.extra is not None
            if value or self._header.titles[index].strip():
                raw.extra[self._labels[index]] = text
            self._read_expectation(self._names[index], value, raw)
        elif value:
            fields[self._names[index]] = self._plain_value(self._names[index], value)

    def _read_expectation(self, name: str, value: str, raw: RawRow) -> None:
        if name in _SCORES and value and value not in _GAME_RESULTS:
            if (score := cells.read_score(self._number(name, value))) is None:
                raise InvalidRequestError(
                    f'"{name}" must be a number, not "{value[:40]}". '
                    f"If the column is no expected value, pass it through with --extra {name}."
                )
            raw.expected = raw.expected or Expected()
            raw.expected.value = score
        elif name in _BEST_MOVES and value:
            raw.expected = raw.expected or Expected()
            raw.expected.best_moves = cells.expected_moves(value) or [value]

    def _plain_value(self, name: str, value: str) -> str:
        if name in _NOTATIONS:
            return cells.unmangled(value, name)
        is_number = name in _NUMBERS or ("." in name and name != "random.branching")
        return self._number(name, value) if is_number else value

    def _number(self, name: str, value: str) -> str:
        return plain_number(value, name, decimal_commas=self._header.delimiter == ";")


def _is_label(row: list[str], fields: dict[str, Any]) -> bool:
    """Whether a row is a total or a note, which would otherwise be searched as a game's start."""
    if any(name.partition(".")[0] in SUBJECTS for name in fields):
        return False
    asks = fields.keys() - {"id"} or any(cell.strip().lower() == "start" for cell in row)
    return not asks or any(map(_TOTAL.match, row))


def _plain(title: str) -> str:
    """A column's name as a field's: "Time (ms)" is `time_ms`."""
    name = re.sub(r"[^\w.]+", "_", title.lower()).strip("_")
    return _ALIASES.get(name, name)


def _is_field(name: str) -> bool:
    parent, dot, _ = name.partition(".")
    return parent in (_OBJECTS if dot else _KNOWN)


def _unique_labels(titles: list[str]) -> list[str]:
    labels: dict[str, None] = {}
    for index, title in enumerate(map(str.strip, titles), 1):
        labels[title if title and title not in labels else f"{title} column {index}".strip()] = None
    return list(labels)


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
