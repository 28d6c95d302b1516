"""What a move or a position is worth, and what a move gave away."""

import copy
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bestmove._core import games as core
from bestmove.games.answers import Judgement, MoveValue, Outcome, PlayedMove, SearchAnswer
from bestmove.games.model.model import Model
from bestmove.games.model.stage import Stage

LEAST_LOSS: dict[Judgement, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}
QUICK_WIN_PLIES = 9
"""Missing a win this near is a blunder. Beside a farther one, a move may only lack its proof."""

_DOUBT_SHARE, _DOUBT_LOG_ODDS = 0.25, 0.1
"""This share of an estimated loss is forgiven, up to the value that shifts the odds by so much."""
_CERTAIN = 0.9999
_UNDERDOG = 0.25
"""A side that starts a game with less than this chance has too little of it to give away."""
_LONGEST_LINE = 30
_FOR_OPPONENT: dict[Outcome | None, Outcome] = {"win": "loss", "loss": "win", "draw": "draw"}


class Verdict(msgspec.Struct, frozen=True):
    """A value for the mover, and its line. Where there is an `outcome`, it is proven."""

    value: float
    outcome: Outcome | None = None
    exact: bool = False
    plies_to_end: int | None = None
    pv: list[str] = []
    move_text: str = ""

    @classmethod
    def of(cls, found: SearchAnswer) -> "Verdict":
        text = found.best_move_text or ""
        return cls(found.value, found.outcome, found.exact, found.plies_to_end, found.pv, text)

    @classmethod
    def of_move(cls, move: MoveValue) -> "Verdict":
        return cls(move.value, move.outcome, move.exact, move.plies_to_end, move.pv, move.move_text)

    @property
    def rank(self) -> tuple[float, int]:
        """Of equal values, a quicker win and a slower loss are the better."""
        plies = self.plies_to_end or 0
        return self.value, -plies if self.outcome == "win" else plies


class Weighed(NamedTuple):
    """A played move beside the best one, and the leaves that it took to tell."""

    ply: int
    played: Verdict
    best: Verdict
    win_chance: float | None
    leaves: int


class Scale:
    """Compares the verdicts of one game."""

    def __init__(self, model: Model, conventions: core.Conventions, needs_proof: bool) -> None:
        self._model, self._conventions = model, conventions
        self.needs_proof = needs_proof
        """Whether an estimate is too little to blame a move."""
        self._odds_against: dict[str, float] = {}
        self._stage: Stage | None = None

    def at(self, stage: Stage) -> "Scale":
        """For the verdicts of one position. It goes on sharing what is known of the start.

        A stall is left out, since a mistake's refutation would end it.
        """
        scale = copy.copy(self)
        scale._stage = stage[0], 0
        return scale

    def allow_for_start(self, side: str, chance: float) -> None:
        """Takes in a side's chance at the game's start."""
        if 0 < chance < _UNDERDOG:
            self._odds_against[side] = (1 - chance) / chance

    def before(self, played: PlayedMove, after: Verdict, turn_changes: bool) -> Verdict:
        """A move is worth what the position after it is worth."""
        value, outcome, plies = after.value, after.outcome, after.plies_to_end
        if self._conventions.plies_to_mate(slower := value - (1 if value > 0 else -1)):
            value = slower
        if turn_changes:
            value, outcome = 0 - value, _FOR_OPPONENT.get(outcome)
        plies = None if plies is None else plies + 1
        pv = [played.move, *after.pv][: plies or _LONGEST_LINE]
        return Verdict(value, outcome, after.exact, plies, pv, played.move_text)

    def as_estimate(self, verdict: Verdict) -> Verdict:
        """For a result that may not hold. A forced win becomes a very large lead."""
        most = 2 * self._model.curve.values[-1] if self._model.curve else 0
        value = min(max(verdict.value, -most), most)
        return replace(verdict, value=value, outcome=None, exact=False, plies_to_end=None)

    def doubted(self, better: Verdict, played: Verdict, doubt: float) -> Verdict:
        """The benefit of the doubt: the best of many estimates tends to be too high."""
        curve = self._model.curve
        if better.outcome or played.outcome or not curve or not self.loss(better, played):
            return better
        most = _DOUBT_LOG_ODDS * curve.values[-1] / curve.log_odds[-1]
        value = better.value - doubt * min(most, _DOUBT_SHARE * (better.value - played.value))
        is_whole = isinstance(better.value, int) and isinstance(played.value, int)
        return replace(better, value=round(value) if is_whole else round(value, 4))

    def chance(self, verdict: Verdict) -> float | None:
        return self._model.win_chance(verdict.value, verdict.outcome, stage=self._stage)

    def loss(self, best: Verdict, played: Verdict, odds: float = 1) -> float | None:
        """None if it is unknown. Beside an estimate, a proven margin counts as one too.

        The mover's odds of winning are first multiplied by `odds`.
        """
        if played.value >= best.value or played.outcome == "win":
            return 0
        is_margin = not best.plies_to_end and not played.plies_to_end
        if is_margin and not (best.outcome and played.outcome):
            best, played = replace(best, outcome=None), replace(played, outcome=None)
        higher, lower = self.chance(best), self.chance(played)
        if higher is None or lower is None:
            return None
        higher, lower = (odds * chance / (1 + (odds - 1) * chance) for chance in (higher, lower))
        return round(max(0, higher - lower), 6)

    def blame(self, best: Verdict, played: Verdict, side: str) -> float:
        """The loss, or more if the move would have lost more after an even start."""
        odds = {1, self._odds_against.get(side, 1)}
        return max(self.loss(best, played, each) or 0 for each in odds)

    def judge(self, best: Verdict, played: Verdict, side: str) -> Judgement | None:
        is_quick_win = best.outcome == "win" and 0 < (best.plies_to_end or 0) <= QUICK_WIN_PLIES
        if is_quick_win and (self.chance(played) or 0) < _CERTAIN:
            return "blunder"
        blame = self.blame(best, played, side)
        return next((name for name, least in LEAST_LOSS.items() if blame >= least), None)
