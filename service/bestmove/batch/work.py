"""From a record to its result: what a worker does with each row."""

import pickle
import re
from typing import Any

import msgspec

from bestmove.batch import rows
from bestmove.batch.errors import RowFailedError
from bestmove.batch.expectations import Expected, is_met
from bestmove.batch.records import Record, Result, Terms
from bestmove.batch.rows import Defaults, Output, Row
from bestmove.batch.summary import judge
from bestmove.errors import Error, InvalidPositionError
from bestmove.games.requests import SearchRequest
from bestmove.games.run import run_position

_LAST_NUMBER = re.compile(r"(.*[^\s,;])[\s,;]+(\S+)")


def evaluate(record: Record, terms: Terms) -> Result:
    """A result for any record, however bad."""
    if record.problem is not None:
        return failed(record, terms, record.problem)
    try:
        row, expected = _read(record, terms.defaults)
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


def _read(record: Record, defaults: Defaults) -> tuple[Row, Expected | None]:
    if record.form == "json":
        return rows.parse(record.content, record.line, defaults), record.expected
    if record.form == "cells":
        cells = msgspec.json.decode(record.content)
        return rows.convert(cells, record.line, defaults, from_text=True), record.expected
    if record.form == "request":
        return Row(record.line, None, *pickle.loads(record.content)), None
    return _read_line(record, defaults)


def _read_line(record: Record, defaults: Defaults) -> tuple[Row, Expected | None]:
    """Asks the game whether a line is a position or moves. A position may end in a number."""
    text, expected = record.content.decode(), None
    row = _as_position(text, record.line, defaults)
    scored = record.form == "scored_line" and _LAST_NUMBER.fullmatch(text)
    if scored and isinstance(row.request, InvalidPositionError):
        text, expected = scored[1], record.expected
        row = _as_position(text, record.line, defaults)
    if isinstance(row.request, InvalidPositionError):
        as_moves = rows.convert({"moves": text}, record.line, defaults)
        if _could_be_moves(text) or _fault_in(as_moves) is None:
            return as_moves, expected
    return row, expected


def _as_position(text: str, line: int, defaults: Defaults) -> Row:
    row = rows.convert({"position": text}, line, defaults)
    return msgspec.structs.replace(row, request=_fault_in(row) or row.request)


def _fault_in(row: Row) -> Error | None:
    if row.game is None or not isinstance(row.request, SearchRequest):
        return row.request if isinstance(row.request, Error) else None
    try:
        run_position(row.game, row.request)
    except Error as error:
        return error
    return None


def _could_be_moves(text: str) -> bool:
    """Decides only which error to report about a line that is neither a position nor moves."""
    return re.search(r"\d", text) is not None and re.search("[/:]", text) is None
