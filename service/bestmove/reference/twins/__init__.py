"""Each built-in game's twin, in a file of its own, and the way to find one."""

import functools
import importlib
import inspect
import pkgutil

from bestmove.errors import InvalidRequestError, UnknownFieldError, UnknownGameError
from bestmove.games.python.custom import Custom
from bestmove.games.python.loading import configured_games
from bestmove.reading.validation import suggest
from bestmove.reference.custom import CustomTwin
from bestmove.reference.rules import Rules

LENGTHS = range(1, 27)


@functools.cache
def twin_classes() -> dict[str, type[Rules]]:
    """By the names of their games."""
    return {
        kind.name: kind
        for module in pkgutil.iter_modules(__path__, f"{__name__}.")
        for kind in vars(importlib.import_module(module.name)).values()
        if inspect.isclass(kind) and issubclass(kind, Rules) and kind.name
    }


def find_twin(game: str | Custom, options: dict[str, int] | None = None) -> Rules:
    options = options or {}
    if isinstance(game, Custom):
        _check_options(options, {})
        return CustomTwin(game)
    name = game.strip().lower()
    if kind := twin_classes().get(name):
        known = dict.fromkeys(inspect.signature(kind).parameters, LENGTHS) | kind.option_ranges
        _check_options(options, known)
        return kind(**options)
    if rules := configured_games().get(name):
        return find_twin(Custom(rules, rules.start()), options)
    advice = suggest(name, [*twin_classes(), *configured_games()])
    raise UnknownGameError(f'The reference has no game "{game[:100]}". {advice}', "game")


def _check_options(options: dict[str, int], known: dict[str, range]) -> None:
    for name, value in options.items():
        field = f"options.{name[:100]}"
        if name not in known:
            raise UnknownFieldError(f'Unknown option "{field}". {suggest(name, known)}', field)
        if value not in (allowed := known[name]):
            raise InvalidRequestError(
                f'"{field}" must be from {allowed[0]} to {allowed[-1]}.', field
            )
