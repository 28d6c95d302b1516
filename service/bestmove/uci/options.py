"""The options that a chess interface may set."""

from collections.abc import Iterator
from typing import NamedTuple

from bestmove.control import DEFAULT_TABLE_MB
from bestmove.errors import InvalidRequestError
from bestmove.games.requests import MAX_ELO, MAX_THREADS, MIN_ELO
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
    "UCI_Elo": Spin(1500, MIN_ELO, MAX_ELO),
    "Move Overhead": Spin(20, 0, 5000),
}
CHECKS = {
    "Lookup": True,
    "Ponder": False,
    "UCI_LimitStrength": False,
    "UCI_ShowWDL": False,
    "UCI_Chess960": False,
}
"""`Ponder` only announces `go ponder`."""


class Options:
    def __init__(self) -> None:
        self.values = {name: spin.default for name, spin in SPINS.items()} | CHECKS

    def declarations(self) -> Iterator[str]:
        for name, (default, least, most) in SPINS.items():
            yield f"option name {name} type spin default {default} min {least} max {most}"
        for name, is_on in CHECKS.items():
            yield f"option name {name} type check default {str(is_on).lower()}"

    def set(self, words: list[str]) -> None:
        """Obeys `setoption`."""
        parts = sections(words, ("name", "value"))
        given = " ".join(parts.get("name", []))
        name = next((name for name in self.values if name.lower() == given.lower()), None)
        if name is None:
            names = ", ".join(self.values)
            raise InvalidRequestError(f"There is no option {given!r}. Try {names}.")
        read = _read_check if name in CHECKS else _read_spin
        self.values[name] = read(name, parts.get("value", []))


def _read_check(name: str, words: list[str]) -> int:
    word = " ".join(words).lower()
    if word not in ("true", "false"):
        raise InvalidRequestError(f"{name} must be true or false.")
    return word == "true"


def _read_spin(name: str, words: list[str]) -> int:
    value, spin = read_number(name, words), SPINS[name]
    if not spin.min <= value <= spin.max:
        raise InvalidRequestError(f"{name} must be from {spin.min} to {spin.max}.")
    return value
