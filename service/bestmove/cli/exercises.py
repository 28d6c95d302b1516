"""`bestmove exercises`: writes a sheet of trees, and its key."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import msgspec

from bestmove.cli.fields import given, request_options
from bestmove.cli.output import check_output, write_output
from bestmove.cli.pictures import KINDS, ending, typeset
from bestmove.trees.classroom.exercises import ExercisesRequest, make_exercises, read_request
from bestmove.trees.classroom.sheets import sheet_and_key


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The sheet: a .pdf, .tex or .jsonl file.",
)
@request_options(ExercisesRequest)
@click.option("--title", default="Alpha-beta exercises", help="The heading of a printed sheet.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier sheet and its key.")
def command(output: Path, title: str, overwrite: bool, **options: Any) -> None:
    """Write a sheet of different trees, and its key.

    The key goes beside the sheet, with -key in its name. By default there are 40 binary trees of
    depth 4, with leaves from 1 to 20. No key depends on the rule for ties.
    """
    if ending(output) not in (".pdf", ".tex", ".jsonl"):
        raise click.UsageError("A sheet is PDF (.pdf), TikZ (.tex) or JSON Lines (.jsonl).")
    paths = output, output.with_stem(f"{output.stem}-key")
    for path in paths:
        check_output(path, overwrite, is_picture=False)
    request = read_request(given(options), from_text=True)
    assert request.seed is not None
    exercises = make_exercises(request)
    if kind := KINDS.get(ending(output)):
        files = [typeset(each, kind) for each in sheet_and_key(exercises, title, request.seed)]
    else:
        files = [
            _json_lines({"id": each.id, **each.request} for each in exercises),
            _json_lines({"id": each.id, **each.key, "link": each.link} for each in exercises),
        ]
    for path, contents in zip(paths, files, strict=True):
        write_output(path, contents)
    click.echo(f"Wrote {paths[0]} and {paths[1]}, from --seed {request.seed}.", err=True)


def _json_lines(rows: Iterable[dict[str, Any]]) -> bytes:
    return msgspec.json.Encoder().encode_lines(list(rows))
