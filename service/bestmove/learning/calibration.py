"""Gives a model all that rests on its games against itself: its chances and its levels."""

import time
from collections.abc import Callable

from msgspec.structs import replace

from bestmove.games.model.model import Model
from bestmove.learning.arena import Arena
from bestmove.learning.curve import Games, calibrate_curve, calibrate_draws
from bestmove.learning.estimates import play_for_estimates
from bestmove.learning.ladder import calibrate_ladder

_CHANCES_SHARE = 0.45
"""Of the time. The levels get the rest."""
_MOST_ESTIMATES = 40_000


def calibrate(arena: Arena, model: Model, seconds: float, say: Callable[[str], object]) -> Model:
    """Takes at most about `seconds`, and however few they are, gives a whole model.

    What the model already has stays unless the games show it to be wrong. The curve comes first,
    since it sizes the levels' errors.
    """
    started = time.monotonic()
    deadline = started + seconds * (1 if model.scale else _CHANCES_SHARE)
    model = calibrate_chances(model, play_for_estimates(arena, model, deadline), say)
    if model.scale:  # Its levels are rated on that scale, by the command that makes it.
        return model
    model, sentence = calibrate_ladder(arena, model, started + seconds)
    say(sentence)
    return model


def calibrate_chances(model: Model, games: Games, say: Callable[[str], object]) -> Model:
    stride = sum(map(len, games)) // _MOST_ESTIMATES + 1
    games = [some for i, game in enumerate(games) if (some := game[i // 2 % stride :: stride])]
    inputs = model.network and model.network.inputs
    curve, sentence = calibrate_curve(model.curve, games, inputs.range if inputs else None)
    say(sentence)
    draws, sentence = calibrate_draws(model.draws if curve is model.curve else None, curve, games)
    say(sentence)
    return replace(model, curve=curve, draws=draws)
