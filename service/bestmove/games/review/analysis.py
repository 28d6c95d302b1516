"""Minimax along a played game, which searches most where a move is to be blamed.

A move is worth what the position after it is worth, and a position is worth its played move or the
best of the others. So the value changes only at a move that is blamed for it.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bestmove.games.answers import SearchAnswer
from bestmove.games.requests import SearchRequest
from bestmove.games.review.budget import STEP, Budget
from bestmove.games.review.replay import Replay
from bestmove.games.review.turn import Turn
from bestmove.games.review.verdicts import Scale, Weighed

_OPEN_PLIES = 10
"""Confirming a move may revise so many of those after it."""
_OPENING_PLIES = 24
"""What a gambit gains lies beyond any search, so the doubt starts threefold and falls till then."""
_LINE_PLIES = 4
"""A position that is searched again gives half of its nodes to so many plies of its best line."""


class Analysis:
    """Walks the game backwards twice: to glance at every position, and then to confirm."""

    def __init__(self, replay: Replay, budget: Budget, scale: Scale) -> None:
        self._replay, self._budget, self._scale = replay, budget, scale
        self._plies = len(replay.history)
        self._turns: dict[int, Turn] = {}
        self._first_settled = self._plies + 1
        self._leaves = [0] * self._plies
        """By ply, the leaves that were evaluated for its move."""

    def moves(self) -> Iterator[Weighed]:
        """Each move once it is settled, the last first."""
        if not self._plies:
            return
        for ply in range(self._plies, -1, -1):
            self._glance(ply)
        if self._replay.may_start_lopsided:
            self._allow_for_start()
        for ply in range(self._plies - 1, -_OPEN_PLIES - 1, -1):
            if ply >= 0 and self._update(ply).is_suspect and not self._budget.is_late:
                self._confirm(ply)
            if ply + _OPEN_PLIES < self._plies:
                self._first_settled = settled = ply + _OPEN_PLIES
                played, best = self._turns[settled].played, self._turns[settled].best
                chance = self._turns[settled].win_chance
                yield Weighed(settled, played, best, chance, self._leaves[settled])

    def _glance(self, ply: int) -> None:
        replay, request = self._replay, self._budget.glance
        found = replay.search(ply, request, self._budget.control(ply))
        self._budget.save(found)
        self._count(ply, found)
        move = replay.history[ply] if ply < self._plies else None
        alternatives = replay.alternatives(ply) if move else []
        after, can_claim_draw = self._turns.get(ply + 1), replay.can_claim_draw(ply)
        doubt = 1 + 2 * max(0, 1 - ply / _OPENING_PLIES) if replay.has_opening else 1
        scale = self._scale.at(replay.stage(ply))
        self._turns[ply] = Turn(scale, move, after, alternatives, can_claim_draw, doubt)
        self._turns[ply].take(found, request)
        self._update(ply)

    def _allow_for_start(self) -> None:
        start = self._turns[0].found
        if start.win_chance is None:
            return
        for side in {move.to_move for move in self._replay.history}:
            is_first = side == start.to_move
            self._scale.allow_for_start(
                side, start.win_chance if is_first else 1 - start.win_chance
            )
        for ply in reversed(range(self._plies)):
            self._turns[ply].weigh()
            self._update(ply)

    def _confirm(self, first: int) -> None:
        """Searches the positions after and before a suspect move alike, with ever more nodes.

        That may cast suspicion on later moves, which then get the same.
        """
        efforts = self._efforts(first)
        for nodes in efforts:
            for ply in range(min(self._first_settled, self._plies) - 1, first - 1, -1):
                for position in (ply + 1, ply):
                    if (turn := self._update(ply)).is_suspect:
                        self._deepen(position, nodes if turn.is_grave else efforts[0])

    def _efforts(self, first: int) -> list[int]:
        """The nodes for each step, which leave a share for the suspects before ply `first`."""
        budget = self._budget
        if self._scale.needs_proof:
            # The last unproven position is the easiest, and those before it build on its proof.
            rising = [budget.left() // STEP**step for step in range(7, -1, -1)]
            return [nodes for nodes in rising if nodes >= budget.least]
        turns = [(ply, self._turns[ply]) for ply in range(first + 1)]
        suspect = {ply + later for ply, turn in turns if turn.is_suspect for later in (0, 1)}
        grave = {ply + later for ply, turn in turns if turn.is_grave for later in (0, 1)}
        most = budget.share(len(suspect) / STEP + max(2, len(grave)))
        return [max(budget.least, most // STEP), most]

    def _deepen(self, ply: int, nodes: int) -> None:
        """Searches a position again, and the next one too if the two then disagree."""
        turn, nodes = self._turns[ply], min(nodes, self._budget.left())
        if ply >= self._first_settled or turn.worth.outcome or nodes <= 2 * turn.effort:
            return
        if self._budget.is_late:
            return
        turn.effort = nodes
        request = SearchRequest(nodes=nodes - self._follow_line(ply, nodes), lookup=True)
        found = self._search(ply, request)
        if found.outcome or _goes_as_far(found, turn.found):
            turn.take(found, request)
        if turn.after and (turn.is_suspect or turn.is_surprised):
            self._deepen(ply + 1, nodes)
        self._update(ply)

    def _follow_line(self, ply: int, nodes: int) -> int:
        """Searches back along a position's best line, and returns the nodes that it took.

        A search then finds in the table what it would have pruned, such as a sacrifice's point.
        """
        if self._scale.needs_proof or nodes < 2 * self._budget.least:
            return 0
        line, share = self._turns[ply].worth.pv[:_LINE_PLIES], max(1, nodes // 2 // _LINE_PLIES)
        for plies in range(len(line), 0, -1):
            self._search(ply, SearchRequest(nodes=share, lookup=True), line[:plies])
        return min(len(line) * share, nodes // 2)

    def _update(self, ply: int) -> Turn:
        turn = self._turns[ply]
        if turn.is_stale:
            turn.weigh()
        if turn.needs_rival:
            turn.rival = self._search(ply, replace(turn.request, search_moves=[*turn.alternatives]))
            turn.weigh()
        return turn

    def _search(self, ply: int, request: SearchRequest, line: Sequence[str] = ()) -> SearchAnswer:
        found = self._replay.search(ply, request, self._budget.control(ply), line)
        self._budget.spend(found)
        self._count(ply, found)
        return found

    def _count(self, ply: int, found: SearchAnswer) -> None:
        self._leaves[min(ply, self._plies - 1)] += found.comparisons.with_pruning


def _goes_as_far(again: SearchAnswer, first: SearchAnswer) -> bool:
    if again.stop == "time":
        return again.stats.nodes >= first.stats.nodes
    return first.stop != "depth" or again.stats.depth >= first.stats.depth
