"""Walks a played game backwards, and weighs each move against the best."""

import time

from msgspec.structs import replace

from bestmove.answers import Comparisons
from bestmove.control import UNLIMITED, Control
from bestmove.games.answers import MoveValue, Outcome, SearchAnswer, SearchStats, chosen_move
from bestmove.games.catalog import conventions_of, name_of
from bestmove.games.model.file import model_of
from bestmove.games.python.custom import Custom
from bestmove.games.requests import GameRequest, SearchRequest
from bestmove.games.run import KeptTable, history_of, search_position, set_up

_BEST_SHARE = 0.8
"""The part of a move's time that may go into finding the best. The played move has the rest."""
_SURPRISE = 0.05
"""Two searches whose winning chances differ by this much have not seen the same things."""

_FOR_OPPONENT: dict[Outcome | None, Outcome] = {"win": "loss", "loss": "win", "draw": "draw"}


class Replay:
    """A game's moves. All its searches share one table, so each helps with the move before."""

    def __init__(
        self, game: str | Custom, request: GameRequest, control: Control = UNLIMITED
    ) -> None:
        self._model = model_of(name_of(game))
        self._plies_to_mate = conventions_of(game).plies_to_mate
        self._position = set_up(game, request, control)
        self._control = control
        self._table = KeptTable()
        self._bests: dict[int, SearchAnswer] = {}
        """By ply, the best moves found so far."""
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
        self._position.take_back_to(ply)
        sequel = None if self._position.describe()["can_claim_draw"] else self._bests.get(ply + 1)
        self._position.take_back_to(ply - 1)
        played = self.history[ply - 1].move
        started = time.monotonic()
        request = SearchRequest(depth=depth, nodes=nodes, time_ms=time_ms, lookup=True)
        best = self._search(replace(request, time_ms=time_ms and time_ms * _BEST_SHARE), started)
        again = replace(request, depth=depth or (None if best.exact else max(best.stats.depth, 1)))
        own = best
        if best.best_move != played:
            own = self._search(replace(again, search_moves=[played]), started)
            best = _with_work_of(best, best, own)
        if own.outcome is None and sequel and self._sequel_outranks_estimate(sequel, own):
            own = self._valued_by(sequel, own)
            if best.best_move == played:
                best = self._best_beside(own, again)
        if own.value > best.value and not best.exact:
            # The played move may be proven, but not that no other is better.
            best = replace(own, exact=False, comparisons=best.comparisons, stats=best.stats)
        self._bests[ply] = best
        return best, self._capped(chosen_move(own), best)

    def _valued_by(self, sequel: SearchAnswer, own: SearchAnswer) -> SearchAnswer:
        """A move is worth what the position after it is worth."""
        value, outcome, plies = sequel.value, sequel.outcome, sequel.plies_to_end
        if plies and plies == self._plies_to_mate(value):
            value += -1 if value > 0 else 1
        if sequel.to_move != own.to_move:
            value, outcome = -value, _FOR_OPPONENT.get(outcome)
        return replace(
            own,
            value=value,
            outcome=outcome,
            exact=sequel.exact,
            plies_to_end=plies and plies + 1,
            win_chance=self._model.win_chance(value, outcome),
            pv=own.pv[:1] + sequel.pv,
            pv_text=own.pv_text[:1] + sequel.pv_text,
        )

    def _best_beside(self, own: SearchAnswer, request: SearchRequest) -> SearchAnswer:
        """The played move looked best, but has turned out to be worth something else."""
        others: list[str | int] = [m for m in self._position.legal_moves() if m != own.best_move]
        if not others:
            return own
        other = self._search(replace(request, search_moves=others), time.monotonic())
        best = other if other.value > own.value else own
        return _with_work_of(replace(best, exact=own.exact and other.exact), own, other)

    def _search(self, request: SearchRequest, started: float) -> SearchAnswer:
        left = self._control.remaining_ms(None)
        longest = None if left is None else left + (time.monotonic() - started) * 1000
        control = replace(self._control, arrived=started, longest_ms=longest)
        return search_position(self._model, self._position, request, control, table=self._table)

    def _capped(self, played: MoveValue, best: SearchAnswer) -> MoveValue:
        """What is proven of the best move bounds an estimate of any other."""
        if not best.exact or played.outcome is not None:
            return played
        value = min(played.value, best.value)
        outcome = best.outcome if best.outcome == "loss" else None
        chance = self._model.win_chance(value, outcome)
        return replace(played, value=value, outcome=outcome, win_chance=chance)

    def _sequel_outranks_estimate(self, sequel: SearchAnswer, own: SearchAnswer) -> bool:
        """Whether the search after a move has a proof, or saw further and found a surprise."""
        if sequel.outcome:
            # Where the best move is mated, so is every other.
            is_mate = self._plies_to_mate(sequel.value) is not None
            return sequel.exact or sequel.outcome == "win" or is_mate
        is_shallower = sequel.stats.depth < own.stats.depth
        if sequel.win_chance is None or own.win_chance is None or is_shallower:
            return False
        after = sequel.win_chance if sequel.to_move == own.to_move else 1 - sequel.win_chance
        return abs(after - own.win_chance) >= _SURPRISE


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
