"""Arrow's columns as Python's values, which are the same whether or not pandas is installed."""

from decimal import Decimal
from typing import Any, NamedTuple

import pyarrow as pa


class RangeIndex(NamedTuple):
    """A named index of evenly spaced numbers, which pandas stores as metadata and no column."""

    name: str
    numbers: range

    def added_to(self, batch: Any, first_row: int) -> Any:
        numbers = pa.array(self.numbers[first_row : first_row + len(batch)], pa.int64())
        return pa.RecordBatch.from_arrays(
            [*batch.columns, numbers], schema=self.schema_after(batch.schema)
        )

    def schema_after(self, schema: Any) -> Any:
        return schema.append(pa.field(self.name, pa.int64()))


def range_index(schema: Any, rows: int) -> RangeIndex | None:
    """Metadata outlives a filter, so an index of another length is no longer these rows'."""
    match schema.pandas_metadata:
        case {
            "index_columns": [
                {"name": str(name), "start": int(start), "stop": int(stop), "step": int(step)}
            ]
        } if name not in schema.names and len(range(start, stop, step)) == rows:
            return RangeIndex(name, range(start, stop, step))
    return None


def to_values(column: Any) -> list[Any]:
    """A map becomes a dictionary, and a time that Python cannot hold becomes text."""
    return list(column.to_pylist() if _is_plain(column.type) else map(_value, column))


def _is_plain(kind: Any) -> bool:
    parts = (kind.field(index).type for index in range(kind.num_fields))
    return not (pa.types.is_temporal(kind) or pa.types.is_map(kind)) and all(map(_is_plain, parts))


def _value(cell: Any) -> Any:
    if not cell.is_valid or _is_plain(cell.type):
        return cell.as_py()
    if pa.types.is_map(cell.type):
        keys, values = map(to_values, cell.values.flatten())
        return dict(zip(map(str, keys), values, strict=True))
    if pa.types.is_struct(cell.type):
        return {name: _value(part) for name, part in cell.items()}
    return _time(cell) if pa.types.is_temporal(cell.type) else to_values(cell.values)


def _time(cell: Any) -> Any:
    try:
        return _without_nanoseconds(cell).as_py()
    except (ValueError, OverflowError):
        if not pa.types.is_duration(cell.type):
            return cell.cast(pa.string()).as_py().replace(" ", "T", 1)
        seconds = Decimal(cell.value).scaleb(-3 * ["s", "ms", "us", "ns"].index(cell.type.unit))
        return f"{'-' if seconds < 0 else ''}PT{abs(seconds):f}S"


def _without_nanoseconds(cell: Any) -> Any:
    """Raises ValueError if it has some."""
    if getattr(cell.type, "unit", None) != "ns":
        return cell
    if pa.types.is_timestamp(cell.type):
        return cell.cast(pa.timestamp("us", cell.type.tz))
    return cell.cast(pa.duration("us") if pa.types.is_duration(cell.type) else pa.time64("us"))
