"""Tells which game a record or a position is of."""

import contextlib
import re

import msgspec

from bestmove.errors import Error
from bestmove.games.catalog import base_of, game_named, listings, owner_of, recorded_options
from bestmove.games.requests import GameRequest, Text
from bestmove.games.run import set_up
from bestmove.reading.validation import Request
from bestmove.records.splitting import TAGGED_FORMATS, Record, first_record

_NUMBERED = re.compile(r"^[ \t]*\d+\.", re.MULTILINE)


class IdentifyRequest(Request):
    """A whole record, or a position with any moves on the lines below it."""

    text: Text


class Candidate(msgspec.Struct):
    """A game, and the options that the text sets for it."""

    game: str
    options: dict[str, int]


class IdentifyAnswer(msgspec.Struct):
    """The games that the text may be of, the likeliest first."""

    games: list[Candidate]


def identify(text: str) -> IdentifyAnswer:
    """A record that follows no game's rules may be of any that is written in its form."""
    text = text.removeprefix("\ufeff")
    record, first_line = first_record(text), text.strip().partition("\n")[0]
    games = _accepting(GameRequest(position=first_line)) if first_line else []
    if not games and (record.format or record.tags or _NUMBERED.search(text)):
        games = games_of(record) or _tagged_games()
    return IdentifyAnswer([Candidate(game, recorded_options(game, record.text)) for game in games])


def stated_game(record: Record) -> str | None:
    """The game whose format the record is in, or that it names."""
    return owner_of(record.format) if record.format else game_named(record.tags.get("Variant"))


def games_of(record: Record) -> list[str]:
    """The game that the record states, or else those whose rules its moves follow."""
    game = stated_game(record)
    return [game] if game else _accepting(GameRequest(moves=record.text))


def _tagged_games() -> list[str]:
    borrowers = [game.info.name for game in listings() if game.conventions.borrows_pgn]
    return [*map(owner_of, TAGGED_FORMATS), *borrowers]


def _accepting(request: GameRequest) -> list[str]:
    """A variant counts only where the game of which it is one refuses."""
    games: list[str] = []
    for game in [*_tagged_games(), *(each.info.name for each in listings() if each.variant_of)]:
        if base_of(game) not in games:
            with contextlib.suppress(Error):
                set_up(game, request)
                games.append(game)
    return games
