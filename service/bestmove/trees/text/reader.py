"""Reads a tree in whichever way someone has typed it."""

import itertools
import re
from collections.abc import Callable

import msgspec

from bestmove.errors import InvalidRequestError, InvalidTreeError, MalformedBodyError, TooLargeError
from bestmove.trees.text.adjacency import map_lines, read_map
from bestmove.trees.text.literals import read_literal
from bestmove.trees.text.outline import read_outline
from bestmove.trees.text.rows import is_row, mostly_numbers, read_groups, read_leaves
from bestmove.trees.text.source import Node, Source, Word
from bestmove.trees.text.strangers import (
    check_not_drawing,
    check_not_levels,
    check_not_levels_of_values,
    check_not_record,
)
from bestmove.trees.text.titles import check_mover, check_title

MAX_TEXT = 5_000_000
MAX_ITEMS = 200_000
"""Each word, number or opening bracket may cost these readers 15 µs and 650 bytes."""
TOO_LONG = (
    f"A tree typed as text may have at most {MAX_TEXT:,} characters, and {MAX_ITEMS:,} words, "
    "numbers and brackets. Send a larger one as plain JSON."
)

_QUOTE = ord('"')
_BLOCK_COMMENT = re.compile(r"^[ \t]*/\*.*?(?:\*/|\Z)", re.DOTALL | re.MULTILINE)
_ROW_LABEL = re.compile(r"(?:tree|leaves|values) ?[:=](?=[\s|]*+[-+−]?\d| *+\[)", re.IGNORECASE)
_ITEM = re.compile(r"""[^\s,;:=|"'”\u2019\[\](){}]+|[\[({]|""|''|[|:)\]}][\r\n]""")
_PLAIN_ROW = re.compile(r"-?[\d.]++(, ?|[ \t]|\r?\n)-?\d")
_DEFINITION = re.compile(r"->|=|:\s*\S")
_CALL = r"(?i:max|min|chance)\s*+[(\[{]"
_BRACKET = re.compile(
    r"\s*+(?P<assigned>[\w \[\]:<>]{1,60}=\s*+(?:new \w+ ?(?:\[\])+ ?)?)?"
    rf"(?:'?(?=[\[({{])|(?=(?P<call>{_CALL})))"
)
_GOES_ON = re.compile(rf"[^)\]}}]*?(?:{_CALL}|$)")
_NAMES_ONLY = re.compile(r"""[\[(][\s"']*+[^\W\d][^\[({]*$""")


def typed_text(json: msgspec.Raw) -> str | None:
    """The text in a JSON string, or None if the JSON is no string."""
    if memoryview(json)[0] != _QUOTE:
        return None
    try:
        return msgspec.json.decode(json, type=str).removeprefix("\ufeff")
    except (UnicodeError, msgspec.DecodeError):
        raise MalformedBodyError("The tree's text is not valid UTF-8.", "tree") from None


def is_too_long(text: str) -> bool:
    if len(text) <= MAX_ITEMS:
        return False
    beyond = itertools.islice(_ITEM.finditer(text), MAX_ITEMS, None)
    return len(text) > MAX_TEXT or any(beyond)


def as_json(text: str, is_row: bool) -> bytes | None:
    """The text as JSON, if it may be that already, or be a row with one separator throughout."""
    if text[:10_000].lstrip().startswith(("[", "{")):
        return text.encode()
    if is_row and len(text) <= MAX_TEXT and (start := _PLAIN_ROW.match(text)):
        leaves = text.rstrip()
        if not re.search(r"[^-\d.]", leaves.replace(start[1], "")):
            return f"[{leaves.replace(start[1], ',')}]".encode()
    return None


def read_text(
    text: str, branching: int | list[int] | None, root: str, tick: Callable[[], None]
) -> Node:
    """The tree that `text` describes or, with `branching`, its list of leaves."""
    if is_too_long(text):
        raise TooLargeError(TOO_LONG, "tree")
    source = Source(text, tick)
    source.text = _BLOCK_COMMENT.sub(lambda comment: re.sub(".", " ", comment[0]), source.text)
    all_lines = list(source.lines())
    lines = _without_title(all_lines)
    if not lines:
        raise InvalidTreeError("There is no tree: the text is empty at line 1.", "tree")
    titles, start = all_lines[: len(all_lines) - len(lines)], _first_bracket(lines)
    check_not_record(source, lines[0])
    unbracketed = all_lines if start is None else titles
    check_not_drawing(source, unbracketed)
    if branching is None:
        check_not_levels(source, unbracketed)
        check_not_levels_of_values(source, lines)
    for title in titles:
        check_title(source, title, root)
    if start is not None:
        declaration = Word(source.text[lines[0].at : start], lines[0].at)
        check_mover(source, declaration, root)
        tree = read_literal(source, start)
        if "][" in declaration.text and _is_flat(tree) and branching is None:
            raise source.error(start, "this array has rows. Put each in braces of its own.")
    elif not _are_rows(lines):
        pairs = map_lines(source, lines)
        tree = read_map(source, pairs) if pairs else read_outline(source, lines, root)
    elif branching is None:
        return read_groups(source, lines)
    else:
        return read_leaves(
            source, lines, branching if isinstance(branching, int) else branching[-1]
        )
    if branching is not None and not _is_flat(tree):
        raise InvalidRequestError(
            '"branching" goes with a row of leaves, and this tree has a shape of its own.',
            "branching",
        )
    return tree


def _without_title(lines: list[Word]) -> list[Word]:
    """Drops the words that come before a tree and cannot be part of it."""
    for index, line in enumerate(lines[:4]):
        title, rest = lines[:index], lines[index:]
        if label := _ROW_LABEL.match(line.text):
            return [Word(line.text[label.end() :], line.at + label.end()), *rest[1:]]
        if line.text.lstrip().startswith(("[", "(", "{", "'(")) or _starts_formula(rest):
            return rest
        if is_row(line) or mostly_numbers(line):
            # Rows that are all indented are the children of what comes before them.
            return lines if all(row.text[0].isspace() for row in rest) else rest
        if not line.text[0].isalpha():
            break
        if _DEFINITION.search(line.text) and not any(_DEFINITION.search(t.text) for t in title):
            is_sentence = len(rest) > 1 and _first_bracket(rest) is None and _starts_tree(rest[1])
            if not is_sentence:
                return rest
    return lines


def _starts_tree(line: Word) -> bool:
    return line.text.startswith(("[", "(", "{")) or (is_row(line) and ":" not in line.text)


def _starts_formula(lines: list[Word]) -> bool:
    """`max(min(` does. `MAX (root)` above other lines starts an outline, or is a title."""
    match = _BRACKET.match(lines[0].text)
    if match is None or not match["call"]:
        return False
    return len(lines) == 1 or _GOES_ON.match(lines[0].text, match.end("call")) is not None


def _first_bracket(lines: list[Word]) -> int | None:
    """Where a tree in brackets starts. `A = [B, C]` above other lines starts a map instead."""
    first = lines[0]
    match = _BRACKET.match(first.text)
    if match is None or (match["call"] and not _starts_formula(lines)):
        return None
    if match["assigned"] and len(lines) > 1 and "=" in lines[1].text:
        rest = first.text[match.end() :]
        if _NAMES_ONLY.match(rest) and rest.endswith(("]", ")")):
            return None
    return first.at + match.end()


def _are_rows(lines: list[Word]) -> bool:
    """Whether the lines are leaves, and not an outline or a map whose labels are numbers."""
    if not (is_row(lines[0]) or mostly_numbers(lines[0])) or _DEFINITION.search(lines[0].text):
        return False
    alone = not re.search(r"[\s,;|]", lines[0].text.strip())
    ends = {len(line.text) for line in lines}
    starts = {len(line.text) - len(line.text.lstrip()) for line in lines}
    bulleted = len(lines) > 1 and not is_row(lines[1])
    return not (alone and (bulleted or (len(starts) > 1 and len(ends) > 1)))


def _is_flat(tree: Node) -> bool:
    return isinstance(tree, list) and not any(isinstance(leaf, list | dict) for leaf in tree)
