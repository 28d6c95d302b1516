"""What `bestmove batch` and `bestmove review` share: a job's flags, and running it."""

import contextlib
import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import click

from bestmove.batch import DEFAULT_ROW_TIMEOUT
from bestmove.batch.errors import JobError
from bestmove.batch.input.choices import Choices
from bestmove.batch.input.formats import FORMATS
from bestmove.batch.job import Job
from bestmove.batch.plan import OUTPUT_FORMATS, Plan
from bestmove.batch.workers.pools import Resources
from bestmove.cli.fields import F, given
from bestmove.cli.games import GAME, HELP

INTERRUPTED = 130

_OPTIONS = [
    click.argument("file"),
    click.option("-o", "--output", default="-", metavar="OUT", help="[default: standard output]"),
    click.option("--game", type=GAME, help=f"The game of the rows that name none. {HELP}"),
    click.option(
        "--format",
        "input_format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="The input's format; csv includes TSV. [default: told from the file]",
    ),
    click.option(
        "--output-format",
        type=click.Choice(OUTPUT_FORMATS, case_sensitive=False),
        help="[default: by OUT's ending (.csv, .parquet, .pgn, .pdn), else jsonl]",
    ),
    click.option(
        "--column",
        metavar="FIELD=NAME",
        multiple=True,
        help="Take a request field from the column or key of this name.",
    ),
    click.option(
        "--extra",
        metavar="NAME",
        multiple=True,
        help="Pass this column or key through, even if it has a field's name.",
    ),
    click.option("--each-move", is_flag=True, help="Write a row for each listed or reviewed move."),
    click.option("--resume", is_flag=True, help="Keep the rows that OUT has, and add the rest."),
    click.option("--overwrite", is_flag=True, help="Replace OUT if it exists."),
    click.option(
        "--workers", type=int, metavar="N", help="Processes. [default: one for each core]"
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
    click.option(
        "--row-timeout",
        type=float,
        metavar="SECONDS",
        default=DEFAULT_ROW_TIMEOUT,
        show_default=True,
        help="End any row's search after this long, as if out of time.",
    ),
]


def job_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def run_job(
    *,
    file: str,
    output: str,
    game: str | None,
    input_format: str | None,
    output_format: str | None,
    column: tuple[str, ...],
    extra: tuple[str, ...],
    each_move: bool,
    review: bool,
    resume: bool,
    overwrite: bool,
    workers: int | None,
    scheduler: str | None,
    row_timeout: float,
    **fields: Any,
) -> NoReturn:
    if resume and overwrite:
        raise click.UsageError("Give --resume or --overwrite, not both.")
    plan = Plan(
        input=file,
        output=output,
        input_format=input_format,
        output_format=output_format,
        game=game,
        fields=given(fields),
        choices=Choices(review, _columns(column), list(dict.fromkeys(extra))),
        each_move=each_move,
        resume=resume,
        overwrite=overwrite,
        resources=Resources(workers, scheduler, row_timeout),
    )
    try:
        with contextlib.ExitStack() as cleanup:
            previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
            cleanup.callback(signal.signal, signal.SIGTERM, previous)
            if scheduler is not None:  # Dask logs tracebacks for faults that the job reports.
                logging.disable()
                cleanup.callback(logging.disable, logging.NOTSET)
            job = Job(plan, cleanup)
            _run(job, rows_on_screen=output == "-" and sys.stdout.isatty())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    sys.exit(0 if job.summary.is_clean else 1)


def _columns(pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        field, _, name = pair.partition("=")
        field = field.strip().lower().replace("-", "_")
        if not name.strip() or field in columns:
            raise click.UsageError("Write --column once for each field, as in position=board.")
        columns[field] = name.strip()
    return columns


def _run(job: Job, rows_on_screen: bool) -> None:
    for warning in job.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if job.summary.rows:
        click.echo(f"Resuming after line {job.summary.last_line:,}.", err=True)
    has_bar = sys.stderr.isatty() and not rows_on_screen
    try:
        with _progress_bar(job) if has_bar else contextlib.nullcontext(lambda: None) as show:
            for _ in job.run():
                show()
    except (KeyboardInterrupt, JobError):
        advice = " Add --resume to the same command to go on." if job.can_resume else ""
        place = f"after line {job.summary.last_line:,}" if job.summary.rows else "before any row"
        click.echo(f"Stopped {place}.{advice}", err=True)
        raise
    click.echo("\n".join(job.summary.lines()), err=True)


@contextlib.contextmanager
def _progress_bar(job: Job) -> Iterator[Callable[[], None]]:
    """The rows are counted while the job runs; the time estimate appears once they are."""
    from rich import console, progress

    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("rows in"),
        progress.TimeElapsedColumn(),
        progress.TextColumn("with"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("to go"),
        console=console.Console(stderr=True),
        refresh_per_second=4,
        speed_estimate_period=300,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=None, completed=job.summary.rows)
        threading.Thread(
            target=lambda: bar.update(task, total=job.count_rows()), daemon=True
        ).start()
        yield lambda: bar.update(task, completed=job.summary.rows)
