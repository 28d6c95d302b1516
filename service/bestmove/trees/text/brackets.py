"""The syntax that JSON, Python, C, Lisp and formulas share: words in nested brackets."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bestmove.trees.text.nested import MAX_NESTING, too_deep
from bestmove.trees.text.source import Source, Word, is_number, quote

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# Atomic groups stand in for possessive ones, which Python 3.11.2 gets wrong (gh-100061).
_TOKEN = r"""
    (?P<skip> \s+ | (?:\#|//{lisp_comment}).* | /\*(?s:.*?)\*/ | (?m:^)[;%].* | '(?=\() )
  | (?P<call> (?i:max|min|chance) ) {call_bracket}
  | (?P<sign>[-+−]?) float\(\s*["'](?P<float>[^"'\n]{{1,20}})["']\s*\)
  | (?P<string> "(?>(?:[^"\\\n]++|\\.)*)" | '(?>(?:[^'\\\n]++|\\.)*)'
             | “[^”\n]*” | \u2018[^\u2019\n]*\u2019 )
  | (?P<word> (?!["'“\u2018]) (?>(?:[^\s,;:=\#/\[\](){{}}"]++ | /(?![/*]))+) )
  | (?P<mark> . )
"""
_LIST_TOKEN = re.compile(_TOKEN.format(lisp_comment="", call_bracket=r"\("), re.VERBOSE)
_LISP_TOKEN = re.compile(_TOKEN.format(lisp_comment="|;", call_bracket="(?!)"), re.VERBOSE)
_FORMULA_TOKEN = re.compile(_TOKEN.format(lisp_comment="", call_bracket=r"\s*+[(\[{]"), re.VERBOSE)
_SUM = re.compile(r"[)\]}] *+[-+−]")


@dataclass(slots=True)
class Group:
    """A pair of brackets and what they hold. In braces, keys and values alternate.

    Braces that hold a list, as in C and Java, have "[" as their `bracket`.
    """

    bracket: str
    at: int
    items: list["Word | Group"] = field(default_factory=list)

    def pairs(self) -> Iterator[tuple[Word, "Word | Group"]]:
        for key, value in zip(self.items[::2], self.items[1::2], strict=True):
            assert isinstance(key, Word)
            yield key, value


def parse(source: Source, start: int) -> Iterator[tuple[Group, bool]]:
    """Each outermost group from `start` on, and whether a comma came before it.

    Assignments such as `tree =` before a group are passed over.
    """
    tokens = _tokens(source, start)
    after_comma, stray = False, None
    for kind, word in tokens:
        if kind == "word" or (kind == "mark" and word.text in "=:"):
            stray = stray or word if kind == "word" else None
        elif stray is None and kind == "mark" and word.text in _CLOSERS:
            yield _group(source, word, tokens), after_comma
            after_comma = False
        elif stray is None and kind == "mark" and word.text in ",;":
            after_comma = word.text == ","
        else:
            stray = stray or word
            break
    if stray is not None:
        raise source.error(stray.at, f"{quote(stray.text)} is outside the tree's brackets.")


def _group(source: Source, opener: Word, tokens: Iterator[tuple[str, Word]]) -> Group:
    """Reads up to the bracket that closes `opener`."""
    open_groups = [Group(*opener)]
    last = opener.text
    for kind, word in tokens:
        group, mark = open_groups[-1], word.text if kind == "mark" else ""
        if group.bracket == "{" and _holds_list(group, last, mark):
            group.bracket = "["
        _check_order(source, group, last, mark, word)
        last = mark
        if mark in _CLOSERS:
            open_groups.append(Group(*word))
            group.items.append(open_groups[-1])
            if len(open_groups) > MAX_NESTING:
                raise too_deep()
        elif mark == _CLOSERS[source.text[group.at]]:
            open_groups.pop()
            if not open_groups:
                return group
        elif not mark:
            group.items.append(word)
    group = open_groups[-1]
    raise source.error(group.at, f'this "{source.text[group.at]}" is never closed.')


def _holds_list(braces: Group, last: str, mark: str) -> bool:
    """Whether braces begin with more braces, or with a number that is no key."""
    if not braces.items:
        return mark == "{"
    first = braces.items[0]
    is_alone = len(braces.items) == 1 and not last and mark in (",", "}")
    return is_alone and isinstance(first, Word) and is_number(first.text)


def _check_order(source: Source, group: Group, last: str, mark: str, word: Word) -> None:
    """Refuses a token that cannot come next. A word's `mark`, and then `last`, is empty."""
    opener = source.text[group.at]
    closer = _CLOSERS[opener]
    starts_value = not mark or mark in _CLOSERS
    ends_item = mark == closer or (mark == "," and last not in (",", opener))
    if group.bracket != "{":
        fits, wanted = starts_value or ends_item, f'a value or "{closer}"'
    elif len(group.items) % 2 == 0:
        fits, wanted = not mark or ends_item, 'a name or "}"'
    elif last in (":", "="):
        fits, wanted = starts_value, "a value"
    else:
        fits, wanted = mark in (":", "="), "a colon"
    if mark in ('"', "'", "“", "\u2018"):
        raise source.error(word.at, "this quote is never closed.")
    if not fits:
        raise source.error(word.at, f"expected {wanted}, not {quote(word.text)}.")


def _tokens(source: Source, start: int) -> Iterator[tuple[str, Word]]:
    """Each word and mark. A quoted string is a word without its quotes. `max(` is as `(max`."""
    first = source.text[start]
    pattern = _LISP_TOKEN if first == "(" else _FORMULA_TOKEN if first.isalpha() else _LIST_TOKEN
    for match in pattern.finditer(source.text, start):
        source.tick()
        kind, at = match.lastgroup, match.start()
        if pattern is _FORMULA_TOKEN and (sign := _SUM.match(source.text, at)):
            raise source.error(sign.end() - 1, "a formula cannot add or subtract.")
        if kind == "string":
            yield "word", Word(_unquote(source, Word(match[0], at)), at)
        elif kind == "call":
            yield "mark", Word("(", match.end() - 1)
            yield "word", Word(match["call"], at)
        elif kind == "float":
            yield "word", Word(match["sign"] + match["float"], at)
        elif kind in ("word", "mark"):
            yield kind, Word(match[0], at)


def _unquote(source: Source, string: Word) -> str:
    inside = string.text[1:-1]
    if "\\" not in inside:
        return inside
    quotes = {"\\'": "'", '"': '\\"'}
    as_json = re.sub(r'\\.|"', lambda escape: quotes.get(escape[0], escape[0]), inside)
    try:
        return str(json.loads(f'"{as_json}"', strict=False))
    except ValueError:
        raise source.error(string.at, "this string has an escape that JSON lacks.") from None
