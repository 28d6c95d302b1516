"""What travels between a job and its workers. None of it is stored."""

from typing import Any, Literal

import msgspec

from bestmove.batch.expectations import Expected
from bestmove.batch.rows import Defaults
from bestmove.batch.summary import Verdict
from bestmove.batch.writers import Layout
from bestmove.control import UNLIMITED, Control
from bestmove.errors import Error


class Record(msgspec.Struct, array_like=True, gc=False):
    """A row as a reader found it. Turning it into a request is left to the workers."""

    line: int
    content: bytes
    form: Literal["json", "cells", "line", "scored_line", "request"] = "json"
    """`content` is a JSON row; a JSON object of texts; a position or moves; the same, ending in a
    number; or a game and a request that this job has pickled."""
    expected: Expected | None = None
    extra: dict[str, str] | None = None
    problem: dict[str, Any] | None = None
    """Why the reader refused the row, if it did."""


def refused(line: int, error: Error) -> Record:
    """The record for input of which nothing can be used."""
    return Record(line, b"{}", problem=error.to_dict())


class Terms(msgspec.Struct, frozen=True):
    """How a job treats every row."""

    defaults: Defaults
    layout: Layout
    row_timeout: float
    """The seconds after which a row's search ends as if out of time."""
    table_mb: float = msgspec.field(default_factory=lambda: UNLIMITED.table_bytes / 2**20)
    """The job's own size, since a table's size changes estimates and counts."""

    def control(self) -> Control:
        return Control(longest_ms=self.row_timeout * 1000, table_mb=self.table_mb)


class Chunk(msgspec.Struct):
    """Consecutive rows for one worker."""

    terms: Terms
    records: list[Record]


class Result(msgspec.Struct, array_like=True, gc=False):
    """An output row, ready to write."""

    text: bytes
    verdict: Verdict


class Done(msgspec.Struct):
    """The results for a chunk's first rows: at least one, and all unless time ran out."""

    results: list[Result]
    seconds: float
