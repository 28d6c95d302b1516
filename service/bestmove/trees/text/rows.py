"""Trees as a row of leaves, or as groups of leaves: `3 12 8 | 2 4 6 | 14 5 2`."""

import itertools
import re

from bestmove.trees.text.nested import MAX_DEPTH, too_deep
from bestmove.trees.text.separators import check_separators
from bestmove.trees.text.source import Node, Source, Word, is_number, quote

_CELL = re.compile(r"""[^\s,;|"']+""")
_EMPTY_CELL = re.compile(r"^[ \t]*+[,;]|[,;][ \t]*+[,;](?=[ \t]*+[^,;\s])")
_QUOTED_COMMA = re.compile(r'"[-+−]?\d++(,)[\d.]++"')
_BRACKET = re.compile(r"[\[\](){}|]")
_LIST_NUMBER = re.compile(r"\s*+\d++[.)]\s(?!.*\d\.(?!\d))")
"""The `1.` of a numbered list, unless other numbers on the line end in a point too."""
_Numbers = list[int | float]


def is_numbered(line: Word) -> bool:
    return _LIST_NUMBER.match(line.text) is not None


def is_row(line: Word) -> bool:
    """Whether a line starts like a row of leaves, and not like an item of an outline."""
    first = _CELL.search(line.text)
    return first is not None and is_number(first[0]) and not is_numbered(line)


def mostly_numbers(line: Word) -> bool:
    """Whether a line is a row of leaves with a slip in it, and not a title or a definition."""
    if is_numbered(line) or re.search(r"[:=>(\[]", line.text):
        return False
    cells = _CELL.findall(line.text[:200])
    return 2 * sum(map(is_number, cells)) > len(cells)


def check_values(source: Source, values: Word) -> None:
    """Checks what follows a name. `3,5` may be one value or two, and groups would be lost."""
    marks = list(itertools.islice(_BRACKET.finditer(values.text), 3))
    ends = values.text.strip().rstrip(",;")
    enclosed = len(marks) == 2 and ends[0] + ends[-1] in ("[]", "()", "{}")
    if marks and not enclosed:
        raise source.error(
            values.at + marks[0].start(),
            "a name takes one flat list. Give each group its own line, or put the whole tree "
            "in brackets.",
        )
    check_complete(source, values)
    if re.fullmatch(r"\s*+[-+−]?\d++,\d++", values.text):
        raise source.error(
            values.at + values.text.index(","),
            "this comma may be part of a number. Write 3.5 for one value, or 3, 5 for two.",
        )


def check_complete(source: Source, row: Word) -> None:
    if empty := _EMPTY_CELL.search(row.text):
        raise source.error(row.at + empty.end() - 1, "a leaf is missing before this separator.")


def read_row(source: Source, row: Word) -> _Numbers:
    """The numbers in a stretch of one line."""
    check_complete(source, row)
    if comma := _QUOTED_COMMA.search(row.text):
        raise source.error(
            row.at + comma.start(1), "this comma may be part of a number. Write 2.5 and 1000."
        )
    if is_numbered(row):
        raise source.error(row.at, "this line starts like a numbered list. Remove its number.")
    cells = [Word(cell[0], row.at + cell.start()) for cell in _CELL.finditer(row.text)]
    check_separators(source, cells)
    return [source.number(cell) for cell in cells]


def read_leaves(source: Source, lines: list[Word], group_size: int) -> _Numbers:
    """All the leaves, in a row. Any groups between bars must be of `group_size`."""
    leaves: _Numbers = []
    for line in lines:
        for piece in re.finditer(r"[^|]+", line.text):
            group = read_row(source, Word(piece[0], line.at + piece.start()))
            if len(piece[0]) < len(line.text) and len(group) not in (0, 1, group_size):
                raise source.error(
                    line.at + piece.start(),
                    f"this group has {len(group)} leaves, but the branching is {group_size}.",
                )
            leaves += group
    return leaves


def read_groups(source: Source, lines: list[Word]) -> Node:
    """Bars part the root's children, or else lines do. More bars part groups of groups."""
    groups = _split(source, lines)
    leaves = [leaf for _, group in groups for leaf in group]
    if len(leaves) == 1:
        return leaves[0]
    barred = any("|" in line.text for line in lines)
    if len(groups) == 1 or (len(groups) == len(leaves) and not barred):
        raise source.error(
            lines[0].at,
            'a row of leaves needs "branching". Or group them: 3 5 | 2 9, or [[3, 5], [2, 9]].',
        )
    # A gap of each greater width closes one more level.
    levels = {width: rank for rank, width in enumerate(sorted({gap for gap, _ in groups[1:]}))}
    if len(levels) > MAX_DEPTH:
        raise too_deep()
    open_nodes: list[list[Node]] = [[] for _ in levels]
    for index, (gap, group) in enumerate(groups):
        for rank in range(levels[gap] if index else 0):
            source.tick()
            open_nodes[rank + 1].append(open_nodes[rank])
            open_nodes[rank] = []
        open_nodes[0].append(group)
    for rank in range(len(levels) - 1):
        open_nodes[rank + 1].append(open_nodes[rank])
    return open_nodes[-1]


def _split(source: Source, lines: list[Word]) -> list[tuple[int, _Numbers]]:
    """Each group, after the number of bars before it. A line break alone counts as none."""
    groups: list[tuple[int, _Numbers]] = []
    gap = 0
    # Over several lines, semicolons are a spreadsheet's, and part leaves as commas do.
    dividers = r"\|+" if len(lines) > 1 else r"\|+|;"
    barred = any(re.search(dividers, line.text) for line in lines)
    for line in lines:
        start = 0
        for bars in re.finditer(f"{dividers}|$", line.text):
            source.tick()
            piece = Word(line.text[start : bars.start()], line.at + start)
            if len(lines) > 1 and (
                mixed := re.search(r"\d[ ,]++[-+−]?[\d.]++ *+(;) *+\S", piece.text)
            ):
                raise source.error(
                    piece.at + mixed.start(1),
                    "this line mixes separators. Write a decimal as 2.5, and part groups with | "
                    "or with lines.",
                )
            if group := read_row(source, piece):
                if barred and groups and not gap:
                    raise source.error(
                        piece.at,
                        f"is {quote(piece.text.strip())} a new group? End the line before it "
                        "with | if so, or with || for a new group of groups.",
                    )
                groups.append((gap if barred else 1, group))
                gap = 0
            elif start and bars[0].startswith("|") and groups:
                raise source.error(piece.at, "this group has no leaves.")
            gap, start = max(gap, len(bars[0])), bars.end()
    return groups
