"""Reads the arguments of UCI's `position` and `go`."""

from collections.abc import Collection
from typing import NamedTuple

from bestmove.errors import InvalidRequestError

NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
_LARGEST = 10**12


class Setup(NamedTuple):
    fen: str | None = None
    moves: tuple[str, ...] = ()


class Go(NamedTuple):
    numbers: dict[str, int]
    search_moves: list[str]
    infinite: bool
    ponder: bool


def sections(words: list[str], keywords: Collection[str]) -> dict[str, list[str]]:
    """The words after each keyword. As UCI asks, words before the first are ignored."""
    found: dict[str, list[str]] = {}
    current: list[str] = []
    for word in words:
        if word.lower() in keywords:
            current = found[word.lower()] = []
        else:
            current.append(word)
    return found


def read_number(name: str, words: list[str]) -> int:
    try:
        return max(-_LARGEST, min(int(words[0]), _LARGEST))
    except (IndexError, ValueError):
        raise InvalidRequestError(f"{name} needs a whole number.") from None


def read_position(words: list[str]) -> Setup:
    parts = sections(words, ("startpos", "fen", "moves"))
    if not parts.get("fen") and parts.get("startpos") != []:
        raise InvalidRequestError("Write: position startpos|fen FEN [moves MOVE...]")
    return Setup(" ".join(parts.get("fen", [])) or None, tuple(parts.get("moves", [])))


def read_go(words: list[str]) -> Go:
    parts = sections(words, (*NUMBERS, "searchmoves", "infinite", "ponder"))
    numbers = {name: read_number(name, parts[name]) for name in NUMBERS if name in parts}
    return Go(numbers, parts.get("searchmoves", []), "infinite" in parts, "ponder" in parts)
