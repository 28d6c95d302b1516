"""The games that can be asked for by name."""

import functools
import os
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from bestmove._core import DATA_FOLDERS
from bestmove._core import games as core
from bestmove.errors import Error, InvalidRequestError, UnknownFieldError, UnknownGameError
from bestmove.games.answers import GameInfo
from bestmove.games.python.custom import Custom
from bestmove.games.python.loading import (
    SETTING,
    added_games,
    configured_games,
    describe,
    python_sides,
)
from bestmove.protocol import Game
from bestmove.reading.validation import suggest


class Listing(NamedTuple):
    """A game, and how to start it with a value for each of its options."""

    info: GameInfo
    start: Callable[[dict[str, int]], core.Position]
    conventions: core.Conventions = core.Conventions()
    custom: Custom | None = None
    """If it is written in Python."""
    variant_of: str | None = None
    """The game whose model it plays with, and whose files it borrows."""


def listings() -> list[Listing]:
    """Every game, in the order of their names."""
    return list(_catalog().values())


def list_games() -> list[GameInfo]:
    return [listing.info for listing in listings()]


@functools.cache
def owner_of(file_format: str) -> str:
    """The game that calls a kind of file, such as "epd", its own."""
    owners = (game.info.name for game in listings() if file_format in game.conventions.formats)
    return base_of(next(owners))


def base_of(name: str) -> str:
    """The game of which this one is a variant, or else itself."""
    listing = _catalog().get(name)
    return (listing and listing.variant_of) or name


def find_game(name: str) -> Listing:
    """The game with this name, in any letter case."""
    catalog = _catalog()
    if listing := catalog.get(name) or catalog.get(name.strip().lower()):
        return listing
    titles = "; ".join(f"{key}: {listing.info.title}" for key, listing in catalog.items())
    raise UnknownGameError(
        f'Unknown game "{name[:100]}". {suggest(name, catalog)} Their titles are {titles}.', "game"
    )


def add_game(name: str, rules: Game[Any, Any]) -> None:
    """Lists a game in this process. No request and no row leads here."""
    added_games[name] = rules
    _catalog.cache_clear()


def name_of(game: str | Custom) -> str | None:
    """The game's name as it is listed, if it has one."""
    return None if isinstance(game, Custom) else find_game(game).info.name


def sides_of(game: str | Custom) -> list[str]:
    """The sides' names, the first mover first."""
    return (
        python_sides(game.rules, game.start)
        if isinstance(game, Custom)
        else find_game(game).info.sides
    )


def conventions_of(game: str | Custom) -> core.Conventions:
    return core.Conventions() if isinstance(game, Custom) else find_game(game).conventions


def custom_of(game: str | Custom) -> Custom | None:
    """The game, if it is written in Python."""
    return game if isinstance(game, Custom) else find_game(game).custom


def start_game(
    game: str | Custom, options: dict[str, int] | None, record: str = ""
) -> core.Position:
    """The game's first position. A record may set the options that are not given."""
    if isinstance(game, Custom):
        if options:
            raise InvalidRequestError(
                'A game written in Python takes its "options" as arguments to its class.', "options"
            )
        return game.position_at(game.start)
    listing = find_game(game)
    return listing.start(options_of(listing, options, record))


def options_of(game: Listing, options: dict[str, int] | None, record: str) -> dict[str, int]:
    """A value for each option. Those that are given must agree with a record's Options tag."""
    recorded = recorded_options(game.info.name, record, options) if record else {}
    return complete_options(game.info, recorded | (options or {}))


def recorded_options(name: str, record: str, given: dict[str, int] | None = None) -> dict[str, int]:
    """The options that a record sets. Refuses one whose tags name another game."""
    game, tags = find_game(name), core.leading_tags(record)
    if (named := game_named(tags.get("variant"))) and base_of(named) != base_of(name):
        raise InvalidRequestError(
            f'The record is a game of "{named}", whose rules are not this game\'s.', "moves"
        )
    tagged = _tagged_options(tags.get("options", "")) if game.info.options else {}
    if given and any(given.get(option, value) != value for option, value in tagged.items()):
        raise InvalidRequestError(
            f'The record has the options {tags["options"][:100]}. Leave "options" out.', "moves"
        )
    return game.conventions.recorded_options(record) | tagged


def game_named(variant: str | None) -> str | None:
    """The game that a record's Variant tag names, if it is one of ours."""
    name = (variant or "").strip().lower()
    if not name or name in _catalog():
        return name or None
    bare = re.sub("[^a-z0-9]", "", name)
    return next((game.info.name for game in listings() if bare in game.conventions.aliases), None)


def _tagged_options(text: str) -> dict[str, int]:
    pairs = [re.fullmatch(r"\s*(\w+)\s*=\s*(\d{1,9})\s*", pair) for pair in text.split(",") if pair]
    if not all(pairs):
        raise InvalidRequestError('The tag Options must be like "width=6,height=4".', "moves")
    return {pair[1]: int(pair[2]) for pair in pairs if pair}


def complete_options(info: GameInfo, options: dict[str, int]) -> dict[str, int]:
    """Checks `options`, and adds the defaults."""
    for name, value in options.items():
        field = f"options.{name[:100]}"
        if name not in info.options:
            advice = suggest(name, info.options)
            raise UnknownFieldError(f'{info.name} has no option "{name[:100]}". {advice}', field)
        option = info.options[name]
        if not option.min <= value <= option.max:
            raise InvalidRequestError(
                f'"{field}" must be from {option.min} to {option.max}.', field
            )
    return {name: options.get(name, option.default) for name, option in info.options.items()}


def check_data_folders() -> None:
    """Not done on import, because `bestmove tables` makes the folder that BESTMOVE_TABLES names."""
    for folder in DATA_FOLDERS[:-1]:
        try:
            os.scandir(folder).close()
        except OSError as fault:
            raise Error(f"BESTMOVE_TABLES: cannot read {folder}. {fault.strerror}.") from None


@functools.cache
def _catalog() -> dict[str, Listing]:
    check_data_folders()
    games = {}
    for game in core.describe_games():
        info = msgspec.convert({**game, "example": msgspec.json.decode(game["example"])}, GameInfo)
        start = functools.partial(core.start, info.name)
        games[info.name] = Listing(info, start, game["conventions"], variant_of=game["variant_of"])
    for name, rules in configured_games().items():
        if name in games:
            raise Error(f'{SETTING}: "{name}" is built in. Choose another name.')
        custom = Custom(rules, None)
        start = functools.partial(_start_python, custom)
        games[name] = Listing(describe(name, rules), start, custom=custom)
    return dict(sorted(games.items()))


def _start_python(game: Custom, _: dict[str, int]) -> core.Position:
    return game.position_at(game.rules.start())
