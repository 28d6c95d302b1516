"""What a table's columns mean, and the raw row for their cells: in CSV, Parquet or a frame."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from bestmove.batch.defaults import SUBJECTS
from bestmove.batch.errors import JobError
from bestmove.batch.expectations import Expected
from bestmove.batch.input import cells
from bestmove.batch.input.choices import EXPECTED_MOVES, EXPECTED_VALUES, Choices
from bestmove.batch.input.raw import RawRow
from bestmove.batch.rows import TREE_SOURCES
from bestmove.errors import Error, InvalidRequestError
from bestmove.games.catalog import owner_of
from bestmove.reading.numbers import plain_number
from bestmove.reading.validation import suggest

_ALIASES = {"fen": "position"}
_GAME_RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½", "*")
_NOTATIONS = ("position", "moves", "search_moves")
_NUMBERS = ("depth", "nodes", "time_ms", "alpha", "beta", "threads", "level", "elo", "seed")
_BLANKS = ("", "-", "?", ".")
_TOTAL = re.compile(
    r"\s*(?:(?:sub|grand)[- ]?)?(?:totals?|sum|average|mean|count)\b", re.IGNORECASE
)
_START = re.compile(r"\s*(?:start(?:ing|pos)?|empty|initial)(?:[ _-]\w+)?\s*", re.IGNORECASE)
_NO_SUBJECT = InvalidRequestError(
    "The row has no position, moves or tree. Is it a total or a note? "
    'To search the start of a game, fill in its "game" or a limit, or give it the id "start".'
)


class Columns:
    """Those that are no request's field pass through as `extra`."""

    def __init__(self, titles: Sequence[str], choices: Choices, decimal_commas: bool = False):
        self.titles = titles
        self._choices = choices
        self._decimal_commas = decimal_commas
        meanings = self._meanings()
        self.fields = [(name, index) for name, index in meanings if choices.is_field(name)]
        self._expectations = [(n, index) for n, index in meanings if choices.is_expectation(n)]
        used = {index for _, index in self.fields} - {self._find(name) for name in choices.extra}
        self.is_puzzles = self._has_puzzles()
        if self.is_puzzles:
            self._take_puzzles(used)
        self.passed = {label: i for i, label in enumerate(unique_labels(titles)) if i not in used}
        """The labels under `extra`, each with its column."""
        self.subjects = [index for name, index in self.fields if _is_subject(name)]
        self.read = sorted({index for _, index in self.fields + self._expectations})
        """The columns whose cells make a raw row."""

    @property
    def names_requests(self) -> bool:
        return bool(self.subjects) or "game" in dict(self.fields)

    def check(self, table: str, game: str | None) -> str | None:
        """Refuses what no row could mend, and gives the rows' default game."""
        for name in (*self._choices.columns.values(), *self._choices.extra):
            if self._find(name) is None:
                raise JobError(f'{table} has no column "{name}". {suggest(name, self.titles)}')
        if not self.names_requests:
            raise JobError(
                f"{table} has no column named position, moves, tree, leaves or random. "
                "Say which holds the positions, as in --column position=board."
            )
        names = [name for name, _ in self.fields]
        for name in names:
            if names.count(name) > 1:
                raise JobError(f'{table} has two columns for "{name}". Choose with --column.')
        game = game or (owner_of("puzzles") if self.is_puzzles else None)
        if game is None and {"game", *TREE_SOURCES}.isdisjoint(n.split(".")[0] for n in names):
            raise JobError(f'{table} has no column "game". Name the game with --game.')
        return game

    def warnings(self) -> Iterator[str]:
        chosen = {self._find(name) for name in self._choices.extra} | set(self.read)
        for title, index in self.passed.items():
            name = field_name(self.titles[index])
            near = difflib.get_close_matches(name, self._choices.fields, n=1, cutoff=0.75)
            if near and near != [name] and index not in chosen:
                yield f'The column "{title}" is only passed through. Did you mean "{near[0]}"?'
        if not self.subjects:
            yield 'With no column "position" or "moves", every row searches the start of its game.'

    def settings(self) -> list[str]:
        """The titles that change the search just by their names, which may be a coincidence."""
        plain = ("id", "game", *self._choices.columns)
        return [self.titles[i] for n, i in self.fields if not (_is_subject(n) or n in plain)]

    def raw_row(self, line: int, texts: Mapping[int, str], own_id: object = None) -> RawRow:
        """`texts` has the cell of each column that is `read`. An empty one is no value."""
        raw = RawRow(line, b"", "cells")
        fields: dict[str, Any] = {}
        for name, index in self.fields + self._expectations:
            if value := texts[index].strip():
                try:
                    self._read_cell(name, value, fields, raw)
                except Error as error:
                    raw.problem = raw.problem or error.to_dict()
        raw.content = msgspec.json.encode(fields if own_id is None else fields | {"id": own_id})
        if self._lacks_subject(texts):
            raw.problem = _NO_SUBJECT.to_dict()
        if self.is_puzzles and not self._choices.review:
            raw.form = "puzzle"
        return raw

    def _lacks_subject(self, texts: Mapping[int, str]) -> bool:
        """Whether the row would be searched as a game's start, though it does not ask for that."""
        filled = {i for name, i in self.fields if name != "id" and texts[i].strip() not in _BLANKS}
        if not self.subjects or not filled.isdisjoint(self.subjects):
            return False
        is_start = filled or any(map(_START.fullmatch, texts.values()))
        return not is_start or any(map(_TOTAL.match, texts.values()))

    def _meanings(self) -> list[tuple[str, int]]:
        """Names with their columns: those that the user has chosen, and then the titles' own."""
        columns, extra = self._choices.columns, {self._find(n) for n in self._choices.extra}
        chosen = {name: self._find(title) for name, title in columns.items()}
        own = [(field_name(title), i) for i, title in enumerate(self.titles)]
        own = [(name, i) for name, i in own if name not in chosen and i not in chosen.values()]
        meanings = [(name, i) for name, i in chosen.items() if i is not None]
        meanings += [(name, i) for name, i in own if i not in extra]
        if not any(_is_subject(name) for name, _ in meanings):  # It is wanted as both, then.
            meanings += [(name, i) for name, i in own if _is_subject(name)]
        return meanings

    def _find(self, name: str) -> int | None:
        if name in self.titles:
            return self.titles.index(name)
        return next((i for i, t in enumerate(self.titles) if _plain(t) == _plain(name) != ""), None)

    def _has_puzzles(self) -> bool:
        """Lichess's FEN is from before the opponent's move, and Moves goes on with the solution."""
        names = {_plain(title).replace("_", "") for title in self.titles}
        is_lichess = "puzzleid" in names or names >= {"rating", "themes"}
        return is_lichess and dict(self.fields).keys() >= {"position", "moves"}

    def _take_puzzles(self, used: set[int]) -> None:
        fields = dict(self.fields)
        used.discard(fields["moves"])
        if "id" not in fields and (index := self._find("PuzzleId")) is not None:
            self.fields.append(("id", index))

    def _read_cell(self, name: str, value: str, fields: dict[str, Any], raw: RawRow) -> None:
        if name in EXPECTED_VALUES:
            if value not in _GAME_RESULTS:
                score = self._score(name, value)
                raw.expected = msgspec.structs.replace(raw.expected or Expected(), value=score)
        elif name in EXPECTED_MOVES:
            raw.expected = raw.expected or Expected()
            raw.expected.best_moves = cells.expected_moves(cells.unmangled(value, name)) or [value]
        elif name in _NOTATIONS:
            fields[name] = cells.unmangled(value, name)
        elif name in _NUMBERS or ("." in name and name != "random.branching"):
            fields[name] = plain_number(value, name, decimal_commas=self._decimal_commas)
        else:
            fields[name] = value

    def _score(self, name: str, value: str) -> int | float:
        score = cells.read_score(plain_number(value, name, decimal_commas=self._decimal_commas))
        if score is None:
            raise InvalidRequestError(
                f'"{name}" must be a number, not "{value[:40]}". '
                f"If the column is no expected value, pass it through with --extra {name}."
            )
        return score


def _plain(title: str) -> str:
    return re.sub(r"[^\w.]+", "_", title.lower()).strip("_")


def field_name(title: str) -> str:
    """A column's title as a field's name: "Time (ms)" is `time_ms`."""
    return _ALIASES.get(name := _plain(title), name)


def _is_subject(name: str) -> bool:
    return name.partition(".")[0] in SUBJECTS


def unique_labels(titles: Sequence[str]) -> list[str]:
    labels: dict[str, None] = {}
    for index, title in enumerate(map(str.strip, titles), 1):
        labels[title if title and title not in labels else f"{title} column {index}".strip()] = None
    return list(labels)
