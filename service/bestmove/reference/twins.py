"""Finds a game's twin."""

import inspect
import math
from collections.abc import Callable
from typing import NamedTuple

from bestmove.errors import InvalidRequestError, UnknownFieldError, UnknownGameError
from bestmove.games.python.custom import Custom
from bestmove.games.python.loading import configured_games
from bestmove.reading.validation import suggest
from bestmove.reference.checkers import Checkers
from bestmove.reference.chess import Chess
from bestmove.reference.connect4 import ConnectFour
from bestmove.reference.custom import CustomTwin
from bestmove.reference.mnk import Mnk
from bestmove.reference.othello import Othello
from bestmove.reference.rules import Rules
from bestmove.reference.tictactoe import TicTacToe

LONGEST_SIDE = 26


class Wins(NamedTuple):
    """How a game values its wins."""

    least: float
    """A finished game worth this much is simply won. Infinite where every margin counts."""
    faster_is_better: bool = False


class Twin(NamedTuple):
    rules: Rules
    wins: Wins
    name: str | None = None


TWINS: dict[str, tuple[Callable[..., Rules], Wins]] = {
    "checkers": (Checkers, Wins(1, faster_is_better=True)),
    "chess": (Chess, Wins(1, faster_is_better=True)),
    "connect4": (ConnectFour, Wins(1, faster_is_better=True)),
    "mnk": (Mnk, Wins(1)),
    "othello": (Othello, Wins(math.inf)),
    "tictactoe": (TicTacToe, Wins(1)),
}


def find_twin(game: str | Custom, options: dict[str, int] | None = None) -> Twin:
    options = options or {}
    if isinstance(game, Custom):
        _check_options(options, [])
        return Twin(CustomTwin(game), Wins(game.rules.win_value or math.inf))
    name = game.strip().lower()
    if name in TWINS:
        kind, wins = TWINS[name]
        _check_options(options, list(inspect.signature(kind).parameters))
        return Twin(kind(**options), wins, name)
    if rules := configured_games().get(name):
        return find_twin(Custom(rules, rules.start()), options)
    advice = suggest(name, [*TWINS, *configured_games()])
    raise UnknownGameError(f'The reference has no game "{game[:100]}". {advice}', "game")


def _check_options(options: dict[str, int], known: list[str]) -> None:
    for name, value in options.items():
        field = f"options.{name[:100]}"
        if name not in known:
            raise UnknownFieldError(f'Unknown option "{field}". {suggest(name, known)}', field)
        if not 1 <= value <= LONGEST_SIDE:
            raise InvalidRequestError(f'"{field}" must be from 1 to {LONGEST_SIDE}.', field)
