"""Tables whose cells have types: Parquet files and data frames."""

import contextlib
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

import msgspec

from bestmove.batch.errors import JobError
from bestmove.batch.input.columns import Columns
from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.source import as_text
from bestmove.trees.text.nested import write_json

ROWS_AT_ONCE = 1024
BUFFER_BYTES = 1 << 18


@contextlib.contextmanager
def needing_parquet() -> Iterator[None]:
    """Goes around the import of a library in the `parquet` extra."""
    try:
        yield
    except ModuleNotFoundError:
        raise JobError('Parquet and frames need: pip install "bestmove[parquet]".') from None


def typed_row(columns: Columns, line: int, values: Mapping[int, Any]) -> RawRow:
    """Cells are read as their text would be, so that every kind of table follows the same rules."""
    own_id = next((values[index] for name, index in columns.fields if name == "id"), None)
    texts = {index: _as_cell(values[index]) for index in columns.read}
    return columns.raw_row(line, texts, _as_plain(own_id))


class ParquetInput:
    """A row's `line` is its number, from 1."""

    def __init__(self, name: str, file: BinaryIO) -> None:
        with needing_parquet():
            import pyarrow.parquet
        self._name = name
        with self._reporting():
            self._file = pyarrow.parquet.ParquetFile(
                file, buffer_size=BUFFER_BYTES, pre_buffer=False
            )
            self.schema = self._file.schema_arrow

    def batches(self) -> Iterator[Any]:
        with self._reporting():
            yield from self._file.iter_batches(ROWS_AT_ONCE, use_threads=False)

    def rows(self, names: Iterable[str]) -> Iterator[dict[str, Any]]:
        """Each row's cells in those of these columns that the file has."""
        present = [name for name in names if name in self.schema.names]
        for batch in self.batches():
            yield from batch.select(present).to_pylist()

    def raw_rows(self, columns: Columns, with_extra: bool = True) -> Iterator[RawRow]:
        passed = columns.passed if with_extra else {}
        wanted = sorted({*columns.read, *passed.values()})
        line = 0
        for batch in self.batches():
            with self._reporting():
                lists = [_to_list(batch.column(index)) for index in wanted]
            for row in zip(*lists, strict=True):
                line += 1
                values = dict(zip(wanted, row, strict=True))
                raw = typed_row(columns, line, values)
                yield raw.passing({label: _as_plain(values[i]) for label, i in passed.items()})

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        import pyarrow

        try:
            yield
        except (OSError, ValueError, OverflowError, pyarrow.ArrowException) as fault:
            raise JobError(f"{self._name} cannot be read as Parquet: {fault}") from None


def _to_list(column: Any) -> list[Any]:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):  # Python's times have no nanoseconds.
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return list(column.to_pylist(maps_as_pydicts="lossy"))


def _as_plain(value: Any) -> Any:
    return msgspec.to_builtins(value, str_keys=True, enc_hook=_unusual)


def _unusual(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _as_cell(value: Any) -> str:
    if isinstance(value, bytes):
        return as_text(value.decode(errors="surrogateescape"))
    value = _as_plain(value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, dict):
        value = {name: part for name, part in value.items() if part is not None}
    if isinstance(value, str | float):
        return str(value).encode(errors="replace").decode()
    return write_json(value).decode()
