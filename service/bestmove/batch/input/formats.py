"""Tells an input's format, and reads its rows."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bestmove.batch.errors import JobError
from bestmove.batch.input import json_rows, lines, records, suites, table
from bestmove.batch.input.choices import BY_NAME, Choices
from bestmove.batch.input.columns import Columns
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.input.source import BrokenInputError, Source
from bestmove.batch.input.typed import ParquetInput
from bestmove.games.catalog import owner_of
from bestmove.records.splitting import starts_record

FORMATS = ("jsonl", "json", "csv", "parquet", "records", "epd", "obf", "lines")

_BY_SUFFIX = {".epd": "epd", ".fen": "epd", ".obf": "obf", ".parquet": "parquet"}
_BY_SUFFIX |= dict.fromkeys(records.SUFFIXES, "records")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv")


@dataclass
class Input:
    """An input whose format is known. `game` is the one given, or else the one it implies."""

    format: str
    game: str | None
    raw_rows: Iterator[RawRow]
    extra_columns: list[str] = field(default_factory=list)
    columns: Columns | None = None
    parquet: ParquetInput | None = None


def read(source: Source, name: str | None, game: str | None, choices: Choices = BY_NAME) -> Input:
    """Reads `source` in the format called `name`, or in the one that it seems to have."""
    name = name or _detect(source, game, choices)
    if source.is_parquet and name != "parquet":
        raise JobError(f"{source.name} is Parquet, not {name}.")
    if choices.columns and name not in ("jsonl", "json", "csv", "parquet"):
        raise JobError(f"--column is for tables and JSON, and {source.name} is read as {name}.")
    found = _open(source, name, game, choices)
    found.raw_rows = _to_the_end(found.raw_rows)
    return found


def _open(source: Source, name: str, game: str | None, choices: Choices) -> Input:
    if name in ("jsonl", "json"):
        rows = (json_rows.read_json_array if name == "json" else json_rows.read_json_lines)(source)
        if choices.columns or choices.extra:
            rows = (json_rows.with_chosen_keys(raw, choices) for raw in rows)
        return Input(name, game, rows, list(choices.extra))
    if name == "epd":
        return Input(name, game or owner_of(name), suites.read_epd(source))
    if name == "obf":
        return Input(name, game or owner_of(name), suites.read_obf(source))
    if name == "csv":
        return _open_table(source, game, choices)
    if name == "parquet":
        return _open_parquet(source, game, choices)
    if name == "records":
        if (game := game or records.tell_game(source)) is None:
            raise JobError(f"{source.name} does not say what game it records. Name it with --game.")
        return Input(name, game, records.read_records(source), records.first_tags(source))
    if game is None:
        raise JobError(
            f"{source.name} is neither JSON nor a table with a header. "
            "If it has a position or moves on each line, name their game with --game."
        )
    return Input(name, game, lines.read_lines(source))


def _open_table(source: Source, game: str | None, choices: Choices) -> Input:
    header = table.find_header(source, choices)
    if header is None:
        names = ", ".join([*choices.columns.values(), "position, moves, tree, leaves or random"])
        raise JobError(
            f"{source.name} has no header with a column named {names} in its first "
            f"{table.MOST_TITLE_LINES} lines. Name another as in --column position=board."
        )
    columns = header.columns
    game = columns.check(source.name, game)
    return Input("csv", game, table.read_table(source, header), list(columns.passed), columns)


def _open_parquet(source: Source, game: str | None, choices: Choices) -> Input:
    parquet = ParquetInput(source.name, source.as_parquet())
    columns = Columns(parquet.schema.names, choices)
    game = columns.check(source.name, game)
    return Input("parquet", game, parquet.raw_rows(columns), list(columns.passed), columns, parquet)


def _detect(source: Source, game: str | None, choices: Choices) -> str:
    if source.is_parquet:
        return "parquet"
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    first = next(_first_lines(source), None)
    if first is None:
        return "jsonl"
    if _is_json_array(source, first):
        return "json"
    if first.startswith("{") or source.suffix in _JSON_SUFFIXES:
        return "jsonl"
    if starts_record(first) and records.are_records([first]):
        return "records"
    if table.find_header(source, choices) or choices.columns:
        return "csv"
    if source.suffix in _TABLE_SUFFIXES and not (game and re.match(r"[^,;\t]*[\d/]", first)):
        return "csv"
    if records.are_records(list(_first_lines(source))):
        return "records"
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
