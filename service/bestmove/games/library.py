"""The public functions for game positions."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack

from bestmove.errors import InvalidRequestError
from bestmove.games.answers import PositionAnswer, SearchAnswer
from bestmove.games.custom import Custom, prepare
from bestmove.games.requests import MAX_DEPTH, Algorithm, PositionRequest, SearchRequest
from bestmove.games.run import run_position, run_search, set_up
from bestmove.protocol import Game
from bestmove.reading.validation import convert

GameForm = str | Game[Any, Any] | Any
"""A game's name, a `Game`, or a game from OpenSpiel or easyAI."""
PositionForm = str | Sequence[str | Sequence[str | None] | None] | Any
"""Text, a grid or, for a game written in Python, one of its states."""


class PositionFields(TypedDict, total=False):
    moves: str | Sequence[str | int] | None
    options: Mapping[str, int] | None


class SearchFields(PositionFields, total=False):
    depth: int | None
    nodes: int | None
    time_ms: float | None
    solve: bool
    multipv: int | Literal["all"] | None
    search_moves: str | Sequence[str | int] | None
    algorithm: Algorithm
    compare: bool
    threads: int
    level: int
    seed: int | None


def search(
    game: GameForm, position: PositionForm = None, **fields: Unpack[SearchFields]
) -> SearchAnswer:
    """Finds the best move in a position, which by default is the game's start.

    >>> search("tictactoe", "XX./OO./...").best_move
    'c1'
    """
    game, position = prepare(game, position)
    return run_search(game, convert({"position": position, **fields}, SearchRequest))


def position(
    game: GameForm, position: PositionForm = None, **fields: Unpack[PositionFields]
) -> PositionAnswer:
    """Plays `moves`, and gives the position, its legal moves and its result."""
    game, position = prepare(game, position)
    return run_position(game, convert({"position": position, **fields}, PositionRequest))


def perft(
    game: GameForm, depth: int, position: PositionForm = None, **fields: Unpack[PositionFields]
) -> int:
    """Counts the move paths of exactly `depth` plies, ignoring draw rules."""
    game, position = prepare(game, position)
    paths = perft_by_move(game, depth, convert({"position": position, **fields}, PositionRequest))
    return sum(paths.values()) if depth else 1


def perft_by_move(game: str | Custom, depth: int, request: PositionRequest) -> dict[str, int]:
    """The move paths that start with each legal move."""
    if type(depth) is not int or not 0 <= depth <= MAX_DEPTH:
        raise InvalidRequestError(f'"depth" must be a whole number from 0 to {MAX_DEPTH}.', "depth")
    start = set_up(game, request)
    return dict(start.perft(depth)) if depth else {}
