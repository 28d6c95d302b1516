"""Output rows as Arrow tables, for Parquet files and data frames."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyarrow as pa
from msgspec import inspect

from bestmove.batch.output.columns import to_cells
from bestmove.batch.output.layouts import JsonLines
from bestmove.batch.rows import Output
from bestmove.games.answers import MoveValue, ReviewAnswer, ReviewedMove, SearchAnswer
from bestmove.reading.schema import alternatives, types_at
from bestmove.trees.answers import RootMove, TreeAnswer
from bestmove.trees.text.nested import write_json

BYTES_AT_ONCE = 2_000_000
MOST_EXTRA_COLUMNS = 1000

_OF_EVERY_ROW = {"line": pa.int64(), "met": pa.bool_()}
_OF_VALUES = [
    ({"bool"}, pa.bool_()),
    ({"int", "int64"}, pa.int64()),
    ({"int", "float"}, pa.float64()),
]
"""Each type with the values that it holds exactly. Any other mixture is text."""


@dataclasses.dataclass
class Answers:
    """Rows of JSON Lines, read once to find their types and once more to convert them."""

    texts: Callable[[], Iterable[bytes]]
    columns: tuple[str, ...]
    review: bool

    def __post_init__(self) -> None:
        own: dict[str, set[str]] = defaultdict(set)
        has_trees = has_games = False
        for output in map(JsonLines().decode, self.texts()):
            has_games |= "to_move" in output
            has_trees |= "value" in output and "to_move" not in output
            for name, value in _own_cells(output):
                if value is not None and (name in own or len(own) < MOST_EXTRA_COLUMNS):
                    own[name].add(_sort_of(value))
        kinds: list[type] = [TreeAnswer, RootMove] if has_trees and not has_games else []
        kinds += [ReviewAnswer, ReviewedMove] if self.review else [SearchAnswer, MoveValue]
        types = {name: _column_type(name, kinds) for name in self.columns}
        for name, seen in own.items():
            types[name] = next((kind for held, kind in _OF_VALUES if seen <= held), pa.string())
        self.schema = pa.schema(types)

    def tables(self) -> Iterator[Any]:
        """At least one table, each of a bounded size."""
        rows: list[dict[str, Any]] = []
        size, columns = 0, tuple(self.schema.names)
        for text in self.texts():
            if size > BYTES_AT_ONCE:
                yield self._table(rows)
                rows, size = [], 0
            rows.append(to_cells(JsonLines().decode(text), columns))
            size += len(text)
        yield self._table(rows)

    def _table(self, rows: list[dict[str, Any]]) -> Any:
        arrays = [_array([row[field.name] for row in rows], field.type) for field in self.schema]
        return pa.Table.from_arrays(arrays, schema=self.schema)


def schema_of(kind: type) -> Any:
    """A column for each field of a struct."""
    return pa.schema(list(_arrow_type([inspect.type_info(kind)])))


def _own_cells(output: Output) -> Iterator[tuple[str, Any]]:
    yield "id", output["id"]
    yield from ((f"extra.{name}", value) for name, value in output.get("extra", {}).items())


def _sort_of(value: Any) -> str:
    if type(value) is int and abs(value) > 2**53:
        return "int64" if abs(value) < 2**63 else "str"
    return type(value).__name__


def _column_type(name: str, kinds: list[type]) -> Any:
    allowed = next(filter(None, (types_at(kind, name) for kind in kinds)), [])
    return _OF_EVERY_ROW.get(name) or _arrow_type(allowed)


def _arrow_type(allowed: list[inspect.Type]) -> Any:
    if any(isinstance(option, inspect.FloatType) for option in allowed):
        return pa.float64()
    match [option for option in allowed if not isinstance(option, inspect.NoneType)]:
        case [inspect.IntType()]:
            return pa.int64()
        case [inspect.BoolType()]:
            return pa.bool_()
        case [inspect.ListType(item_type=item) | inspect.TupleType(item_types=[item, *_])]:
            return pa.list_(_arrow_type(alternatives(item)))
        case [inspect.StructType(fields=fields)]:
            return pa.struct({f.encode_name: _arrow_type(alternatives(f.type)) for f in fields})
    return pa.string()


def _array(values: list[Any], kind: Any) -> Any:
    try:
        return pa.array(values, kind)
    except (pa.ArrowException, OverflowError):
        return pa.array([_fitted(value, kind) for value in values], kind)


def _fitted(value: Any, kind: Any) -> Any:
    """An infinity, which JSON has as text, becomes a number. What has no type becomes JSON."""
    if value is None:
        return None
    if pa.types.is_list(kind):
        return [_fitted(item, kind.value_type) for item in value]
    if pa.types.is_struct(kind):
        return {field.name: _fitted(value.get(field.name), field.type) for field in kind}
    if pa.types.is_floating(kind):
        return float(value)
    is_misfit = pa.types.is_string(kind) and not isinstance(value, str)
    return write_json(value).decode() if is_misfit else value
