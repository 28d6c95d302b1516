"""Trees as an indented or bulleted outline, a node to a line."""

import re
from dataclasses import dataclass, field
from typing import Any

from bestmove.trees.text.nested import MAX_DEPTH, too_deep
from bestmove.trees.text.rows import check_values, read_row
from bestmove.trees.text.source import PLAYERS, Node, Source, Word, is_number, quote
from bestmove.trees.text.strangers import LEVELS
from bestmove.trees.text.titles import check_mover, check_title

_MARGIN = re.compile(
    r"""(?P<indent> (?> [\s│┃|]* (?! (?<=\|)[-_] ) ) )
        (?: (?P<run> [-*+]++ ) (?=\s|$|(?!inf)[^\W\d])
          | (?P<bullet> [•◦▪‣·●○–—](?!\d) | [├└┣┗╰][─━]*+ | [|`+\\][-_]++
                      | (?P<number> \d+ (?:\.\d+)* ) [.)] (?=\s) )
        )? \s*""",
    re.VERBOSE | re.IGNORECASE,
)
_NOTE = re.compile(r"\(([^()]{0,80})\)$|\[([^\[\]]{0,80})\]$")
_PROBABILITY = re.compile(r"(?:p|prob|probability)\s*[=:]\s*", re.IGNORECASE)
_VALUE = re.compile(r"(?:[:=→]|->)(?![^()]{0,80}\))")


@dataclass(slots=True)
class _Item:
    """One line. `rank` grows with the indentation, and with a bullet."""

    rank: tuple[int, int]
    label: Word
    number: str | None = None
    """In a numbered list."""
    node: dict[str, Any] = field(default_factory=dict)
    children: list["_Item"] = field(default_factory=list)


def read_outline(source: Source, lines: list[Word], root: str) -> Node:
    """The tree of an outline. Several outermost items are the children of a nameless root."""
    top = _Item((-1, 0), Word("", 0))
    items = _nest(source, lines, top)
    punctuated = any(_VALUE.search(item.label.text) for item in items[1:])
    if len(top.children) > 1 and _is_title(items[0]):
        check_title(source, items[0].label, root)
        del items[0], top.children[0]
    for item in [top, *items]:
        for child in item.children:
            source.tick()
            _read_label(source, child, item.node.get("player") == "chance", punctuated)
        if item.children:
            item.node["children"] = _children(source, item)
    _check_levels(source, top)
    _check_steps(source, items, top)
    if len(top.children) > 1:
        return top.node
    if "children" in items[0].node and "player" not in items[0].node:
        check_mover(source, items[0].label, root)
    return items[0].node


def _check_levels(source: Source, top: _Item) -> None:
    """Where each level has one line, refuses a name that may be several, and spaced-out groups."""
    chain = [top]
    while len(chain[-1].children) == 1:
        chain += chain[-1].children
    if any(item.children or "name" in item.node for item in chain[-1].children):
        return
    for level, item in enumerate(chain[1:]):
        name = item.node.get("name", "")
        is_quoted = f'"{name}"' in item.label.text.replace("'", '"')
        if re.search(r"[\s,]" if level else r"\t|  ", name) and not is_quoted:
            raise source.error(item.label.at, f"{LEVELS} If {quote(name)} is one name, quote it.")
    leaves = chain[-1].label
    if len(chain) > 3 and re.search(r"\d,? [-+−]?\d\S*+(?:\t|  )", leaves.text):
        raise source.error(leaves.at, LEVELS)


def _check_steps(source: Source, items: list[_Item], top: _Item) -> None:
    """Refuses a line that may be a leaf's sibling, indented by mistake, rather than its child."""
    usual, doubtful = set(), []
    for item in items:
        step = item.children[0].rank[0] - item.rank[0] if item.children else 0
        if step <= 0:
            continue
        is_root = len(top.children) == 1 and item is items[0] and len(item.children) > 1
        if not is_root and ("value" in item.node or is_number(item.label.text.split(" ")[-1])):
            doubtful.append((item, step))
        else:
            usual.add(step)
    for item, step in doubtful:
        if step not in usual if usual else step == 1:
            raise source.error(
                item.children[0].label.at,
                f"is this a child of {quote(item.label.text)}, or its sibling? "
                "Indent it by the outline's usual step, or line it up with that line.",
            )


def _children(source: Source, item: _Item) -> list[Node]:
    first = item.children[0]
    if "value" in item.node and item.rank == (first.rank[0], 0):
        raise source.error(first.label.at, "this line has a bullet, but the one above it has none.")
    if item.number and re.match(rf"{re.escape(item.number)}\.1\s", first.label.text):
        raise source.error(
            first.label.at, "is this a leaf or the line's number? End a line's number with a point."
        )
    if len(item.children) == 1 and first.node.keys() == {"children"} and not first.children:
        return list(first.node["children"])  # a lone row of leaves
    return [child.node for child in item.children]


def _nest(source: Source, lines: list[Word], top: _Item) -> list[_Item]:
    """Hangs each line under its parent, and returns them all."""
    items, open_items = [], [top]
    for line in lines:
        source.tick()
        margin = _MARGIN.match(line.text)
        assert margin is not None
        if not line.text.strip(" \t|│┃") or re.fullmatch(r"\s*[-=_]{3,}", line.text):
            continue
        bullets = len(margin["run"] or "") or int(bool(margin["bullet"]))
        label = Word(line.text[margin.end() :], line.at + margin.end())
        item = _Item((len(margin["indent"].expandtabs(4)), bullets), label, margin["number"])
        while open_items[-1].rank >= item.rank:
            open_items.pop()
        siblings = open_items[-1].children
        if siblings and siblings[0].rank != item.rank:
            raise source.error(label.at, "this line's indentation matches no line above it.")
        if len(open_items) > MAX_DEPTH + 1:
            raise too_deep()
        siblings.append(item)
        open_items.append(item)
        items.append(item)
    if not items:
        raise source.error(lines[0].at, "there is no tree here.")
    return items


def _is_title(item: _Item) -> bool:
    last_word = re.split(r"[\s:=(]", item.label.text.rstrip(")"))[-1]
    has_value = is_number(last_word) or re.search(r"[:=]\s*[-+−]?\d\S{0,20}$", item.label.text)
    return not (item.children or item.rank[1] or has_value)


def _read_label(source: Source, item: _Item, by_chance: bool, punctuated: bool) -> None:
    """Fills in the node from a label such as `B (min): 3`."""
    text, at = item.label
    name = text
    if mark := _VALUE.search(text):
        name = text[: mark.start()].rstrip()
        _read_values(source, item, Word(text[mark.end() :], at + mark.end()))
    elif text and all(map(is_number, re.split(r"[\s,]+", text.strip("[], "), maxsplit=8)[:8])):
        name = ""
        _read_values(source, item, item.label)
    name = _read_notes(source, item, name, by_chance)
    is_bare = not item.children and not item.node.keys() & {"value", "children"}
    if is_bare and not punctuated and is_number(last := name.rpartition(" ")[2]):
        item.node["value"] = source.number(Word(last, at + len(name) - len(last)))
        name, is_bare = name.removesuffix(last).rstrip(), False
        if name[-1:] not in "\"'" and any(map(is_number, re.split(r"[\s,]+", name[:200]))):
            raise source.error(
                at, f'where does the name end in {quote(text)}? Put a colon after it: "B: 3 5".'
            )
    if is_bare:
        raise source.error(at, f'{quote(text)} needs a value, as in "B: 3", or children.')
    role, _, rest = name.partition(" ")
    if role.lower() in PLAYERS and (not rest or role.isupper()):
        item.node["player"], name = role.lower(), rest.strip()
    if name:
        item.node["name"] = name[1:-1] if name[0] == name[-1] and name[0] in "\"'" else name


def _read_values(source: Source, item: _Item, text: Word) -> None:
    """One number is the node's value. Several are its leaves."""
    check_values(source, text)
    values = read_row(source, Word(text.text.replace("[", " ").replace("]", " "), text.at))
    if len(values) == 1 and "[" not in text.text:
        item.node["value"] = values[0]
    elif values and item.children:
        raise source.error(text.at, "this node has leaves on its line and children below it.")
    elif values:
        item.node["children"] = values


def _read_notes(source: Source, item: _Item, name: str, by_chance: bool) -> str:
    """Takes a player, a probability or a value from brackets, and returns the bare name."""
    note = _NOTE.search(name, max(0, len(name) - 82))
    if note is None:
        return name
    found: dict[str, Any] = {}
    for part in map(str.strip, note[0][1:-1].split(",")):
        number = Word(_PROBABILITY.sub("", part), item.label.at + note.start() + 1)
        if part.lower() in PLAYERS:
            found["player"] = part.lower()
        elif is_number(number.text):
            key = "probability" if by_chance or number.text != part else "value"
            if key in found or key in item.node:
                raise source.error(number.at, f"this node has a second {key}.")
            found[key] = source.number(number)
        else:
            return name
    item.node |= found
    return name[: note.start()].rstrip()
