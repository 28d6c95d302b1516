"""`bestmove mark`: marks a class's answers."""

import contextlib
import sys
from pathlib import Path
from typing import Any

import click
import msgspec

from bestmove.batch.classes import NO_CONVENTIONS, ClassFile, MarkedRow, read_exercises
from bestmove.batch.input.columns import unique_labels
from bestmove.batch.input.source import Source
from bestmove.batch.output.layouts import csv_row
from bestmove.cli.fields import given, request_options
from bestmove.cli.output import OUTPUT_PATH, check_output, write_output
from bestmove.cli.pictures import ending
from bestmove.errors import Error
from bestmove.trees.pictures.scene import printable
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import convert_request

_ADDED = "correct", "mistake", "error"


@click.command()
@click.argument("file")
@click.option("--exercises", metavar="FILE", help="The sheet, as JSON Lines.")
@request_options(TreeRequest, skip=NO_CONVENTIONS)
@click.option("--json", "as_json", is_flag=True, help="Write JSON Lines.")
@click.option("-o", "--output", type=OUTPUT_PATH, help="Write to this .csv, .jsonl or .txt file.")
@click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
def command(
    file: str,
    exercises: str | None,
    as_json: bool,
    output: Path | None,
    overwrite: bool,
    **options: Any,
) -> None:
    """Mark a class's answers, and give each first mistake.

    FILE (- is standard input) is CSV, with a row for each attempt. The columns value, best_move,
    pruned, comparisons and values are answers. The tree comes from the column tree, from --tree,
    or by the column exercise from --exercises. The exit status is 1 if a row could not be marked.
    """
    if ending(output) not in (".csv", ".jsonl", ".txt", ""):
        raise click.UsageError("The marks are CSV (.csv), JSON Lines (.jsonl) or text (.txt).")
    defaults = given(options)
    convert_request(defaults, from_text=True)  # A bad flag is refused once, and not in each row.
    with contextlib.ExitStack() as stack:
        names = [file, exercises] if exercises else [file]
        sources = [stack.enter_context(contextlib.closing(Source(name))) for name in names]
        for source in sources:
            check_output(output, overwrite, source, is_picture=False)
        answers = ClassFile(sources[0], defaults, read_exercises(sources[1]) if exercises else {})
        rows = list(answers.marked_rows())
    columns = answers.columns
    if as_json or ending(output) == ".jsonl":
        write_output(output, msgspec.json.Encoder().encode_lines(list(map(_as_json, rows))))
    elif ending(output) == ".csv":
        # The new columns keep their titles, even beside those of an earlier marking.
        kept = unique_labels([*_ADDED, *columns.labels])[len(_ADDED) :]
        lines = [[*kept, *_ADDED], *map(_as_cells, rows)]
        write_output(output, b"\xef\xbb\xbf" + b"".join(map(csv_row, lines)))  # Excel needs a BOM.
    else:
        unsaid = {index for name, index in columns.fields if name != "exercise"}
        said = [label for index, label in enumerate(columns.labels) if index not in unsaid]
        write_output(output, "".join(_as_text(row, said) for row in rows).encode())
    failed = sum(isinstance(row.result, Error) for row in rows)
    right = sum(not isinstance(row.result, Error) and row.result.correct for row in rows)
    marked = ", ".join(printable(columns.labels[index]) for _, index in columns.answers)
    unmarked = f", and {failed} could not be marked" if failed else ""
    click.echo(
        f"{right} of {len(rows)} correct{unmarked}. The answers were in: {marked}.", err=True
    )
    sys.exit(1 if failed else 0)


def _as_json(row: MarkedRow) -> dict[str, Any]:
    result = row.result.to_dict()
    fields = {"error": result} if isinstance(row.result, Error) else result
    return {"line": row.line, **fields, "extra": row.cells}


def _as_cells(row: MarkedRow) -> list[Any]:
    if isinstance(row.result, Error):
        return [*row.cells.values(), None, None, row.result.detail]
    mistake = row.result.mistake
    return [*row.cells.values(), row.result.correct, mistake and mistake.reason, None]


def _as_text(row: MarkedRow, said: list[str]) -> str:
    if isinstance(row.result, Error):
        verdict = f"not marked (line {row.line}). {row.result.detail}"
    else:
        verdict = f"wrong. {row.result.mistake.reason}" if row.result.mistake else "correct"
    who = ", ".join(filter(None, (row.cells[label].strip() for label in said)))
    return printable(f"{who or f'Line {row.line}'}: {verdict}", longest=None) + "\n"
