"""`bestmove lab`: the three-line exercise."""

import itertools
import sys
from typing import Any, BinaryIO

import click
import msgspec

from bestmove.reading.text import decode_text
from bestmove.reference.tree_nodes import random_leaves
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.lab import Exercise, read_exercise, write_result
from bestmove.trees.library import search_tree

_MOST_LEAVES_SHOWN = 10_000
_QUESTIONS = ["Turns per player", "Branches per node", "Least and greatest leaf"]


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), help="Repeat a run's random leaves.")
@click.option("--json", "as_json", is_flag=True, help="Print the HTTP answer.")
def command(file: BinaryIO | None, seed: int | None, as_json: bool) -> None:
    """Solve the three-line lab exercise.

    FILE (or standard input) gives the turns per player, the branches per node, and the least and
    greatest leaf. A fourth line may give the leaves; otherwise they are random.
    """
    exercise = read_exercise(_text(file))
    exercise.tree.seed = seed
    answer = search_tree(**_fields(exercise))
    for remark in _remarks(exercise, answer):
        click.echo(remark, err=True)
    if as_json:
        click.echo(msgspec.json.encode(answer))
    else:
        click.echo(write_result(exercise, answer), nl=False)


def _text(file: BinaryIO | None) -> str:
    if file is None and sys.stdin.isatty():
        return "\n".join(click.prompt(question, err=True) for question in _QUESTIONS)
    return decode_text((file or sys.stdin.buffer).read())


def _fields(exercise: Exercise) -> dict[str, Any]:
    if exercise.leaves is None:
        return {"random": exercise.tree}
    return {"leaves": exercise.leaves, "branching": exercise.tree.levels() or 1}


def _remarks(exercise: Exercise, answer: TreeAnswer) -> list[str]:
    least, greatest = exercise.tree.min, exercise.tree.max
    if answer.seed is None:
        outside = [leaf for leaf in exercise.leaves or [] if not least <= leaf <= greatest]
        return [
            f"Warning: the leaf {leaf} is outside {least} to {greatest}." for leaf in outside[:1]
        ]
    remarks = [f"Seed: {answer.seed}"]
    count = answer.comparisons.without_pruning
    if count is not None and count <= _MOST_LEAVES_SHOWN:
        leaves = itertools.islice(random_leaves(answer.seed, least, greatest), count)
        remarks.append(f"Leaves: {' '.join(str(int(leaf)) for leaf in leaves)}")
    return remarks
