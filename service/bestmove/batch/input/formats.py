"""Tells an input's format, and reads its rows."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bestmove.batch.errors import JobError
from bestmove.batch.input import json_rows, lines, suites, table
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import BrokenInputError, Source

FORMATS = ("jsonl", "json", "csv", "epd", "obf", "lines")

_BY_SUFFIX = {".epd": "epd", ".fen": "epd", ".obf": "obf"}
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv")


@dataclass
class Input:
    """An input whose format is known. `game` is the one given, or else the one it implies."""

    format: str
    game: str | None
    raw_rows: Iterator[RawRow]
    extra_columns: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read(source: Source, name: str | None, game: str | None) -> Input:
    """Reads `source` in the format called `name`, or in the one that it seems to have."""
    found = _open(source, name or _detect(source, game), game)
    found.raw_rows = _to_the_end(found.raw_rows)
    return found


def _open(source: Source, name: str, game: str | None) -> Input:
    if name == "jsonl":
        return Input(name, game, json_rows.read_json_lines(source))
    if name == "json":
        return Input(name, game, json_rows.read_json_array(source))
    if name == "epd":
        return Input(name, game or suites.EPD_GAME, suites.read_epd(source))
    if name == "obf":
        return Input(name, game or suites.OBF_GAME, suites.read_obf(source))
    if name == "csv":
        return _open_table(source, game)
    if game is None:
        raise JobError(
            f"{source.name} is neither JSON nor a table with a header. "
            "If it has a position or moves on each line, name their game with --game."
        )
    return Input(name, game, lines.read_lines(source))


def _open_table(source: Source, game: str | None) -> Input:
    header = table.find_header(source)
    if header is None:
        raise JobError(
            f"{source.name} has no header with a column named position, moves, tree, leaves or "
            f"random in its first {table.MOST_TITLE_LINES} lines."
        )
    parents = {name.partition(".")[0] for name in header.fields}
    if game is None and parents <= table.POSITION_FIELDS:
        raise JobError(f'{source.name} has no column "game". Name the game with --game.')
    rows = table.Table(source, header)
    return Input("csv", game, rows.raw_rows(), rows.extra_columns, list(rows.warnings()))


def _detect(source: Source, game: str | None) -> str:
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    first = next(_first_lines(source), None)
    if first is None:
        return "jsonl"
    if _is_json_array(source, first):
        return "json"
    if first.startswith("{") or source.suffix in _JSON_SUFFIXES:
        return "jsonl"
    if table.find_header(source):
        return "csv"
    if source.suffix in _TABLE_SUFFIXES and not (game and re.match(r"[^,;\t]*[\d/]", first)):
        return "csv"
    for line in _first_lines(source):
        if line.startswith("{"):
            return "jsonl"
        if suites.EPD_START.match(line) and (game is None or _has_operations(line)):
            return "epd"
        if suites.OBF_START.match(line) and (game is None or ";" in line):
            return "obf"
    return "lines"


def _first_lines(source: Source) -> Iterator[str]:
    filled = (line.strip() for line in source.head() if lines.has_content(line))
    return itertools.islice(filled, lines.SAMPLE_LINES)


def _is_json_array(source: Source, first: str) -> bool:
    """Objects that are spread over several lines are read in the same way, without the array."""
    if source.suffix == ".json" and first.startswith("["):
        return True
    if re.match(r"\[\s*(\{|\]?$)", first):
        return True
    is_open = first.startswith("{") and not first.endswith("}")
    return is_open and any(line[0] == '"' for line in itertools.islice(_first_lines(source), 1, 2))


def _has_operations(line: str) -> bool:
    return ";" in line or re.search(r"\s(bm|am|dm)\s", line) is not None


def _to_the_end(raw_rows: Iterator[RawRow]) -> Iterator[RawRow]:
    try:
        yield from raw_rows
    except BrokenInputError as error:
        yield refused(error.line, error)
