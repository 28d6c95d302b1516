"""A game as it is passed to the library."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bestmove._core import games as core
from bestmove.adapters import EasyAIGame, OpenSpielGame
from bestmove.errors import InvalidRequestError
from bestmove.protocol import Game, is_compiled


@dataclass(frozen=True, eq=False)
class Custom:
    """A game written in Python, and the state from which a request starts."""

    rules: Game[Any, Any]
    start: Any

    @functools.cached_property
    def position_at(self) -> Callable[[Any], core.Position]:
        """From a state to its position in the core. Finding this compiles a compiled game."""
        if not is_compiled(self.rules):
            return functools.partial(core.start_python, self.rules)
        try:
            from bestmove.games.compiled.game import CompiledGame
        except ModuleNotFoundError as missing:
            raise InvalidRequestError(
                f"A compiled game needs {missing.name}. Install the extra: bestmove[numba].", "game"
            ) from None
        return functools.partial(core.start_compiled, CompiledGame(self.rules))


def prepare(game: Any, position: Any) -> tuple[str | Custom, Any]:
    """A library call's game, and what is left of its position for the request to read."""
    if isinstance(game, str):
        return game, position
    rules = as_game(game)
    start = rules.start()
    is_text = isinstance(position, str) and (has_notation(rules) or not isinstance(start, str))
    if position is None or is_text:
        return Custom(rules, start), position
    return Custom(rules, position), None


def has_notation(rules: Game[Any, Any]) -> bool:
    return type(rules).read_position is not Game.read_position


def as_game(game: Any) -> Game[Any, Any]:
    """`game` itself, or an adapter if it comes from OpenSpiel or easyAI."""
    if isinstance(game, Game):
        return game
    libraries = {kind.__module__.partition(".")[0] for kind in type(game).__mro__}
    if "pyspiel" in libraries:
        return OpenSpielGame(game)
    if "easyAI" in libraries:
        return EasyAIGame(game)
    if isinstance(game, type):
        raise InvalidRequestError(f"Give a game, not its class: {game.__name__}().", "game")
    raise InvalidRequestError(
        f"A game is a name, a bestmove.Game, or a game from OpenSpiel or easyAI. "
        f"This one's type is {type(game).__name__}.",
        "game",
    )
