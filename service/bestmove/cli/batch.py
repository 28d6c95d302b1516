"""`bestmove batch`."""

from typing import Any

import click

from bestmove.batch.defaults import SUBJECTS
from bestmove.cli.fields import request_options
from bestmove.cli.jobs import job_options, run_job
from bestmove.games.requests import SearchRequest
from bestmove.trees.requests import TreeRequest


@click.command()
@job_options
@click.option("--review", is_flag=True, help="Review each row's game, move by move.")
@click.option("--algorithm", metavar="NAME", help="How to search positions, trees or both.")
@click.option("--include", metavar="PART,...", multiple=True, help="More parts for the answers.")
@request_options(SearchRequest, skip={*SUBJECTS, "algorithm", "include"})
@request_options(TreeRequest, skip={*SUBJECTS, *SearchRequest.__struct_fields__})
def command(**options: Any) -> None:
    """Evaluate a file of positions, games or trees.

    FILE is JSON Lines, a JSON array, CSV, TSV, Parquet, game records such as PGN, EPD, OBF, or one
    position or move string a line. Text may be gzipped, and - is standard input. Request fields
    given as flags are defaults for the rows that lack them. The exit status is 1 if a row failed or
    missed its expected answer.
    """
    run_job(**options)
