"""A record gives each move by its place in `moves`, and that order may not be the same everywhere.

An interpreted game may list its moves from a set of strings, which each process orders in its own
way. So a worker also names the moves that it played, and the trainer numbers them again.
"""

import random
import zlib
from typing import Any

from bestmove.errors import InvalidRequestError
from bestmove.games.catalog import custom_of
from bestmove.games.python.custom import Custom
from bestmove.learning.arena import Arena
from bestmove.protocol import is_compiled

_CHECKED_PLIES = 200


def start_of(game: Custom) -> Any:
    return game.rules.start() if game.start is None else game.start


def moves_checksum(arena: Arena) -> int:
    """Of the moves and results in some random games. It tells other rules, or another order."""
    generator, position, seen = random.Random(0), arena.start([]), list[object]()
    for _ in range(_CHECKED_PLIES):
        if result := position.result():
            position = arena.start([])
        seen += [result, moves := position.legal_moves()]
        position.play([generator.choice(moves)])
    return zlib.crc32(repr(seen).encode())


def names_in(game: str | Custom, record: str) -> list[str]:
    """The record's moves, or none if their order cannot vary."""
    if not (custom := custom_of(game)) or is_compiled(custom.rules):
        return []
    rules, state, names = custom.rules, start_of(custom), []
    for word in record.split()[1:]:
        move = list(rules.moves(state))[int(word.partition(":")[0])]
        names.append(rules.write_move(state, move))
        state = rules.play(state, move)
    return names


def renumbered(game: str | Custom, record: str, names: list[str]) -> str:
    """Another process's record, as this one would have written it."""
    if not (names and (custom := custom_of(game))):
        return record
    rules, state, (result, *words) = custom.rules, start_of(custom), record.split()
    for ply, name in enumerate(names):
        moves, (given, colon, score) = list(rules.moves(state)), words[ply].partition(":")
        for place in [*range(int(given), len(moves)), *range(len(moves))]:
            if rules.write_move(state, moves[place]) == name:
                break
        else:
            raise InvalidRequestError(
                f'A worker played "{name}", which is not legal here. Has it other rules, or does '
                "the game draw random numbers?",
                "game",
            )
        words[ply], state = f"{place}{colon}{score}", rules.play(state, moves[place])
    return " ".join([result, *words])
