"""`bestmove tree`: searches a tree, and draws it."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import click
import msgspec

from bestmove.cli.fields import given, request_options
from bestmove.cli.output import OUTPUT_PATH, check_output, overwrite_option, write_output
from bestmove.cli.pictures import ENDINGS, KINDS, blank_option, draw, ending
from bestmove.cli.table import write_table
from bestmove.errors import Error
from bestmove.reading.text import decode_text
from bestmove.trees.answers import show_value
from bestmove.trees.drawing import caption, name_move
from bestmove.trees.pictures.scene import printable
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import (
    convert_request,
    decode_request,
    is_request,
    run_and_draw,
    run_tree,
    scene_of,
)
from bestmove.trees.studies import Comparison, compare_algorithms

_OTHER_PICTURES = (".png", ".pdf", ".jpg", ".jpeg")
"""Files with these endings hold nothing else, whatever the format asked for."""


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@request_options(TreeRequest)
@click.option("--compare", is_flag=True, help="Put every algorithm's counts in one table.")
@click.option("--json", "as_json", is_flag=True, help="Print the HTTP answer.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(sorted(set(KINDS.values())), case_sensitive=False),
    help="The kind of picture. The default follows the output's extension.",
)
@blank_option
@click.option("-o", "--output", type=OUTPUT_PATH, help="Write to this file.")
@overwrite_option
def command(
    file: BinaryIO | None,
    compare: bool,
    as_json: bool,
    kind: str | None,
    blank: bool,
    output: Path | None,
    overwrite: bool,
    **options: Any,
) -> None:
    """Search a tree and draw it.

    FILE (- is standard input) holds a tree, typed in any of the usual ways, or a JSON request.
    In its place, give --tree, --leaves or --random depth=4,branching=3.
    """
    suffix = ending(output)
    kind, as_json = kind or KINDS.get(suffix or ".txt"), as_json or suffix == ".json"
    is_picture = blank or kind not in ("text", None)
    if is_picture and (compare or as_json):
        raise click.UsageError("A picture goes with neither --compare nor --json.")
    if not (kind or as_json) or (suffix in _OTHER_PICTURES and kind != KINDS.get(suffix)):
        raise click.UsageError(f"The output is {ENDINGS} or JSON (.json), not {suffix}.")
    flags = given(options)
    file = file or _standard_input(flags)
    check_output(output, overwrite, file)
    request = _request(file, flags)
    if kind and is_picture:
        write_output(output, draw(scene_of(request, blank=blank), kind))
        return
    if compare:
        comparison = compare_algorithms(request)
        text = _comparison_json(comparison) if as_json else _comparison_table(comparison)
    elif as_json:
        text = msgspec.json.encode(run_tree(request)).decode()
    else:
        text = "\n".join(_report(request))
    write_output(output, text.rstrip("\n").encode() + b"\n")


def _standard_input(flags: dict[str, Any]) -> BinaryIO | None:
    if not flags.keys().isdisjoint({"tree", "leaves", "random"}):
        return None
    if sys.stdin.isatty():
        raise click.UsageError("Give a FILE, or one of --tree, --leaves and --random.")
    return sys.stdin.buffer


def _request(file: BinaryIO | None, flags: dict[str, Any]) -> TreeRequest:
    if file is None:
        return convert_request(flags, from_text=True)
    if "tree" in flags:
        raise click.UsageError("Give a FILE or --tree, not both.")
    text = decode_text(file.read())
    if not is_request(body := text.encode()):
        return convert_request({**flags, "tree": text}, from_text=True)
    flagged = convert_request(flags, from_text=True)
    overrides = {name: getattr(flagged, name) for name in flags}
    return msgspec.structs.replace(decode_request(body), **overrides)


def _report(request: TreeRequest) -> Iterator[str]:
    """The picture unless the tree is too large, the result, and the parts that were asked for."""
    answer, picture = run_and_draw(request, "text")
    if isinstance(picture, Error):
        click.echo(f"Not drawn. {picture.detail}", err=True)
        yield from caption(answer)
    else:
        yield picture.rstrip("\n")
    if answer.moves is not None:
        yield "\nMoves, best first:"
        for move in answer.moves:
            yield f"  {name_move(move.move, move.name)}: {show_value(move.value)}"
    if answer.pruned is not None:
        yield f"\nPruned: {' '.join(map(str, answer.pruned)) or 'nothing'}"
    if answer.trace is not None and "trace" in request.include:
        yield "\nTrace:"
        for event in answer.trace:
            yield "  " * (len(event.path) + 1) + printable(event.note, longest=None)
        if answer.trace_truncated:
            yield f"The trace was cut short after {len(answer.trace):,} steps."
    if isinstance(answer.tree_json, msgspec.Raw) and "tree" in request.include:
        yield f"\nTree: {printable(bytes(answer.tree_json).decode(), longest=None)}"


def _comparison_table(comparison: Comparison) -> str:
    rows = [["algorithm", "best move", "value", "comparisons", "nodes", "cutoffs"]]
    notes: dict[str, None] = {}
    for algorithm, result in comparison.results.items():
        if isinstance(result, Error):
            rows.append([algorithm, *["-"] * 5])
            notes[f"{algorithm}: {result.detail}"] = None
            continue
        move, value = (line.partition(": ")[2] for line in caption(result)[:2])
        counts = result.comparisons.with_pruning, result.stats.nodes, result.stats.cutoffs
        rows.append([algorithm, move, value, *(f"{count:,}" for count in counts)])
        notes |= dict.fromkeys(caption(result)[3:])
    if comparison.knuth_moore is not None:
        rows.append(["Knuth–Moore minimum", "", "", f"{comparison.knuth_moore:,}", "", ""])
    return "\n".join([write_table(rows), *notes])


def _comparison_json(comparison: Comparison) -> str:
    results = {
        algorithm: {"error": result.to_dict()} if isinstance(result, Error) else result
        for algorithm, result in comparison.results.items()
    }
    fields = {"algorithms": results, "knuth_moore": comparison.knuth_moore}
    return msgspec.json.encode(fields).decode()
