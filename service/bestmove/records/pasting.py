"""Makes a request of a text that may be a position, moves or a record, of any game."""

import contextlib
import math
import re
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, field

from bestmove.control import UNLIMITED, Control
from bestmove.errors import Error
from bestmove.games.catalog import base_of, find_game, listings, recorded_options
from bestmove.games.requests import GameRequest, Text
from bestmove.games.run import set_up
from bestmove.reading.validation import Request
from bestmove.records.header import Header
from bestmove.records.identity import stated_game, tagged_games
from bestmove.records.splitting import Record, first_record

_NUMBERED = re.compile(r"^[ \t]*\d+\.", re.MULTILINE)
_LEAST_KNOWN, _LEAST_USED = 0.85, 0.4
"""The shares of a text's characters that a game's positions have, and the other way round."""
_MOVES_BY_CHANCE = 3
"""A position may begin with as many legal moves of another game."""


class IdentifyRequest(Request):
    """A whole record, moves, a position, or a position with moves on the lines below it."""

    text: Text
    game: Annotated[str | None, Meta(description="For a text that may be of several.")] = None
    options: Annotated[dict[str, int] | None, Meta(description="Those of `game`.")] = None


class IdentifyAnswer(msgspec.Struct, omit_defaults=True):
    """The likeliest game, the fields of a request about the text, and what a record's tags say."""

    game: str
    options: dict[str, int] | None = None
    position: str | None = None
    moves: str | None = None
    players: Annotated[dict[str, str], Meta(description="By side.")] = field(default_factory=dict)
    result: str | None = None


def identify(request: IdentifyRequest, control: Control = UNLIMITED) -> IdentifyAnswer:
    """The first reading that is sound, or else the one whose fault is likeliest to be a slip."""
    readings = []
    for reading in _readings(request, request.text.removeprefix("\ufeff").strip()):
        readings.append((fit := _fit(reading, control), reading))
        if fit == math.inf:
            break
    return max(readings, key=lambda pair: pair[0])[1]


def _readings(request: IdentifyRequest, text: str) -> Iterator[IdentifyAnswer]:
    """The likelier come first. Bare moves fit many games, so only strict ones are tried unasked."""
    given = [find_game(request.game).info.name] if request.game else []
    built_in = [game.info.name for game in listings() if not game.custom]

    def reading(game: str, position: str | None, moves: str | None) -> IdentifyAnswer:
        return IdentifyAnswer(game, request.options if game in given else None, position, moves)

    first_line, _, rest = text.partition("\n")
    may_be_both = rest and not _is_record(first_line)
    for game in dict.fromkeys([*given, *tagged_games(), *built_in]) if may_be_both else ():
        if _fit(reading(game, first_line, None), UNLIMITED) == math.inf:
            yield reading(game, first_line, rest)
            if not _is_record(rest):
                return
            text = rest  # It may have been pasted under a position that was there before.
            break
    if _is_record(text):
        record = first_record(text)
        stated = stated_game(record)
        # A record of a variant says so in its tags, if it has any.
        likely = [game for game in given if not record.tags or base_of(game) == game]
        tagged = sorted(tagged_games(), key=lambda game: game not in likely)
        for game in [stated] if stated else dict.fromkeys([*tagged, *given]):
            yield _with_tags(reading(game, None, text), record)
        return
    for game in dict.fromkeys([*given, *tagged_games()]):
        yield reading(game, None, text)
        yield reading(game, text, None)
    yield from (reading(game, text, None) for game in built_in)


def _is_record(text: str) -> bool:
    record = first_record(text)
    return bool(record.format or record.tags or _NUMBERED.search(text))


def _with_tags(reading: IdentifyAnswer, record: Record) -> IdentifyAnswer:
    if stated_game(record) or "Options" in record.tags:
        reading.options = recorded_options(reading.game, record.text) or None
    tags = {name: value for name, value in Header(record, {}).tags.items() if value.strip("?* ")}
    game = find_game(reading.game)
    board = None if game.custom else set_up(reading.game, GameRequest()).board()
    for side, by_turn in zip(game.info.sides, ("White", "Black"), strict=True):
        colour = board["sides"][side] if board else None
        if name := tags.get(colour if colour in ("White", "Black") else by_turn):
            reading.players[side] = name
    reading.result = tags.get("Result") or tags.get("RE")
    return reading


def _fit(reading: IdentifyAnswer, control: Control) -> float:
    """Infinite if it is sound. Otherwise the number of moves that are, or as good as that."""
    request = GameRequest(position=reading.position, moves=reading.moves, options=reading.options)
    try:
        set_up(reading.game, request, control)
    except Error as error:
        if reading.moves is None:
            return _MOVES_BY_CHANCE * _likeness(reading)
        place = re.search(r"moves\[(\d+)\]", f"{error.field} {error.detail}")
        return int(place[1]) if place else 0
    return math.inf


def _likeness(reading: IdentifyAnswer) -> float:
    """Whether a text is made of the characters of the game's positions, from 0 to 1."""
    example, known = find_game(reading.game).info.example, "/"
    for fields in ({}, {name: example.get(name) for name in ("position", "moves")}):
        with contextlib.suppress(Error):
            known += set_up(reading.game, GameRequest(**fields)).notation()
    alphabet, text = set(_kinds(known)), _kinds(reading.position or "")
    share = sum(kind in alphabet for kind in text) / (len(text) or 1)
    is_alike = share >= _LEAST_KNOWN and len(alphabet & set(text)) >= _LEAST_USED * len(alphabet)
    return share if is_alike else 0


def _kinds(text: str) -> str:
    """Its characters, but for spaces, letter case and which digit each is."""
    return re.sub(r"\d", "0", "".join(text.lower().split()))
