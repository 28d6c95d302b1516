"""The engine's games against itself, as what it estimated and how they ended."""

import itertools
import random
import time
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bestmove.control import UNLIMITED
from bestmove.games.answers import SearchAnswer
from bestmove.games.model.model import Model
from bestmove.games.model.stage import Stage
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position
from bestmove.learning.answers import GameRecord
from bestmove.learning.arena import Arena, Pairing, roll
from bestmove.learning.logistic import Doubles
from bestmove.learning.openings import varied_openings
from bestmove.learning.players import Engine

_LEAST_NODES, _MOST_NODES = 200, 3000
"""Playouts always get the most, since the mean of fewer is mostly noise."""
_WANTED_GAMES, _MOST_GAMES = 600, 10_000
_TRIAL_GAMES = 8


class Estimate(NamedTuple):
    value: float
    stage: Stage
    points: float
    """What its mover went on to score."""


def play_for_estimates(arena: Arena, model: Model, deadline: float) -> list[list[Estimate]]:
    """A list for each game that had any. Where games are slow, their searches are small.

    A lead counts for more as the play grows stronger, so they are as large as the time allows.
    """
    openings = itertools.islice(varied_openings(arena), _MOST_GAMES)
    nodes = _MOST_NODES if _runs_playouts(arena, model) else _LEAST_NODES
    games: list[list[Estimate]] = []
    while nodes < _MOST_NODES:
        started = time.monotonic()
        games += play_from(itertools.islice(openings, _TRIAL_GAMES), arena, model, nodes, deadline)
        now = time.monotonic()
        room = _TRIAL_GAMES * (deadline - now) / (now - started) / _WANTED_GAMES
        if room < 1.5:
            break
        nodes = min(_MOST_NODES, int(nodes * min(room, 4)))
    return games + play_from(openings, arena, model, nodes, deadline)


def play_from(
    openings: Iterable[list[str]], arena: Arena, model: Model, nodes: int, deadline: float
) -> list[list[Estimate]]:
    """One game from each opening, at so many nodes a move."""
    players = [Engine(model, _request(arena, model, nodes))] * 2
    games = arena.play(players, (Pairing(line, 0) for line in openings), deadline)
    return [estimates for game in games if (estimates := _estimates(arena, model, game))]


def _runs_playouts(arena: Arena, model: Model) -> bool:
    """With no curve, nothing else gives an estimate a chance."""
    request = SearchRequest(nodes=_MOST_NODES)
    first = _first_search(arena, replace(model, curve=None), request)
    return first.outcome is None and first.win_chance is not None


def _request(arena: Arena, model: Model, nodes: int) -> SearchRequest:
    # Without endgame tables, most estimates could come from long endings that users see proven.
    # A book would leave none, and so would solving a small game.
    request = SearchRequest(nodes=nodes)
    first = _first_search(arena, model, request)
    if first.stats.lookups:
        return SearchRequest(nodes=nodes, lookup=False)
    return SearchRequest(depth=2) if first.exact else request


def _first_search(arena: Arena, model: Model, request: SearchRequest) -> SearchAnswer:
    position, dice = arena.start([]), random.Random(0)
    while roll(position, dice):
        pass
    return search_position(model, position, request, UNLIMITED)


def _estimates(arena: Arena, model: Model, game: GameRecord) -> list[Estimate]:
    position, estimates = arena.start(game.moves[: game.opening]), []
    position.use(model.in_core)
    for move, turn in zip(game.moves[game.opening :], game.turns, strict=True):
        left, stalled = position.stage()
        position.play([move])
        if turn.value is not None and turn.outcome is None:
            points = game.points if turn.side == game.first_side else 1 - game.points
            stage = left, min(stalled, position.stage()[1])
            estimates.append(Estimate(turn.value, stage, points))
    return estimates


def worst_tenth(chances: Doubles, results: Doubles) -> NDArray[np.bool_]:
    """Which chances are in the tenth of the range whose mean is farthest from its results'.

    A tenth with under 1% of the estimates has too few games to tell.
    """
    tenths = np.minimum(10 * chances, 9).astype(int)
    counts, gaps = np.bincount(tenths), np.bincount(tenths, chances - results)
    is_telling = counts >= len(chances) / 100
    return np.isin(tenths, np.where(is_telling, np.abs(gaps) / counts.clip(1), -1).argmax())
