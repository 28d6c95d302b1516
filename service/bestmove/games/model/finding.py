"""Finds the model with which a game is searched."""

import contextlib
import functools
import os
import sys
import weakref
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bestmove import examples
from bestmove._core import DATA_FOLDERS
from bestmove.errors import Error, InvalidRequestError
from bestmove.games.answers import GameInfo, Range
from bestmove.games.catalog import base_of, custom_of, find_game, start_game
from bestmove.games.model.file import as_path, header_of, read_model
from bestmove.games.model.fitting import MisfitError, fitted_model, name_in_model
from bestmove.games.model.model import Model
from bestmove.games.python.custom import Custom
from bestmove.games.requests import MAX_ELO, MIN_ELO
from bestmove.protocol import Game, is_compiled

_RULES = ("start", "to_move", "moves", "play", "outcome", "estimate", "win_value")

_found: weakref.WeakKeyDictionary[Custom, Model] = weakref.WeakKeyDictionary()


class StaleModelError(InvalidRequestError):
    """The model is this game's, but the game has changed."""


def model_of(game: str | Custom) -> Model:
    """A built-in game's is in a folder of data, and any other game names its own."""
    if not (custom := custom_of(game)):
        return _built_in(untrained(game).game)
    if custom not in _found:
        path = path_of(custom.rules)
        _found[custom] = model_at(path, game) if path else untrained(game)
    return _found[custom]


def untrained(game: str | Custom) -> Model:
    custom = custom_of(game)
    return Model(name_in_model(custom.rules) if custom else base_of(find_game(str(game)).info.name))


def model_at(path: Path, game: str | Custom) -> Model:
    """Refuses a file that is missing or damaged, or that does not fit the game."""
    if not path.exists():
        raise InvalidRequestError(f"There is no file {path}. `bestmove train` makes one.", "model")
    name, status = untrained(game).game, path.stat()
    file = _open(path.absolute(), name, header_of(path), status.st_mtime_ns, status.st_size)
    custom = custom_of(game)
    try:
        return file.fitted_to(custom.rules) if custom else file.model
    except MisfitError as fault:
        detail = f"{path.name} no longer fits {name}: {fault}. Train a new model."
        raise StaleModelError(detail, "model") from None


def make_ready(game: str | Custom) -> None:
    """Compiles a compiled game and reads its model, so that no search loses its time to that."""
    if custom_of(game):
        start_game(game, None).use(model_of(game).in_core)


def with_ratings(game: GameInfo) -> GameInfo:
    """Adds what its model says of its bots. A model at fault is for a search to report."""
    try:
        model = model_of(game.name)
    except Error:
        return game
    ratings = list(model.ratings) if model.ratings else None
    return replace(game, ratings=ratings, elo=Range(MIN_ELO, MAX_ELO) if model.scale else None)


@functools.cache
def _built_in(name: str) -> Model:
    paths = (folder / f"{name}.model" for folder in DATA_FOLDERS)
    path = next(filter(os.path.exists, paths), None)
    return read_model(path, name) if path else Model(name)


def path_of(rules: Game[Any, Any]) -> Path | None:
    """A game may use the name `model` for something of its own, even another file."""
    given = getattr(rules, "model", None)
    if not isinstance(given, str | os.PathLike):
        return None
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (pathlib's raises for an unknown user)
    owner = next((kind for kind in type(rules).__mro__ if "model" in vars(kind)), None)
    if owner and vars(rules).get("model") is not given:
        if owner.__module__.startswith(examples.__name__) and _varies(rules, owner):
            return None
        module = getattr(sys.modules.get(owner.__module__), "__file__", None)
        path = Path(module or ".").parent / path
    is_lost = not isinstance(given, str) and not os.path.exists(path)  # noqa: PTH110
    return as_path(path, "model") if path.suffix == ".model" or is_lost or header_of(path) else None


def _varies(rules: Game[Any, Any], example: type) -> bool:
    """Whether a game has other options or rules than the example whose model it inherits."""
    has_options = vars(example()).items() <= vars(rules).items()
    return not has_options or any(getattr(type(rules), n) != getattr(example, n) for n in _RULES)


class _File:
    """Programs often make their game anew for each search, so a check is kept for its like."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._fitted: dict[object, Model] = {}

    def fitted_to(self, rules: Game[Any, Any]) -> Model:
        if not self.model.network:
            return replace(self.model, selectivity={})
        like = type(rules), is_compiled(rules), repr(getattr(rules, "__dict__", None))
        with contextlib.suppress(KeyError):
            return self._fitted[like]
        model = fitted_model(self.model, rules)
        self._fitted = {like: model}
        return model


@functools.lru_cache(maxsize=16)
def _open(path: Path, game: str, *_version: object) -> _File:
    return _File(read_model(path, game))
