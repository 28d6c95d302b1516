"""Walks a played game backwards, and weighs each move against the best."""

import time

from msgspec.structs import replace

from bestmove.answers import Comparisons
from bestmove.control import UNLIMITED, Control
from bestmove.games.answers import MoveValue, SearchAnswer, SearchStats, chosen_move
from bestmove.games.catalog import name_of
from bestmove.games.custom import Custom
from bestmove.games.requests import GameRequest, SearchRequest
from bestmove.games.run import KeptTable, history_of, search_position, set_up
from bestmove.games.win_chance import win_chance

_BEST_SHARE = 0.8
"""The part of a move's time that may go into finding the best. The played move has the rest."""


class Replay:
    """A game's moves. All its searches share one table, so each helps with the move before."""

    def __init__(
        self, game: str | Custom, request: GameRequest, control: Control = UNLIMITED
    ) -> None:
        self._name = name_of(game)
        self._position = set_up(game, request, control)
        self._control = control
        self._table = KeptTable()
        self.start = self._position.first_notation()
        self.history = history_of(self._position, control)

    def weigh(
        self,
        ply: int,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time_ms: float | None = None,
    ) -> tuple[SearchAnswer, MoveValue]:
        """The best move at a ply (from 1), and the played one, which is never worth more.

        Later moves are taken back for good, so the last ply comes first.
        """
        self._position.take_back_to(ply - 1)
        played = self.history[ply - 1].move
        started = time.monotonic()
        request = SearchRequest(depth=depth, nodes=nodes, time_ms=time_ms, lookup=True)
        best = self._search(replace(request, time_ms=time_ms and time_ms * _BEST_SHARE), started)
        if best.best_move == played:
            return best, chosen_move(best)
        same_depth = depth or (None if best.exact else max(best.stats.depth, 1))
        own = self._search(replace(request, depth=same_depth, search_moves=[played]), started)
        chosen = own if own.value > best.value and not best.exact else best
        return _with_work_of(chosen, best, own), self._capped(chosen_move(own), chosen)

    def _search(self, request: SearchRequest, started: float) -> SearchAnswer:
        left = self._control.remaining_ms(None)
        longest = None if left is None else left + (time.monotonic() - started) * 1000
        control = replace(self._control, arrived=started, longest_ms=longest)
        return search_position(self._name, self._position, request, control, table=self._table)

    def _capped(self, played: MoveValue, best: SearchAnswer) -> MoveValue:
        """What is proven of the best move bounds an estimate of any other."""
        if not best.exact or played.outcome is not None:
            return played
        value = min(played.value, best.value)
        outcome = best.outcome if best.outcome == "loss" else None
        chance = win_chance(self._name, value, outcome)
        return replace(played, value=value, outcome=outcome, win_chance=chance)


def _with_work_of(answer: SearchAnswer, first: SearchAnswer, second: SearchAnswer) -> SearchAnswer:
    leaves = first.comparisons.with_pruning + second.comparisons.with_pruning
    work = {
        name: getattr(first.stats, name) + getattr(second.stats, name)
        for name in SearchStats.__struct_fields__
        if name != "depth"
    }
    return replace(
        answer, comparisons=Comparisons(None, leaves), stats=replace(answer.stats, **work)
    )
