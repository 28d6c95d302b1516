"""Text that people take for a tree, and that no reader here could read rightly."""

import itertools
import re

from bestmove.trees.text.source import Source, Word, is_number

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
_LEVEL_LABEL = re.compile(
    rf"""(?: \s*+ \(? (?: {_PLAYER} | root | leaf | leaves | terminals?
                        | (?:level|depth|ply|layer) (?: \ ?\d++ (?=\s*+[:=(]) )?
                      ) \b \)? ){{0,3}} \s*+ [:=]?""",
    re.VERBOSE | re.IGNORECASE,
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


def check_not_levels_of_values(source: Source, lines: list[Word]) -> None:
    """Refuses ever longer rows of numbers that look like levels, which would pass for siblings."""
    labels: set[str] = set()
    rows: list[list[str]] = []
    for line in lines:
        label = _LEVEL_LABEL.match(line.text)
        assert label is not None
        values = line.text[label.end() :].strip()
        row = re.findall(r"[^\s,;|]+", values)
        grows = len(row) > (len(rows[-1]) if rows else 0)
        if not grows or values != values.strip("|") or not is_number(row[0]):
            return
        labels.add(label[0].strip().lower())
        rows.append(row)
    steps = list(itertools.pairwise(rows))
    has_root = len(rows[0]) == 1
    is_backed_up = all(set(upper) <= set(lower) for upper, lower in steps)
    doubles = has_root and all(2 * len(upper) <= len(lower) for upper, lower in steps)
    if len(labels) > 1 or (len(steps) > has_root and (is_backed_up or doubles)):
        raise source.error(lines[1].at + lines[1].text.index(lines[1].text.strip()), LEVELS)
