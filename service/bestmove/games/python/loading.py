"""The games in Python that have names: those in BESTMOVE_GAMES, and those added by code."""

import functools
import inspect
import os
import pkgutil
import re
from typing import Any

from bestmove import examples
from bestmove.adapters import EasyAIGame, OpenSpielGame
from bestmove.errors import Error
from bestmove.games.answers import GameInfo
from bestmove.games.python.custom import as_game
from bestmove.games.requests import MAX_DEPTH
from bestmove.protocol import CHANCE, Game

SETTING = "BESTMOVE_GAMES"

added_games: dict[str, Game[Any, Any]] = {}
"""This process's own: a command's GAME, or that of the job that a worker serves."""


def configured_games() -> dict[str, Game[Any, Any]]:
    return _games_in_setting() | added_games


@functools.cache
def _games_in_setting() -> dict[str, Game[Any, Any]]:
    """Each entry is `name=module:attribute`, `name=example` or `example`."""
    games = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", os.environ.get(SETTING, "")))):
        name, _, place = (part.strip() for part in entry.rpartition("="))
        if place.lower() in examples.CLASSES:
            name, place = name or place, example_place(place.lower())
        if not re.fullmatch(r"[\w-]+=[\w.]+:[\w.]+", f"{name}={place}", re.ASCII):
            raise Error(
                f'{SETTING}: write "{entry}" like "nim=bestmove.examples:Nim", or name an '
                f"example: {', '.join(examples.CLASSES)}."
            )
        name = name.lower()
        if name in games:
            raise Error(f'{SETTING} names "{name}" twice.')
        try:
            games[name] = load(place, "Is it on PYTHONPATH?")
        except Error as error:
            raise Error(f"{SETTING}: {error.detail}") from error.__cause__
    return games


def example_place(name: str) -> str:
    return f"{examples.__name__}:{examples.CLASSES[name]}"


def describe(name: str, rules: Game[Any, Any]) -> GameInfo:
    """What users are told of a game: its docstring, and its notation by example."""
    start = rules.start()
    moves = list(rules.moves(start)) if rules.outcome(start) is None else []
    names = ", ".join(f'"{rules.write_move(start, move)}"' for move in moves[:3])
    win = "" if rules.win_value is None else f"; a win is worth {rules.win_value:g}"
    own_doc = type(rules).__doc__ if not isinstance(rules, OpenSpielGame | EasyAIGame) else None
    return GameInfo(
        name=name,
        title=inspect.cleandoc(own_doc or name).partition("\n")[0].rstrip("."),
        rules=inspect.cleandoc(own_doc or ""),
        sides=python_sides(rules, start),
        position=f'The start is "{rules.write_position(start)}".',
        move=f"Such as {names}.",
        value=f"In the game's own unit{win}.",
        options={},
        example={"time_ms": 100},
    )


def python_sides(rules: Game[Any, Any], start: object) -> list[str]:
    """In a game that starts with dice, the first mover is the one after the first listed rolls."""
    for _ in range(MAX_DEPTH):
        if rules.to_move(start) != CHANCE or rules.outcome(start) is not None:
            break
        start = rules.play(start, next(iter(rules.moves(start))))
    return ["o", "x"] if rules.to_move(start) == 1 else ["x", "o"]


def load(place: str, if_missing: str) -> Game[Any, Any]:
    """The game at `module:attribute`, which may be a class or a function that makes one."""
    try:
        found = pkgutil.resolve_name(place)
        return as_game(found() if callable(found) else found)
    except Exception as fault:
        advice = f" {if_missing}" if isinstance(fault, ModuleNotFoundError) else ""
        cause = f"{type(fault).__name__}: {fault}".rstrip(".")
        raise Error(f'Cannot load "{place}". {cause}.{advice}') from fault
