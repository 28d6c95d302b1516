"""Trees as a map from each name to its children or its value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bestmove.errors import TooLargeError
from bestmove.trees.text.brackets import Group
from bestmove.trees.text.nested import Recursion, recurse
from bestmove.trees.text.rows import check_values
from bestmove.trees.text.separators import check_separators
from bestmove.trees.text.source import Node, Source, Word, is_number, quote

MAX_EXPANDED_SIZE = 20_000_000
"""A name may have several parents, and stands for a copy under each. This bounds the copies, in
characters: each node counts as its name and `_NODE_SIZE` more."""
_NODE_SIZE = 20

_ARROW = re.compile(r"->|=>|→|:|=")
_EDGES = ("->", "=>", "→")
_Item = Word | Group


class Definition(NamedTuple):
    name: Word
    item: _Item
    section: int | str
    """Which of several maps it is in: the place of the braces, or the kind of arrow."""


@dataclass(slots=True)
class _Entry:
    name: Word
    value: Word | None = None
    children: list[_Item] = field(default_factory=list)
    sections: set[int | str] = field(default_factory=set)


def read_map(source: Source, definitions: Iterable[Definition]) -> Node:
    """The tree under the one name that is nobody's child."""
    return _Map(source, definitions).tree()


def map_lines(source: Source, lines: list[Word]) -> list[Definition] | None:
    """The definitions in lines such as `A: B C` and `B = 3`, or None if they are an outline."""
    pairs: list[Definition] = []
    names_children = False
    for line in lines:
        source.tick()
        arrow = _ARROW.search(line.text)
        if arrow is None or _indent(line) != _indent(lines[0]):
            return None
        name = Word(line.text[: arrow.start()].strip(" \t\"'"), line.at + _indent(line))
        check_values(source, Word(line.text[arrow.end() :], line.at + arrow.end()))
        words = _words(source, line, arrow.end())
        names_children |= not all(is_number(word.text) for word in words)
        names_children |= is_number(name.text) and len(words) > 1
        is_single = len(words) == 1 and "[" not in line.text
        is_single = is_single and (arrow[0] in ":=" or is_number(words[0].text))
        item = words[0] if is_single else Group("[", name.at, list(words))
        pairs.append(Definition(name, item, arrow[0]))
    return pairs if names_children else None


def _indent(line: Word) -> int:
    return len(line.text) - len(line.text.lstrip())


def _words(source: Source, line: Word, start: int) -> list[Word]:
    """The names after the arrow. They may hold spaces where commas part them."""
    letter = r"""[^\s,;\[\](){}"']"""
    spaced = "," in line.text[start:].rstrip(",")
    pattern = re.compile(rf"{letter}+(?: {letter}+)*" if spaced else f"{letter}+")
    words = []
    for match in pattern.finditer(line.text, start):
        source.tick()
        words.append(Word(match[0], line.at + match.start()))
    return words


class _Map:
    def __init__(self, source: Source, definitions: Iterable[Definition]) -> None:
        self.source = source
        self.entries: dict[str, _Entry] = {}
        self.pointer: Word | None = None
        for name, item, section in definitions:
            if name.text.lower() == "root" and isinstance(item, Word) and not is_number(item.text):
                self.pointer = item  # `root: A` points at the root, and is no level above it.
            else:
                self.define(self.entries.setdefault(name.text, _Entry(name)), name, item, section)
        self.numbered = all(map(is_number, self.entries))
        self.built: dict[str, tuple[Node, int]] = {}
        self.line: dict[str, None] = {}
        self.has_parent: set[str] = set()

    def define(self, entry: _Entry, name: Word, item: _Item, section: int | str) -> _Entry:
        """A name may get its children in one map and its value in another, but neither twice."""
        self.source.tick()
        is_list = isinstance(item, Group) and item.bracket != "{"
        items = item.items if isinstance(item, Group) and is_list else [item]
        if isinstance(item, Word) and is_number(item.text):
            repeats = entry.value is not None or section in entry.sections
            entry.value = item
        else:
            # A list of edges, such as `A -> B` and `A -> C`, adds a child on each line.
            is_edge = section in _EDGES and len(items) == 1 and bool(entry.children)
            repeats = not is_edge and (bool(entry.children and items) or section in entry.sections)
            entry.children += items
        if repeats:
            raise self.source.error(name.at, f"{quote(name.text)} is defined twice.")
        entry.sections.add(section)
        return entry

    def tree(self) -> Node:
        for entry in self.entries.values():
            recurse(self.named(entry.name))
        roots = [entry.name for name, entry in self.entries.items() if name not in self.has_parent]
        if len(roots) > 1 and self.has_parent:
            first, second = quote(roots[0].text), quote(roots[1].text)
            raise self.source.error(
                roots[1].at, f"{first} and {second} are both nobody's child. A tree has one root."
            )
        if self.pointer and [root.text for root in roots] != [self.pointer.text]:
            raise self.source.error(
                self.pointer.at,
                f"{quote(self.pointer.text)} is not the root, the one name that is nobody's child.",
            )
        nodes = [self.built[root.text][0] for root in roots]
        return nodes[0] if len(nodes) == 1 else nodes

    def named(self, name: Word) -> Recursion[tuple[Node, int]]:
        """The subtree that a name stands for, and its size."""
        if name.text in self.line:
            names = list(self.line)
            cycle = [quote(step) for step in [*names[names.index(name.text) :], name.text]]
            shown = cycle if len(cycle) <= 12 else [*cycle[:10], "...", cycle[-1]]
            raise self.source.error(name.at, f"there is a cycle: {' -> '.join(shown)}.")
        if name.text not in self.built:
            self.line[name.text] = None
            entry = self.entries.get(name.text) or _Entry(name)
            self.built[name.text] = yield from self.build(entry)
            del self.line[name.text]
        return self.built[name.text]

    def build(self, entry: _Entry) -> Recursion[tuple[Node, int]]:
        node: dict[str, Any] = {"name": entry.name.text}
        size = _NODE_SIZE
        if entry.value is not None:
            node["value"] = self.source.number(entry.value)
        if entry.value is None or entry.children:
            node["children"], size = yield from self.children(entry.children, entry.name)
        return node, size + len(entry.name.text)

    def children(self, items: list[_Item], parent: Word) -> Recursion[tuple[list[Node], int]]:
        """The nodes that the items stand for, and the size of their parent's subtree."""
        found: list[tuple[Node, int]] = []
        check_separators(self.source, items)
        for item in items:
            self.source.tick()
            if isinstance(item, Group) and item.bracket == "{":
                inside: dict[str, _Entry] = {}
                for name, inner in item.pairs():
                    entry = inside.setdefault(name.text, _Entry(name))
                    found.append((yield self.build(self.define(entry, name, inner, item.at))))
            elif isinstance(item, Group):
                found.append((yield self.children(item.items, Word(item.bracket, item.at))))
            elif is_number(item.text) and not self.numbered:
                if item.text in self.entries:
                    raise self.source.error(
                        item.at, f"{quote(item.text)} may be a value or a name. Rename the node."
                    )
                found.append((self.source.number(item), _NODE_SIZE))
            else:
                self.has_parent.add(item.text)
                found.append((yield self.named(item)))
        if not found:
            raise self.source.error(parent.at, f"{quote(parent.text)} has no value or children.")
        size = _NODE_SIZE + sum(size for _, size in found)
        if size > MAX_EXPANDED_SIZE:
            raise TooLargeError(
                f"A map of names may stand for at most {MAX_EXPANDED_SIZE // _NODE_SIZE:,} nodes, "
                "and fewer if their names are long.",
                "tree",
            )
        return [node for node, _ in found], size
