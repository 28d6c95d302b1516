"""Trees in brackets: JSON and Python lists, node objects, Lisp, and maps of names."""

import difflib
from typing import Any

from bestmove.reading.validation import suggest
from bestmove.trees.text.adjacency import Definition, read_map
from bestmove.trees.text.brackets import Group, parse
from bestmove.trees.text.nested import Recursion, recurse
from bestmove.trees.text.separators import check_separators
from bestmove.trees.text.source import Node, Source, Word, is_number, labelled, quote

_FIELDS = ["name", "player", "value", "probability", "children"]
_NOT_NAMES = ("nan", "true", "false", "null", "none", "nil", "na", "n/a")


def read_literal(source: Source, start: int) -> Node:
    """Reads the tree whose first bracket is at `start`."""
    groups, commas = zip(*parse(source, start), strict=True)
    if all(map(_is_map, groups)):
        # Programs often keep a map of children and a map of leaf values.
        return read_map(
            source, [Definition(k, v, group.at) for group in groups for k, v in group.pairs()]
        )
    for group, after_comma in zip(groups[1:], commas[1:], strict=True):
        if not after_comma:
            raise source.error(group.at, "a second tree starts here. Is a bracket missing?")
    root = groups[0] if len(groups) == 1 else Group("[", start, list(groups))
    return recurse(_node(source, root))


def _is_map(group: Group) -> bool:
    """Whether braces hold names rather than a node's fields, even misspelt ones."""
    if group.bracket != "{" or not group.items:
        return False
    keys = [key.text for key, _ in group.pairs()]
    return set(keys).isdisjoint(_FIELDS) and not (
        len(keys) <= len(_FIELDS)
        and any(difflib.get_close_matches(key[:40].lower(), _FIELDS, cutoff=0.7) for key in keys)
    )


def _node(source: Source, group: Group) -> Recursion[Node]:
    if group.bracket == "{":
        return (yield from _node_object(source, group))
    label = _label(source, group)
    if label is None:
        _check_labels(source, group)
        return (yield from _children(source, group.items, group.at))
    node, rest = labelled(label.text), group.items[1:]
    if len(rest) == 1 and isinstance(rest[0], Word) and "name" in node:
        return {**node, "value": source.number(rest[0])}
    if len(rest) == 1 and isinstance(rest[0], Group) and _lists_children(source, rest[0]):
        rest = rest[0].items
    if not rest:
        raise source.error(label.at, f"{quote(label.text)} needs a value or children.")
    return {**node, "children": (yield from _children(source, rest, group.at))}


def _label(source: Source, group: Group) -> Word | None:
    """The name that starts a list, as in `(B 3 5)` or `['B', 3, 5]`. A bad number is no name."""
    source.tick()
    first = group.items[0] if group.items else None
    if not isinstance(first, Word) or is_number(first.text) or first.text.lower() in _NOT_NAMES:
        return None
    is_bare = source.text[first.at].isalpha()
    return first if first.text[:1].isalpha() and (group.bracket == "(" or not is_bare) else None


def _check_labels(source: Source, parent: Group) -> None:
    """Refuses a word at the start of only some lists, which is more likely a leaf gone wrong."""
    lists = [item for item in parent.items if isinstance(item, Group) and item.bracket == "["]
    labels = [label for group in lists if (label := _label(source, group))]
    if labels and len(labels) < len(lists):
        raise source.error(labels[0].at, f"expected a number, not {quote(labels[0].text)}.")


def _lists_children(source: Source, group: Group) -> bool:
    """Whether, as in `("B", [3, 5])`, a list is its parent's children and not a child."""
    return group.bracket == "[" and _label(source, group) is None


def _children(source: Source, items: list[Word | Group], at: int) -> Recursion[list[Node]]:
    if not items:
        raise source.error(at, "this node is empty: it needs children or a value.")
    check_separators(source, items)
    children = []
    for item in items:
        if isinstance(item, Word):
            children.append(source.number(item))
        else:
            children.append((yield _node(source, item)))
    return children


def _node_object(source: Source, group: Group) -> Recursion[Node]:
    node: dict[str, Any] = {}
    for key, value in group.pairs():
        source.tick()
        if key.text not in [*_FIELDS, "position"]:
            advice = suggest(key.text, _FIELDS)
            raise source.error(key.at, f"a node has no field {quote(key.text)}. {advice}")
        if key.text in node:
            raise source.error(key.at, f"this node has {quote(key.text)} twice.")
        if isinstance(value, Word) and value.text in ("null", "None"):
            continue
        if key.text == "children" and isinstance(value, Group) and value.bracket != "{":
            if value.items:
                node["children"] = yield from _children(source, value.items, value.at)
        elif key.text == "children" or isinstance(value, Group):
            wanted = "a list" if key.text == "children" else "one word or number"
            raise source.error(value.at, f"{quote(key.text)} must be {wanted}.")
        else:
            is_numeric = key.text in ("value", "probability")
            node[key.text] = source.number(value) if is_numeric else value.text
    if "children" not in node and "value" not in node:
        raise source.error(group.at, "this node is empty: it needs children or a value.")
    return node
