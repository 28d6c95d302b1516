"""A batch job from a file to a file."""

import itertools
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from bestmove.batch.defaults import sort_defaults
from bestmove.batch.errors import JobError
from bestmove.batch.input import formats
from bestmove.batch.input.pacing import without_blocking
from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.source import STANDARD_INPUT, Source
from bestmove.batch.output.layouts import Csv, JsonLines, Layout
from bestmove.batch.output.store import State, Store
from bestmove.batch.output.summary import Summary
from bestmove.batch.workers.messages import Settings
from bestmove.batch.workers.pools import Resources
from bestmove.batch.workers.schedule import Schedule

OUTPUT_FORMATS = ("jsonl", "csv")
_MISLEADING_SUFFIXES = (".gz", ".zip", ".tsv", ".xls", ".xlsx", ".parquet")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the user asked for. A format that is None is told from the file."""

    input: str
    output: str
    input_format: str | None
    output_format: str | None
    game: str | None
    fields: Mapping[str, Any]
    resume: bool
    overwrite: bool
    resources: Resources


class Job:
    """Making a job checks all that can be checked without searching, and locks its output."""

    def __init__(self, plan: Plan, cleanup: ExitStack) -> None:
        self._plan = plan
        self.summary = Summary()
        self._source = Source(plan.input)
        if self._source.is_file:  # A pipe may have a thread waiting in it, and closes at exit.
            cleanup.enter_context(closing(self._source))
        self._input = formats.read(self._source, plan.input_format, plan.game)
        self.warnings = self._input.warnings
        defaults = sort_defaults(self._input.game, plan.fields, from_text=True)
        layout = _layout(plan, self._input.extra_columns)
        self._settings = Settings(defaults, layout, plan.resources.row_timeout)
        self._pool = cleanup.enter_context(closing(plan.resources.open_pool(defaults)))
        self._store = cleanup.enter_context(closing(Store(plan.output)))
        self._prepare_output()

    @property
    def can_resume(self) -> bool:
        return self._source.is_file and self._store.is_file

    def run(self) -> Iterator[None]:
        """Evaluates the rows that are left, and yields several times a second meanwhile."""
        raw_rows = self._input.raw_rows
        paced = raw_rows if self._source.is_file else without_blocking(raw_rows)
        for results in Schedule(paced, self._settings, self._pool):
            self._store.write(b"".join(result.text for result in results))
            for result in results:
                self.summary.add(result.verdict)
            yield
        self._store.sync()

    def count_rows(self) -> int | None:
        """Reads the input a second time, where that is possible. Safe on another thread."""
        if self._plan.input == STANDARD_INPUT or not self._source.is_file:
            return None
        try:
            with closing(Source(self._plan.input)) as source:
                again = formats.read(source, self._input.format, self._input.game)
                return sum(1 for _ in again.raw_rows)
        except JobError:
            return None

    def _prepare_output(self) -> None:
        plan, store = self._plan, self._store
        if self._source.is_file and os.path.samestat(self._source.status, store.status):
            raise JobError("The output is the input. Choose another file.")
        if plan.resume and not self.can_resume:
            raise JobError("--resume needs files, not pipes, for both the input and the output.")
        if store.is_empty or plan.overwrite:
            store.begin(self._state())
        elif plan.resume:
            self._resume(store.read_state(), self._state())
        else:
            raise JobError(f"{store.name} exists. --resume continues it; --overwrite replaces it.")

    def _state(self) -> State:
        defaults = self._settings.defaults
        return State(
            input_sha256=self._source.digest() if self._store.is_file else None,
            input_format=self._input.format,
            game=defaults.game,
            defaults=defaults.fields(),
            table_mb=self._settings.table_mb,
            output=self._settings.layout,
        )

    def _resume(self, then: State, now: State) -> None:
        if changes := list(_changes(then, now)):
            raise self._store.refusal("; ".join(changes))
        if then.bestmove != now.bestmove:
            self.warnings.append(
                f"The job began under bestmove {then.bestmove}, whose estimates and engine counts "
                "may differ from this version's."
            )
        self._settings = msgspec.structs.replace(self._settings, layout=then.output)
        unanswered = self._input.raw_rows
        ahead = next(unanswered, None)
        for verdict in self._store.recover(then.output):
            if ahead is not None and ahead.line == verdict.line:
                ahead = next(unanswered, None)
            elif not self._was_read_then(verdict.line, ahead, then):
                raise self._store.refusal(
                    f"its row for line {verdict.line} is out of place, so it has been edited"
                )
            self.summary.add(verdict)
        self._input.raw_rows = itertools.chain([ahead] if ahead else [], unanswered)

    def _was_read_then(self, line: int, ahead: RawRow | None, then: State) -> bool:
        """Version 1 has rows for the lines that start with %, which are now comments."""
        is_in_order = self.summary.last_line < line and (ahead is None or line < ahead.line)
        return then.version == 1 and then.input_format in ("obf", "epd", "lines") and is_in_order


def _changes(then: State, now: State) -> Iterator[str]:
    if then.input_sha256 != now.input_sha256:
        yield "the input has changed" if then.input_sha256 else "its input was a pipe"
    before, after = _flags(then), _flags(now)
    for name in before | after:
        was, is_now = before.get(name), after.get(name)
        if was != is_now:
            yield f"the setting {name} has changed from {_show(was)} to {_show(is_now)}"


def _flags(state: State) -> dict[str, Any]:
    return {
        "--format": state.input_format,
        "--output-format": state.output.__struct_config__.tag,
        "--game": state.game,
        "BESTMOVE_TABLE_MB": state.table_mb,
        **{f"--{name.replace('_', '-')}": value for name, value in state.defaults.items()},
    }


def _show(value: object) -> str:
    return "none" if value is None else msgspec.json.encode(value).decode()


def _layout(plan: Plan, extra_columns: list[str]) -> Layout:
    suffix = Path(plan.output).suffix.lower()
    if plan.output_format is None and suffix in _MISLEADING_SUFFIXES:
        raise JobError(f"The output is JSON Lines (.jsonl) or CSV (.csv), not {suffix}.")
    is_csv = plan.output_format == "csv" or (plan.output_format is None and suffix == ".csv")
    return Csv.with_extra(extra_columns) if is_csv else JsonLines()
