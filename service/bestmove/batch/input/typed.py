"""Tables whose cells have types: Parquet files and data frames."""

import contextlib
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

import msgspec

from bestmove.batch.errors import JobError
from bestmove.batch.input.choices import WITH_PARTS
from bestmove.batch.input.columns import Columns
from bestmove.batch.input.raw import RawRow
from bestmove.reading.text import as_text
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
    objects = {
        index: _as_object(values[index]) for name, index in columns.fields if name in WITH_PARTS
    }
    texts = {index: _as_cell(objects.get(index, values[index])) for index in columns.read}
    return columns.raw_row(line, texts, _as_plain(own_id))


class ParquetInput:
    """A row's `line` is its number, from 1."""

    def __init__(self, name: str, file: BinaryIO) -> None:
        with needing_parquet():
            import pyarrow.parquet

            from bestmove.batch.input.arrow import range_index
        self._name = name
        with self._reporting():
            self._file = pyarrow.parquet.ParquetFile(
                file, buffer_size=BUFFER_BYTES, pre_buffer=False
            )
            stored = self._file.schema_arrow
            self._index = range_index(stored, self._file.metadata.num_rows)
        self.schema = self._index.schema_after(stored) if self._index else stored

    def batches(self) -> Iterator[Any]:
        first_row = 0
        with self._reporting():
            for batch in self._file.iter_batches(ROWS_AT_ONCE, use_threads=False):
                yield self._index.added_to(batch, first_row) if self._index else batch
                first_row += len(batch)

    def rows(self, names: Iterable[str]) -> Iterator[dict[str, Any]]:
        """Each row's cells in those of these columns that the file has."""
        present = [name for name in names if name in self.schema.names]
        for batch in self.batches():
            yield from batch.select(present).to_pylist()

    def raw_rows(self, columns: Columns, with_extra: bool = True) -> Iterator[RawRow]:
        from bestmove.batch.input.arrow import to_values

        passed = columns.passed if with_extra else {}
        wanted = sorted({*columns.read, *passed.values()})
        line = 0
        for batch in self.batches():
            with self._reporting():
                lists = [to_values(batch.column(index)) for index in wanted]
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


def _as_object(value: Any) -> Any:
    """pandas and Polars hold an Arrow map as a list of its entries."""
    match entries := _as_plain(value):
        case [] | [[str(), _], *_]:
            with contextlib.suppress(TypeError, ValueError):
                return dict(entries)
        case [{"key": str(), "value": _}, *_]:
            with contextlib.suppress(TypeError, KeyError):
                return {entry["key"]: entry["value"] for entry in entries}
    return value


def _as_plain(value: Any) -> Any:
    return msgspec.to_builtins(value, str_keys=True, enc_hook=_unusual)


def _unusual(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _as_cell(value: Any) -> str:
    if isinstance(value, bytes):
        return as_text(value.decode(errors="surrogateescape"))
    value = _as_plain(value)
    if isinstance(value, dict):
        value = {name: part for name, part in value.items() if not _is_missing(part)}
    if _is_missing(value) or value == {}:
        return ""
    if isinstance(value, str | float):
        return str(value).encode(errors="replace").decode()
    return write_json(value).decode()


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))
