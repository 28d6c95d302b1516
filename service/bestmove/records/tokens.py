"""PGN's form, which PDN shares, as the core cuts it up."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bestmove._core import games as core


class Token(NamedTuple):
    """See cpp/game/tokens.hpp."""

    kind: Literal["tag", "comment", "note", "open", "close", "quoted", "moves"]
    text: str
    is_closed: bool = True
    name: str = ""
    value: str = ""


def tokenise(text: str) -> Iterator[Token]:
    """In order, the tokens make up the whole text."""
    content, at = text.encode(), 0
    while at < len(content):
        fields, at = core.token_at(content, at)
        yield Token._make(fields)
