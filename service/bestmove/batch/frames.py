"""A batch job from a data frame to a data frame."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any

import narwhals as nw
import pyarrow as pa

from bestmove.batch.defaults import sort_defaults
from bestmove.batch.errors import JobError
from bestmove.batch.input.arrow import to_values
from bestmove.batch.input.choices import Choices
from bestmove.batch.input.columns import Columns
from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.typed import ROWS_AT_ONCE, typed_row
from bestmove.batch.output.arrow import Answers
from bestmove.batch.output.layouts import Parquet
from bestmove.batch.workers.messages import Settings
from bestmove.batch.workers.pools import Resources
from bestmove.batch.workers.schedule import Schedule

_ONLY_IF_USED = ("best_move_name", "bound", "seed", "moves", "expected", "met", "more")


def evaluate_frame(
    given: Any, game: Any, fields: Mapping[str, Any], choices: Choices, resources: Resources
) -> Any:
    frame = _as_frame(given)
    columns = Columns([str(title) for title in frame.columns], choices)
    game = columns.check("The table", game)
    for title in columns.settings():
        advice = f"Say so with columns=, or leave it out of the search with extra=[{title!r}]."
        warnings.warn(f'The column "{title}" changes the search. {advice}', stacklevel=3)
    for warning in columns.warnings():
        warnings.warn(warning, stacklevel=3)
    defaults = sort_defaults(game, fields, from_text=False, review=choices.review)
    layout = Parquet.of(defaults, each_move=False)
    with closing(resources.open_pool(defaults)) as pool:
        settings = Settings(defaults, layout, resources.row_timeout)
        schedule = Schedule(_raw_rows(frame, columns), settings, pool)
        texts = [result.text for results in schedule for result in results]
    answers = pa.concat_tables(Answers(lambda: texts, layout.columns, choices.review).tables())
    return _joined(frame, answers).to_native()


def _as_frame(given: Any) -> nw.DataFrame[Any]:
    if nw.dependencies.is_pandas_like_dataframe(given) or isinstance(given, pa.Table):
        names = given.column_names if isinstance(given, pa.Table) else given.columns
        for name, count in Counter(names).items():
            if count > 1:
                raise JobError(f'The table has {count} columns named "{name}". Rename or drop one.')
    frame = nw.from_native(given, eager_only=True, pass_through=True)
    if not isinstance(frame, nw.DataFrame):
        raise JobError(
            f"The table must be a pandas, Polars or Arrow one, not {type(given).__name__}. "
            "Collect a lazy frame first, and give any other rows to evaluate()."
        )
    return frame


def _raw_rows(frame: nw.DataFrame[Any], columns: Columns) -> Iterator[RawRow]:
    for start in range(0, len(frame), ROWS_AT_ONCE):
        part = frame[start : start + ROWS_AT_ONCE]
        lists = [_values(part.get_column(part.columns[index])) for index in columns.read]
        for line, row in enumerate(zip(*lists, strict=True), start + 1):
            yield typed_row(columns, line, dict(zip(columns.read, row, strict=True)))


def _values(series: nw.Series[Any]) -> list[Any]:
    """Each library has its own marks for a missing value, and pandas has three."""
    if series.implementation.is_pyarrow():
        return to_values(series.to_native())
    pairs = zip(series.to_list(), series.is_null().to_list(), strict=True)
    return [None if is_missing else value for value, is_missing in pairs]


def _joined(frame: nw.DataFrame[Any], answers: Any) -> nw.DataFrame[Any]:
    unused = [
        name
        for name in answers.column_names
        if name in _ONLY_IF_USED and answers[name].null_count == len(answers)
    ]
    answers = answers.drop_columns(["line", "id", *unused])
    added = _like(frame, answers)
    return frame.with_columns(added[name].alias(_free(name, frame)) for name in added.columns)


def _like(frame: nw.DataFrame[Any], table: Any) -> nw.DataFrame[Any]:
    """By default, pandas makes floats of whole numbers among which one is missing."""
    if not frame.implementation.is_pandas():
        return nw.from_arrow(table, backend=frame.implementation)
    pandas = nw.get_native_namespace(frame)
    nullable = {pa.int64(): pandas.Int64Dtype(), pa.bool_(): pandas.BooleanDtype()}
    return _as_frame(table.to_pandas(types_mapper=nullable.get, integer_object_nulls=True))


def _free(name: str, frame: nw.DataFrame[Any]) -> str:
    return _free(f"answer.{name}", frame) if name in frame.columns else name
