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
from bestmove.batch.pools import Resources
from bestmove.batch.readers.lines import read_line
from bestmove.batch.records import Record, Terms, refused
from bestmove.batch.rows import Defaults, Output
from bestmove.batch.schedule import Schedule
from bestmove.batch.writers import JsonLines
from bestmove.errors import Error, InvalidRequestError


def evaluate_rows(
    given: Iterable[object], game: str | None, fields: Mapping[str, Any], resources: Resources
) -> Generator[Output, None, None]:
    """Checks the arguments at once. The work starts when the first row is asked for."""
    if isinstance(given, str | bytes | Mapping | os.PathLike):
        raise JobError("The rows must be an iterable of requests, such as a list or an open file.")
    defaults = sort_defaults(game, fields, from_text=False)
    return _outputs(iter(given), defaults, resources)


def _outputs(
    given: Iterator[object], defaults: Defaults, resources: Resources
) -> Generator[Output, None, None]:
    ids: deque[object] = deque()  # These stay here, so an id may be any object.

    def records() -> Iterator[Record]:
        for line, row in enumerate(given, 1):
            if not (isinstance(row, str | bytes) and not row.strip()):
                ids.append(row.get("id") if isinstance(row, Mapping) else None)
                yield _record(line, row, defaults)

    terms = Terms(defaults, JsonLines(), resources.row_timeout)
    with closing(resources.open_pool(defaults)) as pool:
        for results in Schedule(records(), terms, pool):
            for result in results:
                output, own_id = terms.layout.decode(result.text), ids.popleft()
                yield output if own_id is None else output | {"id": own_id}


def _record(line: int, given: object, defaults: Defaults) -> Record:
    try:
        if isinstance(given, Mapping):
            row = rows.convert(given, line, defaults)
            if isinstance(row.request, Error):
                raise row.request
            return Record(line, pickle.dumps((row.game, row.request)), "request")
        if not isinstance(given, str | bytes):
            kind = type(given).__name__
            raise InvalidRequestError(f"A row must be a mapping or text, not of type {kind}.")
        content = given.encode(errors="surrogatepass") if isinstance(given, str) else given
        text = content.decode("utf-8-sig", errors="replace").strip()
        if defaults.game is None or text.startswith("{"):
            return Record(line, content)
        return read_line(line, text, move_separators=())
    except Error as error:
        return refused(line, error)
