"""Reads numbers, bounds, moves and nodes as students write them."""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from bestmove.reading.numbers import plain_number, read_number
from bestmove.trees.answers import Bound, Path, RootMove, show_value, to_value
from bestmove.trees.classroom.attempts import Question, Written
from bestmove.trees.classroom.solution import Node
from bestmove.trees.text.source import quote

_NOTHING = re.compile(r"(?:none|nothing|no(?: cuts?| pruning)?)\.?|[-–—∅]|\[\]|\(\)|\{\}", re.I)
_PROSE = {"", "&", "+", "/", "and", "leaf", "leaves", "node", "nodes", "max", "min", "chance"}
"""Words that may stand between the nodes of a list."""
_AROUND_MOVE = re.compile(r"\Amove\s*|[\[\]]|\.\Z", re.IGNORECASE)
_BOUNDS: dict[str, Bound] = {"≥": "lower", ">=": "lower", "≤": "upper", "<=": "upper"}
_SIGNED = re.compile(r"([≥≤]|[<>]=|=?)(.*?)(?: leaves| comparisons)?", re.DOTALL)
_NODE = r"""(?:[\[(]\s*+(?:\d++[\s,]*+)*[\])]      # [1, 0]
    | (?<!\d,)\d++(?:,\d++)+(?!\.|,\d)                  # 1,0
    | "[^"]*+"
    | [^\s,;|\[\](){}"=:<>≤≥]++)                     # 1.0, or a name
"""
_NODES = re.compile(_NODE, re.VERBOSE)
_PAIR = re.compile(
    rf"""({_NODE}) \s*+ (?:[=:]|(?=[<>≤≥])) \s*+ "?
    ((?:[≥≤]|[<>]=)? \s*+ [^\s,;|"]++ (?:,\d++(?=;|\Z))?)   # perhaps with a decimal comma
    "? [\s,;|]*+""",
    re.VERBOSE,
)
_PATH = re.compile(r"\d{1,9}(?:[-.,]\d{1,9})*|[\[(]\s*+(?:\d{1,9}+\b[\s,]*+)*[\])]")
_PATHS = "Give a path: 1.0 is the first child of the root's second child."


class IllegibleError(Exception):
    """An answer that is no number, or names no node. It is a mistake, and not a bad request."""

    def __init__(self, question: Question, reason: str) -> None:
        self.question, self.reason = question, reason


class Entry(NamedTuple):
    number: float
    bound: Bound | None
    """What its sign says, if it has one."""

    def __str__(self) -> str:
        sign = {"lower": "≥", "upper": "≤"}.get(self.bound or "", "")
        return sign + show_value(to_value(self.number))


def is_blank(written: object) -> bool:
    return written is None or (isinstance(written, str) and not written.strip())


def says_nothing(written: int | str) -> bool:
    """Whether it says that no branch is pruned, or that there is no best move."""
    return bool(_NOTHING.fullmatch(str(written).strip()))


def read_moves(written: int | str, moves: list[RootMove]) -> list[RootMove]:
    """The moves that it may mean. Text is a name if it can be, and otherwise an index."""
    if isinstance(written, int):
        return [move for move in moves if move.move == written]
    text = written.strip()
    bare = _AROUND_MOVE.sub("", text).casefold()
    index = read_number(plain_number(bare, "best_move"))
    return (
        [move for move in moves if text in (move.name, f"{move.move} ({move.name})")]
        or [move for move in moves if move.name and move.name.casefold() in (text.casefold(), bare)]
        or [move for move in moves if move.move == index]
    )


def read_entry(written: Written, question: Question) -> Entry:
    """Reads 8, "=8", "≥8" or "<= 7/3"."""
    signed = _SIGNED.fullmatch(str(written).strip())
    assert signed is not None
    number = read_number(plain_number(signed[2].strip(), question))
    if number is None or math.isnan(number):
        raise IllegibleError(question, f"You wrote {quote(str(written))}, which is no number.")
    return Entry(number, _BOUNDS.get(signed[1]))


class NodeReader:
    """Finds the nodes that an attempt speaks of, by their paths or their names."""

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = nodes

    def pruned(self, written: list[Path | str] | str) -> set[Node]:
        places = self._listed(written) if isinstance(written, str) else written
        return {self._find(place, "pruned") for place in places}

    def values(self, written: Mapping[str, Written] | str) -> list[tuple[Node, Entry]]:
        pairs = _pairs(written) if isinstance(written, str) else written.items()
        return [
            (self._find(place, "values"), read_entry(value, "values"))
            for place, value in pairs
            if not is_blank(value)
        ]

    def _listed(self, text: str) -> list[str]:
        """A name with spaces is one node if commas set it apart."""
        parts = [part.strip() for part in re.split("[,;\n]", text)]
        if all(map(self._called, parts)):
            return parts
        if says_nothing(text):
            return []
        words = [word if self._called(word) else word.rstrip(".") for word in _NODES.findall(text)]
        if places := [word for word in words if self._called(word) or word.lower() not in _PROSE]:
            return places
        raise IllegibleError("pruned", f"You wrote {quote(text)}, which names no node.")

    def _find(self, place: Path | str, question: Question) -> Node:
        """Text is a name if just one node has it, even if it could be a path."""
        if isinstance(place, str):
            text = place.strip().strip("\"'")
            if len(self._called(text)) == 1 or not _PATH.fullmatch(text):
                return self._find_name(text, question)
            place = [int(index) for index in re.findall(r"\d+", text)]
        node = self._nodes[0]
        for index in place:
            if not 0 <= index < len(node.children):
                reason = f"The tree has no node {quote(str(place))}. {_PATHS}"
                raise IllegibleError(question, reason)
            node = node.children[index]
        return node

    def _find_name(self, name: str, question: Question) -> Node:
        found = self._called(name)
        if not found and name.lower() in ("", "root"):
            return self._nodes[0]
        if len(found) != 1:
            count = "Several nodes are" if found else "No node is"
            raise IllegibleError(question, f"{count} called {quote(name)}. {_PATHS}")
        return found[0]

    def _called(self, name: str) -> list[Node]:
        return self._named.get(name) or self._named.get(name.casefold()) or []

    @functools.cached_property
    def _named(self) -> dict[str, list[Node]]:
        """By their names as they are and, where that is free, in lower case."""
        exact, folded = defaultdict(list), defaultdict(list)
        for node in self._nodes:
            if node.name:
                exact[node.name].append(node)
                folded[node.name.casefold()].append(node)
        return folded | exact


def _pairs(text: str) -> list[tuple[str, Written]]:
    """Reads "root=3; B: 3; 1.0 <= 2"."""
    pairs: list[tuple[str, Written]] = []
    text, at = text.strip().strip("{}").strip(), 0
    while at < len(text):
        if not (pair := _PAIR.match(text, at)):
            reason = f"You wrote {quote(text[at:])}. Write values as in root=3; 0=3; 1.0<=2."
            raise IllegibleError("values", reason)
        pairs.append((pair[1], pair[2]))
        at = pair.end()
    return pairs
