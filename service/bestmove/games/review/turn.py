"""A position of a reviewed game: its played move, weighed against the best of the others."""

from msgspec.structs import replace

from bestmove.games.answers import PlayedMove, SearchAnswer
from bestmove.games.requests import SearchRequest
from bestmove.games.review.verdicts import Scale, Verdict

SUSPECT_LOSS = 0.035
"""A move that seems to lose this much is searched again."""
GRAVE_LOSS = 0.065
"""One that still loses this much may be a mistake, and is searched once more."""
_SURPRISE = 0.035
"""Two searches whose winning chances differ by this much have not seen the same things."""


class Turn:
    """What is known so far. The game's last position has no `move` and no `after`."""

    def __init__(
        self,
        scale: Scale,
        move: PlayedMove | None,
        after: "Turn | None",
        alternatives: list[str],
        can_claim_draw: bool,
        doubt: float,
    ) -> None:
        self._scale, self._move, self.after, self._doubt = scale, move, after, doubt
        self.alternatives, self.can_claim_draw = alternatives, can_claim_draw
        self.effort = 0
        """The nodes with which it was last searched again."""
        self.is_suspect = self.is_grave = False

    def take(self, found: SearchAnswer, request: SearchRequest) -> None:
        """Takes in a search of all the moves, in place of any earlier one."""
        self.found, self.request = found, request
        self.rival = found if found.best_move in self.alternatives else None
        """A search that chose the best of the alternatives."""
        self.weigh()

    def weigh(self) -> None:
        """Sets `played`, `best` and the position's `worth`, by the next position's."""
        if not self._move or not self.after:
            is_draw = self.can_claim_draw
            self.worth = Verdict(0, "draw", exact=True) if is_draw else Verdict.of(self.found)
            return
        scale, turn_changes = self._scale, self.after.found.to_move != self.found.to_move
        self._weighed_by = self.after.worth
        sequel = scale.before(self._move, self.after.worth, turn_changes)
        if self.after.can_claim_draw and sequel.outcome != "draw":
            # The game went on, but the claim that nobody made would spoil any proof.
            sequel = replace(sequel, outcome=None, exact=False, plies_to_end=None)
        self.played = sequel if self.after.can_claim_draw else self._within_proof(sequel)
        self.worth = self.best = self._best()
        choice = self.best, self.played, self._move.to_move
        blame, judgement = scale.blame(*choice), scale.judge(*choice)
        is_proven = self.best.outcome and sequel.outcome
        is_unknown = scale.loss(self.best, self.played) is None
        is_unclear = scale.needs_proof or is_unknown or self.played != sequel
        self.is_grave = not is_proven and (
            is_unclear or judgement == "blunder" or blame >= GRAVE_LOSS
        )
        self.is_suspect = self.is_grave or (not is_proven and blame >= SUSPECT_LOSS)
        if judgement and scale.needs_proof and not self._is_proven_worse():
            self.best = replace(self.played, exact=False)
            self.worth = self.worth if self.worth.outcome else scale.as_estimate(self.played)

    @property
    def win_chance(self) -> float | None:
        return self._scale.chance(self.played)

    @property
    def is_stale(self) -> bool:
        return self.after is not None and self.after.worth is not self._weighed_by

    @property
    def is_surprised(self) -> bool:
        """Whether the position is worth something else than its own search found."""
        worse, better = sorted([self.worth, Verdict.of(self.found)], key=lambda each: each.value)
        loss = self._scale.loss(better, worse)
        return loss is None or loss >= _SURPRISE

    @property
    def needs_rival(self) -> bool:
        """Whether the played move was found best, but has turned out to be worth less."""
        if self.rival or not self.alternatives:
            return False
        if self.played.outcome in ("loss", "draw") and not self.worth.outcome:
            return True
        return self.played.value < self.found.value and self.is_surprised

    def _within_proof(self, played: Verdict) -> Verdict:
        """A position's proof settles its played move if that is the best, and else bounds it."""
        found = self.found
        if not found.outcome or played.exact:
            return played
        proof = replace(Verdict.of(found), pv=played.pv, move_text=played.move_text)
        if self.rival is not found:
            return proof if found.exact or not played.outcome else played
        if found.outcome == "loss" and not played.outcome:
            return replace(proof, value=min(played.value, found.value), exact=False)
        return replace(played, value=min(played.value, found.value)) if found.exact else played

    def _best(self) -> Verdict:
        """The better of the played move and its rival, with what is proven of the position."""
        played = self.played
        if not self.alternatives:
            return played
        others, covers_all = Verdict.of(self.rival or self.found), self.rival is self.found
        best = played
        is_surer = others.value == played.value and others.outcome and not played.outcome
        if self.rival and (others.rank > played.rank or is_surer):
            best = self._scale.doubted(others, played, self._doubt)
        outcome = best.outcome if others.outcome and (played.outcome or covers_all) else None
        return replace(
            best,
            outcome="win" if "win" in (played.outcome, best.outcome) else outcome,
            exact=best.exact and others.exact and (played.exact or covers_all),
        )

    def _is_proven_worse(self) -> bool:
        """Whether both outcomes are proven, or one move ends the game sooner than the other can."""
        played, best = self.played, self.best
        assert self.rival
        assert self.after
        if played.outcome and best.outcome:
            return True
        if played.outcome == "loss":
            return self.rival.stats.depth >= (played.plies_to_end or 0)
        return best.outcome == "win" and self.after.found.stats.depth + 1 >= (
            best.plies_to_end or 0
        )
