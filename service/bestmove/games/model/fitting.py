"""Whether a model fits a game written in Python."""

import inspect
import random
import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from bestmove._core import games as core
from bestmove.games.model.inputs import Inputs
from bestmove.games.model.model import Model
from bestmove.games.model.places import Path, observe, path_text
from bestmove.protocol import Game, defines, is_compiled, takes

_PLIES = 24
_FEW_VALUES = 8
"""A field with no more values than this shows them all in the first games of training."""


class MisfitError(Exception):
    """Its text says how the game differs from the one that was trained."""


def name_in_model(rules: Game[Any, Any]) -> str:
    """A game's subclass has its name, so that it can use the same model."""
    bases = (kind for kind in type(rules).__mro__ if issubclass(kind, Game))
    kinds = [kind for kind in bases if not inspect.isabstract(kind)]
    return str(getattr(rules, "_adapted", None) or kinds[-1].__name__)


def has_features(rules: Game[Any, Any]) -> bool:
    return takes(getattr(rules, "features", None), 1)


def read_records(rules: Game[Any, Any], paths: list[Path], states: list[Any]) -> list[memoryview]:
    reader = core.StateReader(paths)
    return [memoryview(reader.read(observe(rules, state))).cast("q") for state in states]


def fitted_model(model: Model, rules: Game[Any, Any]) -> Model:
    if not (network := model.network):
        return model
    if not network.inputs:
        raise MisfitError("it is for a built-in game")
    return replace(model, network=replace(network, inputs=fitted(network.inputs, rules)))


def fitted(inputs: Inputs, rules: Game[Any, Any]) -> Inputs:
    """The inputs, ready for this game."""
    if inputs.estimate_weight and not defines(rules, "estimate"):
        raise MisfitError("it builds on an estimate, which the game no longer has")
    if inputs.range > (rules.win_value or inputs.range):
        raise MisfitError(f"its values go up to {inputs.range:g}, which is more than win_value")
    if not inputs.sites:
        _check_features(inputs, rules)
        return replace(inputs, record=None)
    states = _short_game(rules)
    paths = [path for path, _ in inputs.lengths]
    (record,) = read_records(rules, paths, states[:1])
    for path, (_, wanted), length in zip(paths, inputs.lengths, record, strict=True):
        if length != wanted:
            found = "is missing" if length == core.ABSENT else f"is {length}"
            raise MisfitError(f"{path_text(path)} {found}, and was {wanted}")
    _check_values(inputs, read_records(rules, inputs.paths(), states))
    if not is_compiled(rules):
        return replace(inputs, record=None)
    from bestmove.games.compiled.layout import WORD, layout_of, locate

    layout, locations = layout_of(states[0], "state"), []
    for path in inputs.paths():
        if not (location := locate(layout, path)):
            raise MisfitError(f"{path_text(path)} is missing")
        locations.append(location)
    return replace(inputs, record=(layout.size // WORD, tuple(locations)))


def _check_features(inputs: Inputs, rules: Game[Any, Any]) -> None:
    if not has_features(rules):
        raise MisfitError("it was trained with features(), which the game no longer has")
    then, now = inputs.sample, sample_of(rules)
    if then and now and then[0] == now[0] and then[1] != now[1]:
        raise MisfitError("features() has changed")


def _short_game(rules: Game[Any, Any]) -> list[Any]:
    states, generator = [rules.start()], random.Random(0)
    while len(states) < _PLIES and rules.outcome(states[-1]) is None:
        states.append(rules.play(states[-1], generator.choice(list(rules.moves(states[-1])))))
    return states


def sample_of(rules: Any) -> tuple[str, int] | None:
    """A late position of the short game, and a checksum of its features."""
    for state in _short_game(rules)[-2:-1]:
        features = sorted(map(int, rules.features(state)))
        return rules.write_position(state), zlib.crc32(repr(features).encode())
    return None


def _check_values(inputs: Inputs, records: Sequence[Sequence[int]]) -> None:
    """A value that training never saw may occur now and then, but not as a rule."""
    fields = inputs.fields()
    for field, value in zip(fields, records[0], strict=True):
        if value == core.ABSENT != field.values[0]:
            raise MisfitError(f"{path_text(field.path)} is missing")
    few = [index for index, field in enumerate(fields) if len(field.values) <= _FEW_VALUES]
    at_start = [(index, records[0][index]) for index in few]
    changes = [(i, new[i]) for old, new in pairwise(records) for i in few if old[i] != new[i]]
    for readings, most_strange in ((at_start, 0.2), (changes, 0.3)):
        strange = {index for index, value in readings if value not in fields[index].values}
        if len(strange) > max(3, most_strange * len(dict(readings))):
            place = path_text(fields[min(strange)].path)
            raise MisfitError(f"{place} has values that it never had in training")
