"""Tells which game a record is of."""

import contextlib

from bestmove.errors import Error
from bestmove.games.catalog import base_of, game_named, listings, owner_of
from bestmove.games.requests import GameRequest
from bestmove.games.run import set_up
from bestmove.records.splitting import TAGGED_FORMATS, Record


def stated_game(record: Record) -> str | None:
    """The game whose format the record is in, or that it names."""
    return owner_of(record.format) if record.format else game_named(record.tags.get("Variant"))


def games_of(record: Record) -> list[str]:
    """The game that the record states, or else those whose rules its moves follow."""
    game = stated_game(record)
    return [game] if game else _accepting(GameRequest(moves=record.text))


def tagged_games() -> list[str]:
    """Those whose records need not name their game, with the variants last."""
    borrowers = [game.info.name for game in listings() if game.conventions.borrows_pgn]
    variants = [game.info.name for game in listings() if game.variant_of]
    return [*map(owner_of, TAGGED_FORMATS), *borrowers, *variants]


def _accepting(request: GameRequest) -> list[str]:
    """A variant counts only where the game of which it is one refuses."""
    games: list[str] = []
    for game in tagged_games():
        if base_of(game) not in games:
            with contextlib.suppress(Error):
                set_up(game, request)
                games.append(game)
    return games
