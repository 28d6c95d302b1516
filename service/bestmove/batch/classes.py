"""A class's answers, as a spreadsheet saves them: one attempt in each row."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from bestmove.batch.errors import JobError
from bestmove.batch.input import table
from bestmove.batch.input.cells import unmangled
from bestmove.batch.input.columns import field_name, unique_labels
from bestmove.batch.input.json_rows import read_json_lines
from bestmove.batch.input.source import Source
from bestmove.batch.rows import TREE_SOURCES
from bestmove.errors import Error, InvalidRequestError
from bestmove.reading.fields import join_parts
from bestmove.reading.numbers import plain_number, read_number
from bestmove.trees.classroom.attempts import QUESTIONS, MarkAnswer, MarkRequest
from bestmove.trees.classroom.marking import run_mark
from bestmove.trees.fields import convert_as
from bestmove.trees.requests import TreeRequest
from bestmove.trees.text.source import quote

NO_CONVENTIONS = ("nodes", "time_ms", "include")
"""The fields of a tree's request that have no bearing on what is right."""

_FIELDS = {*TreeRequest.__struct_fields__, "exercise"}.difference(NO_CONVENTIONS)
_TITLES: dict[str, str] = {question: question for question in QUESTIONS} | {"move": "best_move"}
_FILLERS = re.compile(
    r"\(.*|number of (?=comp)|\b(?:the|of|best|root|minimax|inner|nodes?|branches|leaves)\b",
    re.IGNORECASE,
)
"""What a title may have beside an answer's name, as in "Root value (1 point)"."""
_TOTAL = re.compile(r"\s*(?:totals?|sum|average|mean)[\s:]*", re.IGNORECASE)
_DATE = re.compile(
    r"\d\d?[-. ]+(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\b.*"
    r"|\d\d?[-./]\d\d?[-./](?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d",
    re.IGNORECASE,
)
"""What spreadsheets make of 1.1, 1.1.1 and 7/3."""

Exercises = dict[object, dict[str, Any]]


class MarkedRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """The row as it was, by its columns' titles."""
    result: MarkAnswer | Error


class ClassColumns:
    """Which columns are answers, and which say what tree they are about."""

    def __init__(self, titles: Sequence[str], delimiter: str) -> None:
        self.titles, self.decimal_commas = titles, delimiter == ";"
        names = [field_name(title) for title in titles]
        if "exercise" not in names:
            names = ["exercise" if name.startswith("exercise_") else name for name in names]
        self.settings = [(n, i) for i, n in enumerate(names) if n.partition(".")[0] in _FIELDS]
        self.answers = [(n, i) for i, n in enumerate(names) if n in _TITLES.values()]
        taken = {index for _, index in self.settings + self.answers}
        guesses = [(_guess(title), i) for i, title in enumerate(titles) if i not in taken]
        self.answers += [(name, i) for name, i in guesses if name and name not in names]
        self.fields = self.settings + self.answers
        self.labels = unique_labels(titles)

    @property
    def names_requests(self) -> bool:
        return bool(self.answers)


class ClassFile:
    """`defaults` are request fields, as text, for the rows that lack them."""

    def __init__(self, source: Source, defaults: Mapping[str, Any], exercises: Exercises) -> None:
        header = None if source.is_parquet else table.find_titles(source, ClassColumns)
        if header is None:
            raise JobError(
                f"{source.name} has no header with a column named {', '.join(QUESTIONS)} in its "
                f"first {table.MOST_TITLE_LINES} lines."
            )
        self._source, self._header, self.columns = source, header, header.columns
        self._defaults, self._exercises = defaults, exercises
        names = [name for name, _ in self.columns.fields]
        for name in names:
            if names.count(name) > 1:
                raise JobError(f'{source.name} has two columns for "{name}". Rename one.')
        if exercises and "exercise" not in names:
            raise JobError(f'{source.name} has no column "exercise", for the exercises\' ids.')
        if not exercises and TREE_SOURCES.isdisjoint(n.split(".")[0] for n in [*names, *defaults]):
            raise JobError(
                f'{source.name} has no column "tree". Give the tree with --tree, or a sheet\'s '
                "JSON Lines with --exercises."
            )

    def marked_rows(self) -> Iterator[MarkedRow]:
        for line, row in table.split_table(self._source, self._header):
            cells = [] if isinstance(row, Error) else row
            padded = cells + [""] * (len(self.columns.titles) - len(cells))
            try:
                if problem := row if isinstance(row, Error) else self._header.overflow(row):
                    raise problem
                result: MarkAnswer | Error = run_mark(self._attempt(padded))
            except Error as error:
                result = error
            yield MarkedRow(line, dict(zip(self.columns.labels, padded, strict=False)), result)

    def _attempt(self, row: list[str]) -> MarkRequest:
        if _TOTAL.fullmatch(row[0]):
            raise InvalidRequestError("The row is a total, and no student's attempt.")
        own = join_parts({n: text for n, i in self.columns.settings if (text := row[i].strip())})
        number = own.pop("exercise", "")
        if self._exercises and _label(number) not in self._exercises:
            raise InvalidRequestError(f"The sheet has no exercise {quote(number)}.", "exercise")
        fields = {**self._exercises.get(_label(number), {}), **own}
        defaults = {
            name: value
            for name, value in self._defaults.items()
            if name not in TREE_SOURCES or TREE_SOURCES.isdisjoint(fields)
        }
        answers = {name: self._answer(name, row[i].strip()) for name, i in self.columns.answers}
        request = convert_as(defaults | fields, MarkRequest, from_text=True)
        return msgspec.structs.replace(request, **answers)

    def _answer(self, question: str, text: str) -> str:
        if _DATE.fullmatch(text):
            raise InvalidRequestError(
                f'A spreadsheet has turned "{question}" into the date {quote(text)}. '
                "Format the column as text, and enter the answer again.",
                question,
            )
        if question in ("value", "comparisons"):
            return plain_number(text, question, decimal_commas=self.columns.decimal_commas)
        return text if question == "pruned" and text[:1].isdigit() else unmangled(text, question)


def read_exercises(source: Source) -> Exercises:
    """The requests in a sheet's JSON Lines, by their ids."""
    exercises: Exercises = {}
    for row in read_json_lines(source):
        try:
            fields = msgspec.json.decode(row.content, type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            fields = {}
        label = _label(str(fields.pop("id", row.line)))
        if TREE_SOURCES.isdisjoint(fields) or label in exercises:
            raise JobError(
                f"Line {row.line} of {source.name} is no tree in JSON with an id of its own. "
                "Give the .jsonl sheet, and not its key."
            )
        exercises[label] = fields
    if not exercises:
        raise JobError(f"{source.name} has no exercises.")
    return exercises


def _label(text: str) -> object:
    """The same for 7, 07, 7.0 and "Exercise 7", as a sheet prints it."""
    number = read_number(text.lower().removeprefix("exercise").lstrip(" #"))
    return text if number is None else number


def _guess(title: str) -> str | None:
    """The question that a title asks in more words, or with a slip."""
    name = field_name(_FILLERS.sub("", title))
    near = difflib.get_close_matches(name, _TITLES, n=1, cutoff=0.85)
    return _TITLES[near[0]] if near else None
