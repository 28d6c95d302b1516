"""`bestmove review`."""

from typing import Any

import click

from bestmove.batch.defaults import SUBJECTS
from bestmove.cli.fields import request_options
from bestmove.cli.jobs import job_options, run_job
from bestmove.games.requests import ReviewRequest


@click.command("review")
@job_options
@request_options(ReviewRequest, skip=SUBJECTS)
@click.option("--json", "as_json", is_flag=True, help="Print each review as HTTP gives it.")
def command(as_json: bool, output_format: str | None, **options: Any) -> None:
    """Review each game in FILE: what every move gave away, and each side's accuracy.

    FILE has game records (PGN, PDN, GGF or .psq), or is any other input of `batch`. With no -o, the
    review is printed as a table. -o OUT.pgn writes the games back with annotations. The limits are
    for each move.
    """
    if as_json:
        output_format = "jsonl"
    elif options["output"] == "-" and not options["each_move"]:
        output_format = output_format or "report"
    run_job(review=True, output_format=output_format, **options)
