"""From a record to its result: what a worker does with each row."""

import pickle
from typing import Any

import msgspec

from bestmove.batch import rows
from bestmove.batch.errors import RowFailedError
from bestmove.batch.expectations import Expected, is_met
from bestmove.batch.notation import read_position_or_moves
from bestmove.batch.records import Record, Result, Terms
from bestmove.batch.rows import Defaults, Output, Row
from bestmove.batch.summary import judge
from bestmove.errors import Error


def evaluate(record: Record, terms: Terms) -> Result:
    """A result for any record, however bad."""
    if record.problem is not None:
        return failed(record, terms, record.problem)
    try:
        row, expected = read_row(record, terms.defaults)
        output = rows.answer(row, terms.control())
        met = expected is not None and "error" not in output and is_met(expected, row, output)
        return _result(output, record, terms, expected, met)
    except Error as error:
        return failed(record, terms, error.to_dict())
    except Exception as fault:
        detail = f"The search failed: {fault!r:.500}."
        return failed(record, terms, RowFailedError(detail).to_dict())


def failed(record: Record, terms: Terms, problem: dict[str, Any]) -> Result:
    """The error row for a record. This runs no game's code, so it is safe in any process."""
    row_id = rows.read_id(record.content) if record.form in ("json", "cells") else None
    output = {"line": record.line, "id": row_id, "error": problem}
    return _result(output, record, terms, record.expected, met=False)


def _result(
    output: Output, record: Record, terms: Terms, expected: Expected | None, met: bool
) -> Result:
    if expected is not None:
        output |= {"expected": msgspec.to_builtins(expected), "met": met}
    if record.extra:
        output["extra"] = record.extra
    return Result(terms.layout.encode(output), judge(output))


def read_row(record: Record, defaults: Defaults) -> tuple[Row, Expected | None]:
    """A record's request, and the answer that it expects."""
    if record.form == "json":
        return rows.parse(record.content, record.line, defaults), record.expected
    if record.form == "cells":
        cells = msgspec.json.decode(record.content)
        return rows.convert(cells, record.line, defaults, from_text=True), record.expected
    if record.form == "request":
        return Row(record.line, None, *pickle.loads(record.content)), None
    return read_position_or_moves(record, defaults)
