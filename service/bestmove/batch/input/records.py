"""Files of game records: a row for each game."""

import itertools
import re
from collections.abc import Iterator

import msgspec

from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.source import Source
from bestmove.games.catalog import base_of, find_game, owner_of
from bestmove.reading.text import as_text
from bestmove.records.identity import games_of, stated_game
from bestmove.records.splitting import (
    MAX_RECORD_CHARACTERS,
    RECORD_FORMATS,
    Record,
    split_records,
    starts_record,
)

SUFFIXES = [f".{name}" for name in RECORD_FORMATS]
SAMPLE_GAMES = 20


def are_records(first_lines: list[str]) -> bool:
    """Whether the lines have tags, or are numbered moves that go on past the first line."""
    if all(line.upper().startswith("[FEN") for line in first_lines):
        return False
    goes_on = any(re.match(r"(?!1\.)\d{1,3}\.(?!\d+(?![-x\d]))", line) for line in first_lines)
    return any(map(starts_record, first_lines)) or (first_lines[0].startswith("1.") and goes_on)


def read_records(source: Source) -> Iterator[RawRow]:
    """A row's line is the one on which it starts or, where games share one, the next free one."""
    too_long = "?" * (MAX_RECORD_CHARACTERS + 1)
    lines = ((n, too_long if text is None else as_text(text)) for n, text in source.lines())
    line = 0
    for record in split_records(lines):
        line = max(record.line, line + 1)
        fields = {"moves": record.text, "game": stated_game(record)}
        yield RawRow(line, msgspec.json.encode(fields)).passing(record.tags)


def first_tags(source: Source) -> list[str]:
    return list(dict.fromkeys(name for record in _first(source) for name in record.tags))


def tell_game(source: Source) -> str | None:
    """The game that the first records name, or whose rules alone they follow.

    A game that only borrows their form must be named, since its moves fit others too. So must a
    variant, by each of its records, since files mix those with the usual game's.
    """
    for record in _first(source):
        if len(games := games_of(record)) == 1:
            is_borrowed = not stated_game(record) and find_game(games[0]).conventions.borrows_pgn
            return None if is_borrowed else base_of(games[0])
    return owner_of(source.suffix[1:]) if source.suffix in SUFFIXES else None


def _first(source: Source) -> Iterator[Record]:
    """The start of a file may have several. A pipe's second game may be long in coming."""
    records = split_records(enumerate(source.head(), 1))
    return itertools.islice(records, SAMPLE_GAMES if source.is_file else 1)
