"""The output formats: how a row is written, and how a resumed job reads it back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from bestmove.batch import rows
from bestmove.batch.rows import Output
from bestmove.trees.text.nested import read_json


class JsonLines(msgspec.Struct, frozen=True, tag="jsonl", tag_field="format"):
    """One JSON object a line."""

    def header(self) -> bytes:
        return b""

    def encode(self, output: Output) -> bytes:
        return rows.encode(output)

    def split(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The rows that were written to their end."""
        return (line for line in lines if line.endswith(b"\n"))

    def decode(self, text: bytes) -> Output:
        """Raises ValueError if `text` is damaged."""
        output = read_json(msgspec.Raw(text))
        if not isinstance(output, dict) or "line" not in output:
            raise ValueError("not an output row")
        return output


# fmt: off
COLUMNS = (
    "line", "id", "best_move", "best_move_name", "value", "bound", "outcome", "exact",
    "plies_to_end", "pv", "to_move", "position_after", "stop", "seed",
    "comparisons.with_pruning", "comparisons.without_pruning",
    "stats.nodes", "stats.cutoffs", "stats.table_hits", "stats.depth", "stats.time_ms",
    "expected", "met", "error.code", "error.field", "error.detail", "more",
)
# fmt: on

_GROUPS = ("comparisons", "stats", "error", "extra")
_IMPLIED_BY_CODE = ("error.title", "error.status")
_FORMULA = re.compile(r"[\t\r]|\s*+(?:[=@]|[-+](?![.,]?\d[\d.,]*+(?:[eE][-+]?\d+)?%? *\Z))")
_CELL = re.compile(r'(?:"((?:[^"]++|"")*+)"|([^",\r\n]*+))(?:,|\r\n)')


class Csv(msgspec.Struct, frozen=True, tag="csv", tag_field="format"):
    """RFC 4180 in UTF-8. What has no column of its own goes under `more`, as a JSON object."""

    columns: tuple[str, ...]

    @classmethod
    def with_extra(cls, names: Iterable[str]) -> "Csv":
        return cls((*COLUMNS, *(f"extra.{name}" for name in names)))

    def header(self) -> bytes:
        return _csv_line(self.columns)

    def encode(self, output: Output) -> bytes:
        fields = _flatten(output)
        cells = {column: fields.pop(column, None) for column in self.columns}
        cells["more"] = {k: v for k, v in fields.items() if k not in _IMPLIED_BY_CODE} or None
        return _csv_line(map(_cell, cells.values()))

    def split(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The rows that were written to their end. A line break inside quotes ends no row."""
        row, quotes = [], 0
        for line in lines:
            row.append(line)
            quotes += line.count(b'"')
            if quotes % 2 == 0 and line.endswith(b"\r\n"):
                yield b"".join(row)
                row.clear()

    def decode(self, text: bytes) -> Output:
        """The fields that a summary needs. Raises ValueError if `text` is damaged."""
        # The csv module would refuse long cells, by a limit that the whole process shares.
        values = (
            quoted.replace('""', '"') or bare for quoted, bare in _CELL.findall(text.decode())
        )
        cells = {name: value for name, value in zip(self.columns, values, strict=True) if value}
        output: Output = {**cells, "line": int(cells.get("line", ""))}
        if "expected" in cells:
            output |= {"expected": msgspec.json.decode(cells["expected"])}
            output |= {"met": cells.get("met") == "true"}
        if "error.code" in cells:
            output["error"] = {"detail": cells.get("error.detail", "")}
        return output


Layout = JsonLines | Csv


def _flatten(output: Output) -> dict[str, Any]:
    fields = dict(output)
    for group in _GROUPS:
        fields |= {f"{group}.{name}": value for name, value in fields.pop(group, {}).items()}
    if "pv" in fields:
        fields["pv"] = " ".join(map(str, fields["pv"]))
    return fields


def _cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe; numbers need none."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else msgspec.json.encode(value).decode()


def _csv_line(cells: Iterable[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
