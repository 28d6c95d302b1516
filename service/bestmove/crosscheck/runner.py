"""Runs cases until one fails, and shrinks that one."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from bestmove.crosscheck import games, trees
from bestmove.crosscheck.cases import Case, Disagreement, Evidence, mode_of
from bestmove.crosscheck.generator import game_cases
from bestmove.errors import Error

TREES = "trees"
TREES_PER_TURN = 8  # A tree costs far less than a position.
SHRINKING_TRIES = 1000


class Failure(NamedTuple):
    case: Case
    fault: Disagreement | Error


@dataclass
class Report:
    modes: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The cases that passed, by their game (or "trees") and their mode."""
    evidence: Counter[Evidence] = field(default_factory=Counter)
    failure: Failure | None = None


def random_cases(names: Iterable[str], seed: int) -> Iterator[Case]:
    """Without end, for each name in turn. A name's cases do not depend on the other names."""
    streams: list[Iterator[Case]] = []
    for name in names:
        rng = Random(f"{seed} {name}")
        if name == TREES:
            streams += [map(trees.generate, itertools.repeat(rng))] * TREES_PER_TURN
        else:
            streams.append(game_cases(name, rng))
    return map(next, itertools.cycle(streams))


def run(cases: Iterable[Case]) -> Report:
    report = Report()
    for case in cases:
        result = _try(case)
        if isinstance(result, Failure):
            report.failure = shrink(result)
            break
        report.evidence[result] += 1
        is_tree = "game" not in case
        report.modes[(TREES, trees.mode(case)) if is_tree else (case["game"], mode_of(case))] += 1
    return report


def shrink(failure: Failure) -> Failure:
    """Takes the first simpler case that fails in the same way, until there is none."""
    candidates = _simpler(failure.case)
    for _ in range(SHRINKING_TRIES):
        if (case := next(candidates, None)) is None:
            break
        result = _try(case)
        if isinstance(result, Failure) and type(result.fault) is type(failure.fault):
            failure, candidates = result, _simpler(case)
    return failure


def _simpler(case: Case) -> Iterator[Case]:
    try:
        yield from games.simpler(case) if "game" in case else trees.simpler(case)
    except Error:
        return  # The core refuses the case, and so cannot help to simplify it.


def _try(case: Case) -> Evidence | Failure:
    """Cases are valid requests, so refusing one is a fault too."""
    try:
        if "game" in case:
            return games.check(case)
        if difference := trees.compare(case):
            raise Disagreement(difference)
    except (Disagreement, Error) as fault:
        return Failure(case, fault)
    return Evidence.REFERENCE
