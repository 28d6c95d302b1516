"""The lab exercise: turns, branches and the leaves' range on three lines, then perhaps leaves."""

import re
from dataclasses import dataclass

from bestmove.trees.answers import TreeAnswer
from bestmove.trees.requests import MAX_BRANCHING, SAFE_INTEGER, RandomTree
from bestmove.trees.text.nested import MAX_DEPTH, untimed
from bestmove.trees.text.rows import read_row
from bestmove.trees.text.source import Source, Word, quote

_BRACKETS = str.maketrans("[]()", "    ")
_DASH_BETWEEN = re.compile(r"(?<=\d)[-–](?=\d)")


@dataclass
class Exercise:
    tree: RandomTree
    leaves: list[int | float] | None
    """Those given, in place of the tree's random ones."""


def read_exercise(text: str) -> Exercise:
    source = Source(text, untimed)
    lines = list(source.lines())
    while len(lines) > 3 and lines[0].text.strip(" \t\"'")[:1].isalpha():
        del lines[0]  # a title
    if len(lines) < 3:
        raise source.error(
            len(source.text.rstrip()),
            "the exercise needs three lines: the turns, the branches, "
            "and the least and greatest leaf.",
        )
    [turns] = _wholes(source, lines[0], ["the turns per player"], 0, MAX_DEPTH // 2)
    [branches] = _wholes(source, lines[1], ["the branches per node"], 1, MAX_BRANCHING)
    bounds = Word(_DASH_BETWEEN.sub(" ", lines[2].text), lines[2].at)
    least, greatest = _wholes(
        source, bounds, ["the least leaf", "the greatest"], -SAFE_INTEGER, SAFE_INTEGER
    )
    if least > greatest:
        raise source.error(
            bounds.at, f"the least leaf, {least}, is above the greatest, {greatest}."
        )
    tree = RandomTree(turns=turns, branching=branches, min=least, max=greatest)
    wanted = branches ** len(tree.levels())
    leaves = [leaf for line in lines[3:] for leaf in _numbers(source, line)]
    if lines[3:] and len(leaves) != wanted:
        raise source.error(lines[3].at, f"this tree has {wanted:,} leaves, not {len(leaves):,}.")
    return Exercise(tree, leaves or None)


def write_result(exercise: Exercise, answer: TreeAnswer) -> str:
    """The six lines that the exercise asks for."""
    return (
        f"Depth: {answer.stats.depth}\n"
        f"Branch: {exercise.tree.branching}\n"
        f"Terminal States (Leaf Nodes): {answer.comparisons.without_pruning}\n"
        f"Maximum amount: {answer.value}\n"
        f"Comparisons: {answer.comparisons.without_pruning}\n"
        f"Comparisons: {answer.comparisons.with_pruning}\n"
    )


def _numbers(source: Source, line: Word) -> list[int | float]:
    return read_row(source, Word(line.text.translate(_BRACKETS), line.at))


def _wholes(source: Source, line: Word, names: list[str], least: int, most: int) -> list[int]:
    numbers = _numbers(source, line)
    wanted = f"expected {' and '.join(names)}"
    if len(numbers) != len(names) or not all(number % 1 == 0 for number in numbers):
        kind = "a whole number" if len(names) == 1 else "whole numbers"
        raise source.error(line.at, f"{wanted}, as {kind}, not {quote(line.text.strip())}.")
    if not all(least <= number <= most for number in numbers):
        raise source.error(line.at, f"{wanted}, from {least:,} to {most:,}.")
    return [int(number) for number in numbers]
