"""The games that BESTMOVE_GAMES names."""

import functools
import inspect
import os
import pkgutil
import re
from typing import Any

from bestmove.adapters import EasyAIGame, OpenSpielGame
from bestmove.errors import Error
from bestmove.games.answers import GameInfo
from bestmove.games.python.custom import as_game
from bestmove.protocol import Game

SETTING = "BESTMOVE_GAMES"


@functools.cache
def configured_games() -> dict[str, Game[Any, Any]]:
    """The games in BESTMOVE_GAMES, which reads `name=module:attribute,...`."""
    games = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", os.environ.get(SETTING, "")))):
        parts = re.fullmatch(r"([\w-]+)\s*=\s*([\w.]+:[\w.]+)", entry, re.ASCII)
        if parts is None:
            raise Error(f'{SETTING}: write "{entry}" like "nim=bestmove.examples:Nim".')
        name = parts[1].lower()
        if name in games:
            raise Error(f'{SETTING} names "{name}" twice.')
        games[name] = _load(parts[2])
    return games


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
    return ["o", "x"] if rules.to_move(start) else ["x", "o"]


def _load(place: str) -> Game[Any, Any]:
    """The game at `module:attribute`, which may be a class or a function that makes one."""
    try:
        found = pkgutil.resolve_name(place)
        return as_game(found() if callable(found) else found)
    except Exception as fault:
        advice = " Is it on PYTHONPATH?" if isinstance(fault, ModuleNotFoundError) else ""
        cause = f"{type(fault).__name__}: {fault}".rstrip(".")
        raise Error(f'{SETTING}: cannot load "{place}". {cause}.{advice}') from fault
