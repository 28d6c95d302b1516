"""A model, and how a search uses it."""

import functools
from typing import Annotated, NamedTuple

import msgspec

from bestmove._core import games as core
from bestmove.errors import DamagedDataError, InvalidRequestError
from bestmove.games.answers import Outcome
from bestmove.games.catalog import start_game
from bestmove.games.model.curve import Curve
from bestmove.games.model.draws import Draws, most_draws
from bestmove.games.model.inputs import MOVERS, Inputs
from bestmove.games.model.levels import (
    ELO_STEP,
    SAFE_LEAD,
    USUAL_LADDER,
    Handicap,
    Ladder,
    Ratings,
    Scale,
    along,
)
from bestmove.games.model.stage import Stage
from bestmove.games.requests import FULL_STRENGTH, MIN_ELO, SearchRequest

_PROVEN = {"win": 1, "draw": 0.5, "loss": 0}
_LEAST_CHANCE = 0.0001
"""The step in which chances are given, and so the least that an estimate can have."""
_WINNING_LOG_ODDS = 2.2
"""A chance of 90%."""


class Shape(NamedTuple):
    """A network's sizes, which cpp/knowledge/features.hpp explains."""

    inputs: int
    hidden: int
    views: int
    buckets: int
    local: int = 0
    tile_rows: int = 0
    tile_columns: int = 0
    terms: int = 0
    term_units: int = 0
    lines: int = 0
    line_inputs: int = 0

    @property
    def weights(self) -> int:
        rows = self.inputs + 1 + self.buckets * self.views
        for_locations = (self.inputs + self.line_inputs + self.hidden) * self.local
        return for_locations + self.terms * self.term_units + rows * self.hidden + self.buckets

    @property
    def first_line_code(self) -> int:
        """In a sample, the codes below this are of features, each on its tile if it has one."""
        return self.inputs * max(1, self.tile_rows * self.tile_columns) + self.terms


class Network(msgspec.Struct, frozen=True, dict=True):
    shape: Shape
    weights: bytes
    """As cpp/knowledge/model.hpp stores them."""
    inputs: Inputs | None = None
    """In a user's game."""

    @functools.cached_property
    def in_core(self) -> core.Model:
        assert self.inputs
        inputs, hidden, *_ = self.shape
        is_plain = self.shape == Shape(inputs, hidden, views=1, buckets=MOVERS)
        if not (0 < inputs < 2**16 and 0 < hidden <= 256 and is_plain):
            raise DamagedDataError("The model's network has a shape that none can have.", "model")
        return self.inputs.in_core(inputs).make_model(hidden, self.weights)


class Model(msgspec.Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """With its defaults, it is the untrained engine."""

    game: str
    network: Network | None = None
    selectivity: dict[str, Annotated[int, msgspec.Meta(ge=0, le=10_000)]] = {}
    """The fields of cpp/game/selectivity.hpp that differ from their defaults."""
    curve: Curve | None = None
    draws: Draws | None = None
    ladder: Ladder = USUAL_LADDER
    ratings: Ratings | None = None
    scale: Scale | None = None

    def win_chance(
        self,
        value: float,
        outcome: Outcome | None,
        measured: float | None = None,
        exact: bool = False,
        stage: Stage | None = None,
    ) -> float | None:
        """The mover's expected share of the point. An estimate needs a curve, or playouts.

        A share is `measured` by those, or is `exact` where every roll of the dice was weighed.
        """
        if outcome is not None:
            return _PROVEN[outcome]
        is_known = exact and measured is not None
        chance = self.curve.chance(value, stage) if self.curve and not is_known else measured
        if chance is None:
            return None
        return round(min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE), 4)

    def draw_chance(
        self,
        win_chance: float | None,
        outcome: Outcome | None,
        stage: Stage | None = None,
        by_playouts: float | None = None,
    ) -> float | None:
        """An estimate needs a model's `draws`, or playouts."""
        if win_chance is None:
            return None
        if outcome is not None:
            return int(outcome == "draw")
        chance = self.draws.chance(win_chance, stage) if self.draws else by_playouts
        if chance is None:
            return None
        return round(min(chance, most_draws(win_chance), 1 - _LEAST_CHANCE), 4)

    @functools.cached_property
    def mistake_size(self) -> float:
        """The unit of a level's errors and of `variety`, for a game that has none of its own."""
        return self.curve.lead(_WINNING_LOG_ODDS) / SAFE_LEAD if self.curve else 0

    def handicap(self, request: SearchRequest) -> Handicap | None:
        if request.elo is None:
            level = request.level or FULL_STRENGTH
            return None if level == FULL_STRENGTH else self.ladder[level - 1]
        if self.scale is None:
            raise InvalidRequestError('This game has no scale for "elo". Use "level".', "elo")
        return along(self.scale, (request.elo - MIN_ELO) / ELO_STEP)

    @functools.cached_property
    def in_core(self) -> core.Model:
        """The network and the settings, unpacked for the search."""
        if not self.network and not self.selectivity:
            return core.Model()
        if self.network and self.network.inputs:
            return self.network.in_core.with_settings(self.selectivity)
        game = start_game(self.game, None).self_play()
        if game is None or (self.network and self.network.shape != game.shape()):
            raise InvalidRequestError(
                f"The model does not fit the network that {self.game} has. Train a new one.",
                "model",
            )
        return game.make_model(self.network.weights if self.network else None, self.selectivity)
