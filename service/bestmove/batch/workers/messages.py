"""What travels between a job and its workers. None of it is stored."""

import msgspec

from bestmove.batch.input.raw import RawRow
from bestmove.batch.output.layouts import Layout
from bestmove.batch.output.summary import Verdict
from bestmove.batch.rows import Defaults
from bestmove.control import UNLIMITED, Control


class Settings(msgspec.Struct, frozen=True):
    """How a job treats every row."""

    defaults: Defaults
    layout: Layout
    row_timeout: float
    """The seconds after which a row's search ends as if out of time."""
    each_move: bool = False
    table_mb: float = msgspec.field(default_factory=lambda: UNLIMITED.table_bytes / 2**20)
    """The job's own size, since a table's size changes estimates and counts."""

    def control(self) -> Control:
        return Control(longest_ms=self.row_timeout * 1000, table_mb=self.table_mb)


class Chunk(msgspec.Struct):
    """Consecutive rows for one worker."""

    settings: Settings
    raw_rows: list[RawRow]


class Result(msgspec.Struct, array_like=True, gc=False):
    """An output row, ready to write."""

    text: bytes
    verdict: Verdict


class Done(msgspec.Struct):
    """The results for a chunk's first rows: all, unless time ran out or the worker was lost."""

    results: list[Result]
    seconds: float
