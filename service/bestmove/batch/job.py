"""A batch job from a file to a file."""

from collections.abc import Iterator
from contextlib import ExitStack, closing

import msgspec

from bestmove.batch import resume
from bestmove.batch.defaults import sort_defaults
from bestmove.batch.errors import JobError
from bestmove.batch.input import formats
from bestmove.batch.input.pacing import without_blocking
from bestmove.batch.input.source import STANDARD_INPUT, Source
from bestmove.batch.input.typed import needing_parquet
from bestmove.batch.output.layouts import Parquet
from bestmove.batch.output.reviews import Records, Report
from bestmove.batch.output.store import State, Store
from bestmove.batch.output.summary import Summary, printable
from bestmove.batch.plan import Plan
from bestmove.batch.workers.messages import Settings
from bestmove.batch.workers.schedule import Schedule

_EVERY_MOVE = {"multipv": "all", "include": "moves"}


class Job:
    """Making a job checks all that can be checked without searching, and locks its output."""

    def __init__(self, plan: Plan, cleanup: ExitStack) -> None:
        self._plan = plan
        self._source = Source(plan.input)
        if self._source.is_file:  # A pipe may have a thread waiting in it, and closes at exit.
            cleanup.enter_context(closing(self._source))
        self._input = formats.read(self._source, plan.input_format, plan.game, plan.choices)
        columns, review = self._input.columns, plan.choices.review
        self.warnings = list(map(printable, columns.warnings())) if columns else []
        self.summary = Summary(columns.settings() if columns else [])
        fields = _EVERY_MOVE | dict(plan.fields) if plan.each_move and not review else plan.fields
        defaults = sort_defaults(self._input.game, fields, from_text=True, review=review)
        layout = plan.layout(defaults, self._input.extra_columns)
        self._settings = Settings(defaults, layout, plan.resources.row_timeout, plan.each_move)
        self._pool = cleanup.enter_context(closing(plan.resources.open_pool(defaults)))
        self._store = cleanup.enter_context(closing(self._open_store()))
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
        self._store.finish()

    def count_rows(self) -> int | None:
        """Reads the input a second time, where that is possible. Safe on another thread."""
        if self._plan.input == STANDARD_INPUT or not self._source.is_file:
            return None
        try:
            with closing(Source(self._plan.input)) as source:
                again = formats.read(
                    source, self._input.format, self._input.game, self._plan.choices
                )
                return sum(1 for _ in again.raw_rows)
        except JobError:
            return None

    def _open_store(self) -> Store:
        if not isinstance(self._settings.layout, Parquet):
            return Store(self._plan.output)
        with needing_parquet():
            from bestmove.batch.output.parquet import OwnColumns, ParquetStore
        parquet, columns = self._input.parquet, self._input.columns
        if not (parquet and columns):
            return ParquetStore(self._plan.output, None)
        self._input.raw_rows = parquet.raw_rows(columns, with_extra=False)
        places = {name: index for name, index in columns.fields if name == "id"}
        places |= {f"extra.{label}": index for label, index in columns.passed.items()}
        return ParquetStore(self._plan.output, OwnColumns(parquet, places))

    def _prepare_output(self) -> None:
        plan, store = self._plan, self._store
        if self._source.is_file and store.would_write(self._source.status):
            raise JobError("The output is the input. Choose another file.")
        if plan.resume and not self.can_resume:
            raise JobError("--resume needs files, not pipes, for both the input and the output.")
        if not store.is_file:
            store.write(self._settings.layout.header())
        elif store.is_empty or plan.overwrite:
            store.begin(self._state())
        elif plan.resume:
            self._resume(self._state())
        else:
            raise JobError(f"{store.name} exists. --resume continues it; --overwrite replaces it.")

    def _state(self) -> State:
        defaults, layout = self._settings.defaults, self._settings.layout
        assert not isinstance(layout, Report)
        return State(
            input_sha256=self._source.digest(),
            input_format=self._input.format,
            game=defaults.game,
            defaults=defaults.fields(),
            table_mb=self._settings.table_mb,
            output=layout,
            review=defaults.review,
            each_move=self._plan.each_move,
            columns=dict(self._plan.choices.columns),
            extra=list(self._plan.choices.extra),
        )

    def _resume(self, now: State) -> None:
        then = resume.read_same_job(self._store, now)
        self._settings = msgspec.structs.replace(self._settings, layout=then.output)
        rows, is_other_release = self._input.raw_rows, then.bestmove != now.bestmove
        if is_other_release and isinstance(then.output, Records):
            rows = resume.with_games_checked(rows, self._store, then, self._settings.defaults)
        self._input.raw_rows = resume.skip_answered(rows, self._store, then, self.summary)
        if is_other_release and self.summary.rows:
            self.warnings.append(
                f"The rows up to line {self.summary.last_line:,} are kept from a job that bestmove "
                f"{then.bestmove} began. Those of {now.bestmove} may differ, as CHANGELOG.md says. "
                "For rows of one release, start again with --overwrite."
            )
