"""JSON Lines, and JSON arrays of any length. The rows themselves are parsed by the workers."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

import msgspec

from bestmove.batch.defaults import SUBJECTS
from bestmove.batch.input.choices import Choices
from bestmove.batch.input.lines import is_comment
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import TOO_LONG, Gathered, Source
from bestmove.errors import MalformedBodyError
from bestmove.reading.text import as_bytes
from bestmove.trees.body import split_tree


def read_json_lines(source: Source) -> Iterator[RawRow]:
    for number, text in source.lines():
        if text is None or text.strip():
            yield _raw_row(number, text)


def read_json_array(source: Source) -> Iterator[RawRow]:
    """A row's line is the one on which it starts or, where rows share a line, the next free one."""
    splitter, line, number = _Splitter(), 0, 0
    for number, piece in source.pieces():
        if splitter.row.is_empty and is_comment(piece):
            continue
        for start, text in splitter.feed(number, piece):
            line = max(start, line + 1)
            yield _raw_row(line, text)
    if not splitter.row.is_empty:
        detail = "This row is never closed, so nothing after its start could be read."
        yield refused(max(splitter.row_line, line + 1), MalformedBodyError(detail))
    elif splitter.in_array:
        detail = 'The array has no closing "]". Was the file cut short?'
        yield refused(max(number, line + 1), MalformedBodyError(detail))


def with_chosen_keys(raw: RawRow, choices: Choices) -> RawRow:
    """Applies `--column` and `--extra`. A row that is no JSON object is left for its error."""
    rest, tree = split_tree(raw.content.removeprefix(BOM_UTF8))
    try:
        given = msgspec.json.decode(rest, type=dict[str, msgspec.Raw]) | tree
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return raw
    taken = {name: given[key] for name, key in choices.columns.items() if key in given}
    sources = choices.columns.values()
    displaced = [name for name in choices.columns if name not in sources]
    extra = {key: given[key] for key in (*choices.extra, *displaced) if key in given}
    fields = {key: part for key, part in given.items() if key not in extra and key not in sources}
    if SUBJECTS.isdisjoint(fields | taken):  # It is wanted as both, then.
        fields |= {key: given[key] for key in choices.extra if key in SUBJECTS and key in given}
    if SUBJECTS.isdisjoint(fields | taken):  # Some programs leave out a key whose value is null.
        taken |= {name: msgspec.Raw(b"null") for name in choices.columns if name in SUBJECTS}
    raw.content = msgspec.json.encode(fields | taken)
    try:
        return raw.passing({key: msgspec.json.decode(part) for key, part in extra.items()})
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raw.problem = MalformedBodyError(f"A value cannot be passed through: {fault}.").to_dict()
        return raw


def _raw_row(line: int, text: str | None) -> RawRow:
    return refused(line, TOO_LONG) if text is None else RawRow(line, as_bytes(text))


_IN_STRING = re.compile(r'["\\\r\n]')
_IN_OBJECT = re.compile(r'["{}]')
_IN_OTHER = re.compile(r'["{\[\],]')
_BETWEEN_ROWS = re.compile(r"[^\s,]")


class _Splitter:
    """Finds where rows begin and end, leniently, so that a bad row does not spoil the next.

    Inside an object only braces count, which also lets it pass quickly over a large tree.
    """

    def __init__(self) -> None:
        self.row = Gathered()
        self.row_line = 0
        self.in_array = False
        self._in_row = False
        self._in_string = False
        self._braces = 0
        self._brackets = 0
        self._skip = 0

    def feed(self, number: int, piece: str) -> Iterator[tuple[int, str | None]]:
        """The rows that end in this piece, each with the line on which it began."""
        start, at = 0, self._skip
        while found := self._next_mark().search(piece, at):
            mark, at = found[0], found.end()
            if not self._in_row:
                if mark == ("]" if self.in_array else "["):
                    self.in_array = not self.in_array
                    continue
                self._in_row, self.row_line, start = True, number, found.start()
            elif mark in ",]" and not (self._in_string or self._brackets):
                at = found.start()
                yield self._end_row(piece[start:at])
                continue
            if mark == "\\" and self._in_string:
                at += 1
            elif self._closes_row(mark):
                yield self._end_row(piece[start:at])
        self._skip = max(0, at - len(piece))
        if self._in_row:
            self.row.add(piece[start:])

    def _next_mark(self) -> re.Pattern[str]:
        if not self._in_row:
            return _BETWEEN_ROWS
        return _IN_STRING if self._in_string else _IN_OBJECT if self._braces else _IN_OTHER

    def _closes_row(self, mark: str) -> bool:
        if mark in '"\r\n':  # No string spans lines, so a lost quote is forgotten there.
            self._in_string = not self._in_string
        elif mark in "{}":
            self._braces = max(0, self._braces + (1 if mark == "{" else -1))
        elif mark in "[]":
            self._brackets = max(0, self._brackets + (1 if mark == "[" else -1))
        return mark in "}]" and not (self._braces or self._brackets)

    def _end_row(self, last: str) -> tuple[int, str | None]:
        self.row.add(last)
        self._in_row = False
        return self.row_line, self.row.take()
