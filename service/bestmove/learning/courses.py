"""How a game is taught: a built-in game by its own recipe, and a user's game by its plan."""

import math
from typing import Protocol

from msgspec.structs import replace

from bestmove._core import games as core
from bestmove.errors import InvalidRequestError
from bestmove.games.model.model import Model, Network, Shape
from bestmove.games.python.custom import Custom
from bestmove.learning.designs import Design, designs_for
from bestmove.learning.fit import Fit, Schedule
from bestmove.learning.kinship import kinship_of, periodic_kinship
from bestmove.learning.plan import Plan
from bestmove.learning.replay import Replay
from bestmove.learning.self_play import self_play_of
from bestmove.learning.weights import from_network, to_network, widened

Settings = dict[str, int]

_TD_LAMBDA = 0.7
_MANY_GAMES = 2000


class Course(Protocol):
    settings: Settings
    """The search's, to begin with."""

    def passes(self, games: int) -> float:
        """How often a position is learned from, at most, once there are so many games."""

    def replay(self) -> Replay: ...
    def fit(self, start: Network | None) -> Fit:
        """Goes on from `start`, if it can."""

    def recipe(self, plies: float, lessons: int) -> dict[str, float]:
        """What to change in the Recipe, for games of so many plies, after so many lessons."""

    def nodes(self, per_ms: float, seconds: float, progress: float) -> int:
        """For a move of self-play, in a run of so many seconds."""


class BuiltInCourse:
    def __init__(self, game: core.SelfPlay, model: Model) -> None:
        self._game, self._shape = game, Shape(*game.shape())
        self.settings = model.selectivity

    def passes(self, games: int) -> float:
        return 8

    def replay(self) -> Replay:
        shape = self._shape
        return Replay(
            self._game, 8 * 2**30, shape.first_line_code + shape.lines * shape.line_inputs
        )

    def fit(self, start: Network | None) -> Fit:
        recipe = self._game.recipe
        schedule = Schedule(recipe.batch, recipe.rate, recipe.decay, recipe.damping)
        kinship = periodic_kinship(self._shape.inputs, recipe.kin_period)
        fit = Fit(self._shape, schedule, kinship=kinship)
        if start:
            fit.go_on_from(start)
        return fit

    def recipe(self, plies: float, lessons: int) -> dict[str, float]:
        return {}

    def nodes(self, per_ms: float, seconds: float, progress: float) -> int:
        return 500

    def resized(self, model: Model) -> Model:
        """What can be kept of a model that was made before the game's network changed."""
        old, shape = model.network, self._shape
        if old is None or old.shape == shape:
            return model
        if old.shape != shape._replace(hidden=shape.hidden // 2):
            raise InvalidRequestError(
                f"The model does not fit the network that {model.game} has. Delete it first.", "out"
            )
        return replace(model, network=to_network(widened(from_network(old), shape), shape))


class UserCourse:
    def __init__(self, game: str | Custom, name: str, plan: Plan) -> None:
        self._game, self._name, self._plan = game, name, plan
        self.designs = designs_for(plan)
        self.settings = {"reduction": 100, "futility": 200, "aspiration": 60, "table_depth": 1}
        self.changes: list[Settings] = [
            {"ordering_depth": 3, "late_moves": 3},
            {"futility": 90},
            {"futility": 0},
            {"reduction": 160},
            {"reduction": 50},
        ]
        if plan.few_moves:
            self.settings["quiescence_moves"] = plan.few_moves
            self.changes += [{"quiescence_moves": moves} for moves in (plan.few_moves, 0)]
        if plan.has_dice:  # Their search has no settings.
            self.settings, self.changes = {}, []

    def passes(self, games: int) -> float:
        """A network soon knows a few games by heart, and then plays worse than none."""
        most = 16 * math.sqrt(len(self._plan.symmetries) or 1)
        return max(2, most * min(1, games / _MANY_GAMES))

    def replay(self) -> Replay:
        blank = Network(self.designs[0].shape, b"", self._plan.inputs)
        sampler = self_play_of(self._game, Model(self._name, blank), {})
        return Replay(sampler, 2**30, self._plan.features)

    def fit(self, start: Network | None) -> Fit:
        if start and start.inputs:
            seen = replace(start.inputs, estimate_weight=self._plan.inputs.estimate_weight)
            for design in self.designs:
                if (design.shape, design.inputs) == (start.shape, seen):
                    fit = self.fit_of(design)
                    fit.go_on_from(start)
                    return fit
        return self.fit_of(self.designs[0])

    def fit_of(self, design: Design) -> Fit:
        plan, batch = self._plan, min(max(design.shape.weights // 256, 512), 2048)
        active = 30 + len(plan.inputs.sites) / 4 + len(design.inputs.patterns)
        schedule = Schedule(
            batch,
            rate=0.04 / math.sqrt(active),
            decay=0.03,
            damping=0.1,
            window=0.6,
            most_window=max(2_000_000, 8 * design.shape.weights),
        )
        kinship = kinship_of(design, plan.boards)
        return Fit(design.shape, schedule, design.inputs, plan.symmetries, kinship)

    def recipe(self, plies: float, lessons: int) -> dict[str, float]:
        """A new network's scores say nothing, so its labels come from the results."""
        plan, trust = self._plan, 1 - 0.5 ** (lessons / 8)
        return {
            "random_moves": trust * min(0.08, (1 if plan.has_dice else 3) / plies),
            "td_lambda": 1 - trust * (1 - _TD_LAMBDA),
            "longest_game": max(300, round(4 * plies)) if plan.may_loop else 10_000,
            "discount": 0.997 if plan.may_loop and not plan.has_dice else 1,
        }

    def nodes(self, per_ms: float, seconds: float, progress: float) -> int:
        """Searches grow deeper as the run goes on. With dice, one ply teaches the most.

        A fast game spends its speed half on deeper searches, and half on more of them.
        """
        per_ms = min(per_ms, math.sqrt(1000 * per_ms))
        milliseconds = 0.2 * math.sqrt(seconds / 600) * (0.35 + 1.3 * progress)
        least = 2 * self._plan.branching + 10
        return 1 if self._plan.has_dice else round(max(least, per_ms * milliseconds))
