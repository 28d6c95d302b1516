"""A Parquet output. Such a file is unreadable until its end is written, so it is made last.

Meanwhile the rows gather as JSON Lines in OUT.partial, from which the job can be resumed.
"""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from bestmove.batch.errors import JobError
from bestmove.batch.input.typed import ParquetInput
from bestmove.batch.output.arrow import Answers
from bestmove.batch.output.columns import from_cells
from bestmove.batch.output.layouts import Parquet
from bestmove.batch.output.store import STANDARD_OUTPUT, STATE_SUFFIX, State, Store
from bestmove.batch.output.summary import Verdict, judge

ROWS_SUFFIX = ".partial"
UNFINISHED_SUFFIX = ".unfinished"
ROW_GROUP_BYTES = 4_000_000

_OF_A_MISS = ("expected", "met", "best_move", "value", "outcome", "plies_to_end")
_FOR_SUMMARY = ("line", "id", "error.code", "error.detail", *_OF_A_MISS)


class OwnColumns(NamedTuple):
    """Columns to copy from a Parquet input, which keeps their types: names with their places."""

    table: ParquetInput
    places: dict[str, int]


class ParquetStore(Store):
    def __init__(self, name: str, own: OwnColumns | None) -> None:
        self._path = Path(name).resolve()
        if name == STANDARD_OUTPUT or (self._path.exists() and not self._path.is_file()):
            raise JobError("Parquet can only be written to a file. Name one with -o.")
        self._rows_path = Path(name + ROWS_SUFFIX)
        self._unfinished = self._path.with_name(self._path.name + UNFINISHED_SUFFIX)
        super().__init__(str(self._rows_path))
        self.name, self._state_path, self._own = name, Path(name + STATE_SUFFIX), own

    def _other_paths(self) -> list[Path]:
        return [self._path, self._unfinished, self._state_path]

    @property
    def is_empty(self) -> bool:
        return super().is_empty and not self._is_finished

    @property
    def _is_finished(self) -> bool:
        return self._path.exists() and self._path.stat().st_size > 0

    def begin(self, state: State) -> None:
        self._state = state
        with self._reporting():
            self._path.unlink(missing_ok=True)
        super().begin(state)

    def recover(self, state: State) -> Iterator[Verdict]:
        self._state = state
        if not self._is_finished:
            yield from super().recover(state)
            return
        with self._reporting(), self._path.open("rb") as file:
            rows = ParquetInput(self.name, file).rows(_FOR_SUMMARY)
            try:
                for _, same in itertools.groupby(rows, lambda cells: cells.get("line")):
                    yield judge(from_cells(next(same)))
            except (ValueError, TypeError):
                raise self.refusal("it is not what this job wrote") from None

    def write(self, data: bytes) -> None:
        if data and self._is_finished:
            raise self.refusal("it lacks rows, so it has been edited")
        super().write(data)

    def finish(self) -> None:
        state = self._state
        assert isinstance(state.output, Parquet)
        with self._reporting():
            if not self._is_finished:
                tables = Answers(self._read_rows, state.output.columns, state.review).tables()
                _write(self._unfinished, _beside(tables, self._own) if self._own else tables)
                self._unfinished.replace(self._path)
            os.ftruncate(self._fd, 0)

    def close(self) -> None:
        if super().is_empty:
            self._rows_path.unlink(missing_ok=True)
        super().close()

    def _read_rows(self) -> Iterator[bytes]:
        with open(self._fd, "rb", closefd=False) as file:
            file.seek(0)
            yield from file


def _beside(tables: Iterator[Any], own: OwnColumns) -> Iterator[Any]:
    """Adds to each output row the cells of the input's row that has the number of its `line`."""
    batches = own.table.batches()
    held, first_line = own.table.schema.empty_table(), 1
    for table in tables:
        lines = table["line"].to_pylist()
        last_line = max(lines, default=0)
        while first_line + len(held) <= last_line:
            held = pa.concat_tables([held, pa.Table.from_batches([next(batches)])])
        step = max(1, ROW_GROUP_BYTES * len(held) // max(1, held.nbytes))
        for start in range(0, max(1, len(table)), step):
            part = table.slice(start, step)
            places = pa.array(
                [line - first_line for line in lines[start : start + step]], pa.int64()
            )
            columns = {
                name: _take(held.column(index), places) for name, index in own.places.items()
            }
            yield pa.table(dict(zip(part.column_names, part.columns, strict=True)) | columns)
        held, first_line = held.slice(max(0, last_line - first_line)), last_line


def _take(column: Any, places: Any) -> Any:
    try:
        return column.take(places)
    except pa.ArrowNotImplementedError:  # Views of strings can only be sliced.
        cells = [column.slice(place, 1).chunk(0) for place in places.to_pylist()]
        return pa.chunked_array(cells, column.type).combine_chunks()


def _write(path: Path, tables: Iterator[Any]) -> None:
    group = [next(tables)]
    with path.open("wb") as file:
        with pq.ParquetWriter(file, group[0].schema) as writer:
            for table in tables:
                if sum(part.nbytes for part in group) >= ROW_GROUP_BYTES:
                    writer.write_table(pa.concat_tables(group))
                    group.clear()
                group.append(table)
            writer.write_table(pa.concat_tables(group))
        file.flush()
        os.fsync(file.fileno())
