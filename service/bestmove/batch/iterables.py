"""A batch job from a Python iterable to a generator."""

import os
import pickle
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any

from bestmove.batch import rows
from bestmove.batch.defaults import sort_defaults
from bestmove.batch.errors import JobError
from bestmove.batch.input.lines import read_line
from bestmove.batch.input.raw import RawRow, refused
from bestmove.batch.output.layouts import JsonLines
from bestmove.batch.rows import Defaults, Output
from bestmove.batch.workers.messages import Settings
from bestmove.batch.workers.pools import Resources
from bestmove.batch.workers.schedule import Schedule
from bestmove.errors import Error, InvalidRequestError


def evaluate_rows(
    given: Iterable[object],
    game: object,
    fields: Mapping[str, Any],
    review: bool,
    resources: Resources,
) -> Generator[Output, None, None]:
    """Checks the arguments at once. The work starts when the first row is asked for."""
    if isinstance(given, str | bytes | Mapping | os.PathLike):
        raise JobError("The rows must be an iterable of requests, such as a list or an open file.")
    if hasattr(type(given), "columns"):
        raise JobError("This is a data frame. Give it to bestmove.batch.evaluate_table instead.")
    defaults = sort_defaults(game, fields, from_text=False, review=review)
    return _outputs(iter(given), defaults, resources)


def _outputs(
    given: Iterator[object], defaults: Defaults, resources: Resources
) -> Generator[Output, None, None]:
    ids: deque[object] = deque()  # These stay here, so an id may be any object.

    def raw_rows() -> Iterator[RawRow]:
        for line, row in enumerate(given, 1):
            if not (isinstance(row, str | bytes) and not row.strip()):
                ids.append(row.get("id") if isinstance(row, Mapping) else None)
                yield _raw_row(line, row, defaults)

    settings = Settings(defaults, JsonLines(), resources.row_timeout)
    with closing(resources.open_pool(defaults)) as pool:
        for results in Schedule(raw_rows(), settings, pool):
            for result in results:
                output, own_id = JsonLines().decode(result.text), ids.popleft()
                yield output if own_id is None else output | {"id": own_id}


def _raw_row(line: int, given: object, defaults: Defaults) -> RawRow:
    try:
        if isinstance(given, Mapping):
            row = rows.convert(given, line, defaults)
            if isinstance(row.request, Error):
                raise row.request
            return RawRow(line, pickle.dumps((row.game, row.request)), "request")
        if not isinstance(given, str | bytes):
            kind = type(given).__name__
            raise InvalidRequestError(f"A row must be a mapping or text, not of type {kind}.")
        content = given.encode(errors="surrogatepass") if isinstance(given, str) else given
        text = content.decode("utf-8-sig", errors="replace").strip()
        if defaults.game is None or text.startswith("{"):
            return RawRow(line, content)
        return read_line(line, text, move_separators=())
    except Error as error:
        return refused(line, error)
