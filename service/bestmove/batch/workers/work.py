"""From a raw row to its result: what a worker does with each row."""

from typing import Any

import msgspec

from bestmove.batch import rows
from bestmove.batch.errors import RowFailedError
from bestmove.batch.expectations import Expected, is_met
from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.requests import read_row
from bestmove.batch.output.columns import by_move
from bestmove.batch.output.summary import judge
from bestmove.batch.rows import Output, Row
from bestmove.batch.workers.messages import Result, Settings
from bestmove.errors import Error


def evaluate(raw: RawRow, settings: Settings) -> Result:
    """A result for any raw row, however bad."""
    if raw.problem is not None:
        return failed(raw, settings, raw.problem)
    try:
        row, expected = read_row(raw, settings.defaults)
        output = rows.answer(row, settings.control())
        met = (
            expected is not None
            and "value" in output
            and is_met(expected, row, output, settings.control())
        )
        return _result(output, raw, row, settings, expected, met)
    except Error as error:
        return failed(raw, settings, error.to_dict())
    except Exception as fault:
        detail = f"The search failed: {fault!r:.500}."
        return failed(raw, settings, RowFailedError(detail).to_dict())


def failed(raw: RawRow, settings: Settings, problem: dict[str, Any]) -> Result:
    """The error row for a raw row. This runs no game's code, so it is safe in any process."""
    row_id = rows.read_id(raw.content) if raw.form in ("json", "cells", "puzzle") else None
    output = {"line": raw.line, "id": row_id, "error": problem}
    return _result(output, raw, None, settings, raw.expected, met=False)


def _result(
    output: Output,
    raw: RawRow,
    row: Row | None,
    settings: Settings,
    expected: Expected | None,
    met: bool,
) -> Result:
    if expected is not None and not settings.defaults.review:
        output |= {"expected": msgspec.to_builtins(expected), "met": met}
    if raw.extra:
        output["extra"] = msgspec.json.decode(raw.extra)
    parts = by_move(output) if settings.each_move else [output]
    return Result(b"".join(settings.layout.encode(part, row) for part in parts), judge(output))
