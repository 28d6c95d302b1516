"""A first look at a user's game, by random play."""

import math
import random
import statistics
import time
from numbers import Real
from typing import Any, NamedTuple

from bestmove._core import games as core
from bestmove.protocol import CHANCE, Game, defines

_MOST_GAMES, _MOST_STATES, _LONGEST_GAME = 400, 16_000, 2000
_LEAST_STATES = 500
_MOST_FEW, _LEAST_SHARE_WITH_FEW = 3, 0.08
_USUAL_LOGIT, _LEAST_LOGIT = 1.5, 0.05
"""What an estimate of the usual size in a random game is thought to be worth."""


class Survey(NamedTuple):
    states: list[Any]
    """Game after game, each from its start, without their last states."""
    lengths: list[int]
    outcomes: list[float]
    """Of the games that ended."""
    widths: list[int]
    """How many moves a player had, in each state."""
    has_dice: bool

    @property
    def branching(self) -> float:
        return statistics.fmean(self.widths or [1])

    def few_moves(self) -> int:
        """So few that they are likely forced on the mover, or 0 if it seldom has that few."""
        most = min(_MOST_FEW, int(self.branching / 3))
        count = sum(width <= most for width in self.widths)
        return most if count > _LEAST_SHARE_WITH_FEW * len(self.widths) else 0

    def estimate_weight(self, rules: Game[Any, Any]) -> float:
        """A first guess at what a unit of the game's own estimate adds to the network's logit.

        Self-play corrects it only slowly, since a network that scorns a lead also squanders it.
        """
        size, value_range = self.estimate_size(rules), self.value_range(rules)
        sizes, logit = {abs(outcome) for outcome in self.outcomes} - {0}, _USUAL_LOGIT
        if len(sizes) > 1 or (sizes and size > value_range / 10):  # It may be in their unit.
            logit = min(max(2 * size / value_range, _LEAST_LOGIT), logit)
        return size and logit / size

    def value_range(self, rules: Game[Any, Any]) -> float:
        """The size of the largest outcome, with room for larger ones if there are margins."""
        given: list[object] = [rules.win_value, rules.max_value if self.has_dice else None]
        bounds = [float(each) for each in given if isinstance(each, Real)]
        bound = min((each for each in bounds if 0 < each < math.inf), default=None)
        sizes = {abs(outcome) for outcome in self.outcomes} - {0}
        if not sizes:
            return float(bound or max(1, 10 * self.estimate_size(rules)))
        largest = max(sizes) * (1 if len(sizes) == 1 else 1.5)
        return float(min(largest, bound or largest))

    def estimate_size(self, rules: Game[Any, Any]) -> float:
        """The usual size of the game's own estimate, or 0 if it says nothing."""
        some = self.states[:: len(self.states) // 1000 + 1] if defines(rules, "estimate") else []
        sizes = [abs(float(rules.estimate(state))) for state in some]
        return statistics.median(filter(None, sizes)) if any(sizes) else 0

    def has_one_order(self, rules: Game[Any, Any]) -> bool:
        """Whether two calls of `moves` agree."""

        def names(state: Any) -> list[str]:
            return [rules.write_move(state, move) for move in rules.moves(state)]

        return all(names(s) == names(s) for s in self.states[:: len(self.states) // 100 + 1])


def survey(rules: Game[Any, Any], start: Any, deadline: float) -> Survey:
    """Unless time runs out, it is the same in every run."""
    generator, has_dice = random.Random(0), False
    states: list[Any] = []
    lengths, outcomes, widths = list[int](), list[float](), list[int]()
    while len(lengths) < _MOST_GAMES and len(states) < _MOST_STATES:
        state, length = start, 0
        while (outcome := rules.outcome(state)) is None and length < _LONGEST_GAME:
            states.append(state)
            moves, length = list(rules.moves(state)), length + 1
            if not moves:
                break
            if rules.to_move(state) == CHANCE:
                has_dice = True
            else:
                widths.append(len(moves))
            state = rules.play(state, generator.choice(moves))
        core.start_python(rules, state).perft(1)  # It explains a wrong outcome, or no moves.
        lengths.append(length)
        outcomes += [] if outcome is None else [float(outcome)]
        if len(states) > _LEAST_STATES and time.monotonic() > deadline:
            break
    return Survey(states, lengths, outcomes, widths, has_dice)
