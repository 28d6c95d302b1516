"""Files of game records: a row for each game."""

import itertools
import re
from collections.abc import Iterator

import msgspec

from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.source import Source, as_text
from bestmove.errors import Error
from bestmove.games.requests import PositionRequest
from bestmove.games.run import run_position
from bestmove.reading.records import MAX_RECORD_CHARACTERS, Record, split_records, starts_record

GAME_BY_SUFFIX = {".pgn": "chess", ".pdn": "checkers", ".ggf": "othello", ".psq": "mnk"}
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
        fields = {"moves": record.text, "game": record.game}
        yield RawRow(line, msgspec.json.encode(fields)).passing(record.tags)


def first_tags(source: Source) -> list[str]:
    return list(dict.fromkeys(name for record in _first(source) for name in record.written_tags))


def tell_game(source: Source) -> str | None:
    """The game that the first records name, or whose rules alone they follow.

    Othello's moves are bare squares, which fit any game on a grid, so that game must be named.
    """
    for record in _first(source):
        if record.game:
            return record.game
        games = [game for game in ("chess", "checkers", "othello") if _follows(game, record)]
        if len(games) == 1:
            return None if games == ["othello"] else games[0]
    return GAME_BY_SUFFIX.get(source.suffix)


def _first(source: Source) -> Iterator[Record]:
    """The start of a file may have several. A pipe's second game may be long in coming."""
    records = split_records(enumerate(source.head(), 1))
    return itertools.islice(records, SAMPLE_GAMES if source.is_file else 1)


def _follows(game: str, record: Record) -> bool:
    try:
        run_position(game, PositionRequest(moves=record.text))
    except Error:
        return False
    return True
