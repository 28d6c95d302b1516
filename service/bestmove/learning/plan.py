"""All that training finds out about a user's game before it starts."""

import statistics
import time
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from bestmove.errors import InvalidRequestError
from bestmove.games.model.fitting import fitted, has_features, name_in_model, sample_of
from bestmove.games.model.inputs import MOVERS, Inputs
from bestmove.learning.sites import find_sites
from bestmove.learning.survey import Survey, survey
from bestmove.learning.symmetry import Mirror, grids_of
from bestmove.learning.variables import HOLE, find_variables
from bestmove.protocol import Game, is_compiled

_MOST_OWN_FEATURES = 5999
"""A prime, since larger numbers go round again."""


class UnlearnableError(InvalidRequestError):
    """The game can be played, but no network can learn it."""


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    inputs: Inputs
    """With no patterns."""
    features: int
    boards: list[list[int]] = []
    """Sites that share their symbols."""
    grids: list[list[list[int]]] = []
    """The rows of sites in which patterns are looked for."""
    symmetries: list[list[int]] = []
    """Where each takes each feature. The first is the identity."""
    branching: float
    plies: float
    """In a random game."""
    few_moves: int = 0
    has_dice: bool
    may_loop: bool

    def summary(self) -> str:
        sites = self.inputs.sites
        places = "one place" if len(sites) == 1 else f"{len(sites):,} places"
        parts = [f"{places} in the state" if sites else "the game's own features"]
        if self.grids:
            same = [grid for grid in self.grids if np.shape(grid) == np.shape(self.grids[0])]
            count = "a grid" if len(same) == 1 else f"{len(same)} grids"
            parts.append(f"{count} of {len(same[0])} × {len(same[0][0])}")
        if len(self.symmetries) > 1:
            parts.append(f"{len(self.symmetries)} symmetries")
        if self.inputs.estimate_weight:
            parts.append("the game's estimate")
        return f"The network learns from {', '.join(parts)}."


def make_plan(rules: Game[Any, Any], start: Any, seconds: float) -> Plan:
    started = time.monotonic()
    found = survey(rules, start, started + seconds / 2)
    if max(found.lengths) < 2:
        raise UnlearnableError("The game is over in one move, so it needs no network.", "game")
    if not is_compiled(rules) and not found.has_one_order(rules):
        raise UnlearnableError(
            f"{type(rules).__name__}.moves() changes its order from one call to the next. A "
            "network can learn the game only if it does not.",
            "game",
        )
    plan = Plan(
        inputs=Inputs(found.value_range(rules), found.estimate_weight(rules)),
        features=MOVERS,
        branching=found.branching,
        plies=statistics.fmean(found.lengths),
        few_moves=found.few_moves(),
        has_dice=found.has_dice,
        may_loop=bool(rules.draw_plies) or len(found.outcomes) < len(found.lengths),
    )
    if has_features(rules):
        return _with_own_features(plan, rules, found)
    return _with_sites(plan, rules, found, max(started + seconds, time.monotonic() + seconds / 4))


def _with_own_features(plan: Plan, rules: Any, found: Survey) -> Plan:
    largest = 0
    for state in found.states[:: len(found.states) // 3000 * 2 + 1]:
        given = rules.features(state)
        is_list = isinstance(given, Iterable)
        for number in given if is_list else [given]:
            if not (is_list and isinstance(number, int | np.integer) and number >= 0):
                raise InvalidRequestError(
                    f"{type(rules).__name__}.features() gave {number!r:.100}. It must give a list "
                    "of whole numbers from 0.",
                    "game",
                )
            largest = max(largest, int(number))
    # Good play reaches features that random play does not.
    features = MOVERS + min(largest * 5 // 4 + 64, _MOST_OWN_FEATURES)
    return replace(plan, inputs=replace(plan.inputs, sample=sample_of(rules)), features=features)


def _with_sites(plan: Plan, rules: Game[Any, Any], found: Survey, deadline: float) -> Plan:
    variables = find_variables(rules, found.states)
    sites, boards = find_sites(variables, getattr(rules, "_observation_shape", None))
    if not sites:
        raise UnlearnableError(
            f"Training finds nothing that changes in the states of {name_in_model(rules)}. Give "
            "the game a method features(state), which lists whole numbers.",
            "game",
        )
    mirror = Mirror(rules, found.states[0], sites, deadline)
    main, symmetries = mirror.likeliest(boards[0]) if boards else (None, [])
    grids = [main, *(next(grids_of(board), None) for board in boards[1:])]
    inputs = replace(plan.inputs, sites=tuple(sites), lengths=tuple(variables.lengths.items()))
    return replace(
        plan,
        inputs=fitted(inputs, rules),
        features=sites[-1].first + sites[-1].size,
        boards=[board[board != HOLE].tolist() for board in boards],
        grids=[part.tolist() for grid in grids if grid for part in grid.parts()],
        symmetries=[each.tolist() for each in symmetries],
    )
