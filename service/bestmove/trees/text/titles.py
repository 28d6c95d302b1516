"""The words above a tree are passed over, unless they would change its answer."""

import re

from bestmove.trees.text.source import Source, Word, quote

_PLAYER = re.compile(
    r"""(?<![a-z]) (?:
        (?: mini? [-/ ]? max | max [-/ ]? min | m(?:in|ax) \ (?:and|&|vs\.?) \ m(?:in|ax) )
      | \d \ ? min (?=\W*$)
      | (?P<player> min | max ) (?:imi[sz](?:er|ing|es))?
    ) (?![a-z])""",
    re.VERBOSE | re.IGNORECASE,
)
"""A player's name. The branches without a group match words that only look like one."""
_SETTING = re.compile(
    r"(?:alpha|beta|α|β) ?= ?[-+−]?\d|max\w{0,30} ?[:=] ?false", flags=re.IGNORECASE
)
_LEAVES = re.compile(r"[:=](?:[\s,;\[(]++[-+−]?[\d.]++){2}[-+−\d\s.,;\])]*+$")


def check_mover(source: Source, words: Word, root: str) -> None:
    """Refuses words that name the other player first, when `root` says who moves."""
    named = next((match for match in _PLAYER.finditer(words.text) if match["player"]), None)
    if named and (player := named["player"].lower()) != root:
        raise source.error(
            words.at + named.start(),
            f'this says {player.upper()}, but {root.upper()} moves first. Set "root" to '
            f'"{player}", or remove the word.',
        )


def check_title(source: Source, title: Word, root: str) -> None:
    check_mover(source, title, root)
    if setting := _SETTING.search(title.text):
        raise source.error(
            title.at + setting.start(),
            'a title sets nothing. Remove it, and use the options "root", "alpha" and "beta".',
        )
    if _LEAVES.search(title.text):
        raise source.error(
            title.at, f"is {quote(title.text)} part of the tree? Write all of it in one form."
        )
