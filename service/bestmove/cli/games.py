"""The GAME of a command."""

import sys
from pathlib import Path

import click

from bestmove import examples
from bestmove.errors import UnknownGameError
from bestmove.games.catalog import add_game, find_game
from bestmove.games.python.loading import configured_games, example_place, load

HELP = "GAME is a game's name, an example's such as kalah, or module:attribute."


def name_game(text: str) -> str:
    """The name by which the catalogue knows GAME, having added it if need be."""
    name = text.strip().lower()
    if name not in examples.CLASSES and ":" not in name:
        try:
            return find_game(text).info.name
        except UnknownGameError as error:
            others = f"module:attribute, or an example: {', '.join(examples.CLASSES)}"
            raise UnknownGameError(f"{error.detail} GAME may also be {others}.", "game") from None
    if name in configured_games():
        return name
    module, colon, attribute = text.strip().partition(":")
    if colon:
        sys.path.insert(0, str(Path.cwd()))
        place = f"{module.removesuffix('.py')}:{attribute}"
        name = place.lower()
    else:
        place = example_place(name)
    add_game(name, load(place, "Is it in this folder, or on PYTHONPATH?"))
    return name


class _Game(click.types.StringParamType):
    name = "game"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return name_game(value)


GAME = _Game()
