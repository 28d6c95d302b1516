"""What all the checks share."""

from enum import IntEnum
from typing import Any

Case = dict[str, Any]

POSITION_FIELDS = ("game", "options", "position", "moves")


class Disagreement(Exception):
    """The core's answer to a case is wrong, or the reference's is."""


class Evidence(IntEnum):
    """What a case that passed was held to, from the weakest to the strongest."""

    RULES = 0
    """Its moves are legal; its value was too costly to confirm, or is only an estimate."""
    TEXTBOOK = 1
    """The core's textbook search, where the reference would have been too slow."""
    REFERENCE = 2


def expect(what: str, core: object, truth: object) -> None:
    if core != truth:
        raise Disagreement(f"{what}: the core has {core!r}, which should be {truth!r}.")


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Disagreement(fault)


def position_of(case: Case) -> Case:
    """The case without its search fields."""
    return {name: case[name] for name in POSITION_FIELDS if name in case}


def without(case: Case, *names: str) -> Case:
    return {name: value for name, value in case.items() if name not in names}


def mode_of(case: Case) -> str:
    """The heading under which a case about a game is counted."""
    if case == position_of(case):
        return "rules"
    if case == position_of(case) | {"lookup": True}:
        return "lookup"
    algorithm: str = case.get("algorithm", "engine")
    return "solve" if algorithm == "engine" and case.get("solve") else algorithm
