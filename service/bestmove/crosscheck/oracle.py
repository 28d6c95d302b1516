"""The true values that a search is held to."""

import functools

from bestmove import reference
from bestmove.crosscheck.cases import Case, Evidence, position_of, without
from bestmove.crosscheck.subjects import ask_core, checks_of, game_of
from bestmove.errors import LimitReachedError
from bestmove.games.answers import SearchAnswer


class Oracle:
    """Answers questions about one position with textbook alpha-beta.

    The reference answers those that it can afford. Deeper ones, at which faults in the table begin
    to show, go to the core's own textbook search: it has no table, and other cases hold it to the
    reference node for node.
    """

    def __init__(self, case: Case) -> None:
        self._position = position_of(case)
        self._checks = checks_of(case["game"])
        self._sources: list[Evidence] = []
        self._ask = functools.cache(self._work_out)

    @property
    def evidence(self) -> Evidence:
        """The weakest source of an answer so far."""
        return min(self._sources, default=Evidence.RULES)

    def best_of(self, moves: list[str], depth: int | None) -> SearchAnswer | None:
        """The best of these moves, to `depth` or to the end. None if that costs too much."""
        return self._ask("alphabeta", tuple(moves), depth)

    def leaves(self, moves: list[str], depth: int | None) -> int | None:
        """The leaves that minimax evaluates."""
        answer = self._ask("minimax", tuple(moves), depth)
        return None if answer is None else answer.comparisons.with_pruning

    def _work_out(
        self, algorithm: str, moves: tuple[str, ...], depth: int | None
    ) -> SearchAnswer | None:
        case = self._position | {"algorithm": algorithm, "search_moves": moves, "depth": depth}
        answer = ask_within(case, self._checks.core_nodes)
        if answer is None:
            return None
        if answer.stats.nodes > self._checks.reference_nodes:
            self._sources.append(Evidence.TEXTBOOK)
            return answer
        self._sources.append(Evidence.REFERENCE)
        return ask_reference(case)


def ask_within(case: Case, nodes: int) -> SearchAnswer | None:
    """The core's answer in a textbook mode, unless it needs more nodes than these."""
    try:
        return ask_core(case | {"nodes": nodes})
    except LimitReachedError:
        return None


def ask_reference(case: Case) -> SearchAnswer:
    return reference.search(game_of(case), **without(case, "game"))
