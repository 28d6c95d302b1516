"""Text that people take for a tree, and that no reader here could read rightly."""

import itertools
import re

from bestmove.trees.text.source import Source, Word

LEVELS = (
    "a tree typed a level to a line does not say whose child each node is. Give each node a line "
    "of its own, indented under its parent, or write brackets: [[3, 5], [2, 9]]."
)

_TOP_LINES = 8
_RECORD = re.compile(r'\s*+(?:\(\s*+;\s*+[A-Z]{1,2}\s*+\[|\[[A-Z]\w++ ++")')
_BRANCHES = re.compile(r"[\s|_─│-]*+[/\\╱╲┌╭][\s/\\|_╱╲┌┐╭╮┬┴┼─│-]*+")  # noqa: RUF001
_PLAYER = r"(?i:max|min|chance)"
_NAME = r"(?:[A-Za-z]|[A-Z]{2})\d*+"
_ONE_NODE = re.compile(rf"\s*+(?:{_PLAYER}\s++)?(?:{_NAME}|(?i:root))|\s*+{_PLAYER}")
_LEVEL = re.compile(
    rf"\s*+(?:(?:{_PLAYER}\s++)?{_NAME}(?:[\s,]++{_NAME})+|{_PLAYER}(?:[\s,]++{_PLAYER})+)"
)


def check_not_record(source: Source, first: Word) -> None:
    if _RECORD.match(source.text, first.at):
        raise source.error(
            first.at,
            "this is a game record, such as SGF or PGN, and no tree: it has no values at its "
            "leaves. Write a tree as [[3, 5], [2, 9]].",
        )


def check_not_drawing(source: Source, lines: list[Word]) -> None:
    for line in lines[:_TOP_LINES]:
        if _BRANCHES.fullmatch(line.text):
            raise source.error(
                line.at + line.text.index(line.text.strip()),
                "a tree drawn with slashes or lines cannot be read. Write it in brackets, as "
                "[[3, 5], [2, 9]], or as an outline with a node to a line.",
            )


def check_not_levels(source: Source, lines: list[Word]) -> None:
    """Refuses a row of short names under a single one, which would pass for a name or a title."""
    for above, line in itertools.pairwise(lines[:_TOP_LINES]):
        if _ONE_NODE.fullmatch(above.text) and _LEVEL.fullmatch(line.text):
            raise source.error(line.at + line.text.index(line.text.strip()), LEVELS)
