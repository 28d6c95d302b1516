"""The options that a chess interface may set."""

from collections.abc import Iterator
from typing import NamedTuple

from bestmove.control import DEFAULT_TABLE_MB
from bestmove.errors import InvalidRequestError
from bestmove.games.requests import MAX_THREADS
from bestmove.uci.commands import read_number, sections


class Spin(NamedTuple):
    default: int
    min: int
    max: int


SPINS = {
    "Hash": Spin(DEFAULT_TABLE_MB, 1, 16_384),
    "Threads": Spin(1, 1, MAX_THREADS),
    "MultiPV": Spin(1, 1, 256),
    "Level": Spin(10, 1, 10),
    "Move Overhead": Spin(20, 0, 5000),
}


class Options:
    def __init__(self) -> None:
        self.values = {name: spin.default for name, spin in SPINS.items()}

    def declarations(self) -> Iterator[str]:
        for name, (default, least, most) in SPINS.items():
            yield f"option name {name} type spin default {default} min {least} max {most}"
        yield "option name Ponder type check default false"

    def set(self, words: list[str]) -> None:
        """Obeys `setoption`."""
        parts = sections(words, ("name", "value"))
        given = " ".join(parts.get("name", []))
        if given.lower() == "ponder":  # it only announces `go ponder`
            return
        name = next((name for name in SPINS if name.lower() == given.lower()), None)
        if name is None:
            raise InvalidRequestError(f"There is no option {given!r}. Try {', '.join(SPINS)}.")
        value, spin = read_number(name, parts.get("value", [])), SPINS[name]
        if not spin.min <= value <= spin.max:
            raise InvalidRequestError(f"{name} must be from {spin.min} to {spin.max}.")
        self.values[name] = value
