"""The output formats: how a row is written, and how a resumed job reads it back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

import msgspec

from bestmove.batch import rows
from bestmove.batch.output.columns import answer_columns, from_cells, to_cells
from bestmove.batch.output.reviews import Records, Report
from bestmove.batch.rows import Defaults, Output, Row
from bestmove.trees.text.nested import read_json


class JsonLines(msgspec.Struct, frozen=True, tag="jsonl", tag_field="format"):
    """One JSON object a line."""

    def header(self) -> bytes:
        return b""

    def encode(self, output: Output, row: Row | None) -> bytes:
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


class Parquet(JsonLines, frozen=True, tag="parquet"):
    """Rows wait as JSON Lines until the last is there. The user's own columns are added then."""

    columns: tuple[str, ...]

    @classmethod
    def of(cls, defaults: Defaults, each_move: bool) -> "Parquet":
        columns = answer_columns(defaults, each_move)
        return cls(columns if each_move or "moves" in columns else (*columns, "moves"))


_FORMULA = re.compile(r"[\t\r]|\s*+(?:[=@]|[-+](?![.,]?\d[\d.,]*+(?:[eE][-+]?\d+)?%? *\Z))")
_CELL = re.compile(r'(?:"((?:[^"]++|"")*+)"|([^",\r\n]*+))(?:,|\r\n)')


class Csv(msgspec.Struct, frozen=True, tag="csv", tag_field="format"):
    """RFC 4180 in UTF-8. What has no column of its own goes under `more`, as a JSON object."""

    columns: tuple[str, ...]

    def header(self) -> bytes:
        return _csv_line(self.columns)

    def encode(self, output: Output, row: Row | None) -> bytes:
        cells = to_cells(output, self.columns)
        for name in cells.keys() & {"pv", "pv_text"}:
            cells[name] = " ".join(map(str, cells[name] or ()))
        return csv_row(cells.values())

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
        return from_cells(dict(zip(self.columns, values, strict=True)))


Stored = JsonLines | Csv | Parquet | Records
"""The layouts that a job can be resumed from."""
Layout = Stored | Report


def csv_row(values: Iterable[object]) -> bytes:
    return _csv_line(map(_cell, values))


def _cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe; numbers need none."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return "" if value is None else msgspec.json.encode(value).decode()


def _csv_line(cells: Iterable[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
