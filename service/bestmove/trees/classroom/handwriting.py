"""Reads numbers, bounds and nodes as students write them."""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from bestmove.reading.numbers import plain_number, read_number
from bestmove.trees.answers import Bound, Path, show_value, to_value
from bestmove.trees.classroom.attempts import Question, Written
from bestmove.trees.classroom.solution import Node
from bestmove.trees.text.source import quote

NOTHING = ("none", "nothing", "-", "–", "[]")
"""The ways to say that no branch is pruned, or that there is no best move."""

_BOUNDS: dict[str, Bound] = {"≥": "lower", ">=": "lower", "≤": "upper", "<=": "upper"}
_SIGNED = re.compile(r"([≥≤]|[<>]=|=?)(.*)", re.DOTALL)
_NODE = r"""(?:[\[(]\s*+(?:\d++[\s,]*+)*+[\])]      # [1, 0]
    | (?<!\d,)\d++(?:,\d++)++(?!\.)                  # 1,0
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
_PATH = re.compile(r"\d{1,9}(?:[.,]\d{1,9})*+|[\[(]\s*+(?:\d{1,9}+\b[\s,]*+)*+[\])]")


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
        if isinstance(written, str):
            written = [] if written.strip().lower() in NOTHING else self._listed(written)
        return {self._find(place, "pruned") for place in written}

    def values(self, written: Mapping[str, Written] | str) -> list[tuple[Node, Entry]]:
        pairs = _pairs(written) if isinstance(written, str) else written.items()
        return [
            (self._find(place, "values"), read_entry(value, "values"))
            for place, value in pairs
            if not is_blank(value)
        ]

    def _listed(self, text: str) -> list[Path | str]:
        """A name with spaces is one node if commas set it apart."""
        parts: list[Path | str] = [part.strip() for part in re.split("[,;]", text)]
        if all(part in self._named for part in parts):
            return parts
        if places := _NODES.findall(text):
            return places
        raise IllegibleError("pruned", f"You wrote {quote(text)}, which names no node.")

    def _find(self, place: Path | str, question: Question) -> Node:
        if isinstance(place, str):
            text = place.strip().strip("\"'")
            if not _PATH.fullmatch(text):
                return self._find_name(text, question)
            place = [int(index) for index in re.findall(r"\d+", text)]
        node = self._nodes[0]
        for index in place:
            if not 0 <= index < len(node.children):
                reason = f"The tree has no node {quote(str(place))}. Children count from 0."
                raise IllegibleError(question, reason)
            node = node.children[index]
        return node

    def _find_name(self, name: str, question: Question) -> Node:
        found = self._named.get(name) or self._named.get(name.casefold()) or []
        if not found and name.lower() in ("", "root"):
            return self._nodes[0]
        if len(found) != 1:
            count = "Several nodes are" if found else "No node is"
            raise IllegibleError(question, f"{count} called {quote(name)}. Give a path, as in 1.0.")
        return found[0]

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
