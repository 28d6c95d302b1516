"""The public functions for game positions."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Unpack

from bestmove.errors import InvalidRequestError
from bestmove.games.answers import PositionAnswer, ReviewAnswer, SearchAnswer
from bestmove.games.python.custom import Custom, prepare
from bestmove.games.requests import (
    MAX_DEPTH,
    Algorithm,
    GameRequest,
    PositionPart,
    PositionRequest,
    ReviewRequest,
    SearchPart,
    SearchRequest,
)
from bestmove.games.review.judging import run_review
from bestmove.games.run import OnProgress, run_position, run_search, set_up
from bestmove.protocol import Game
from bestmove.reading.validation import convert

GameForm = str | Game[Any, Any] | Any
"""A game's name, a `Game`, or a game from OpenSpiel or easyAI."""
PositionForm = str | Sequence[str | Sequence[str | None] | None] | Any
"""Text, a grid or, for a game written in Python, one of its states."""


class GameFields(TypedDict, total=False):
    moves: str | Sequence[str | int] | None
    options: Mapping[str, int] | None


class PositionFields(GameFields, total=False):
    include: Sequence[PositionPart]


class Limits(GameFields, total=False):
    depth: int | None
    nodes: int | None
    time_ms: float | None


class SearchFields(Limits, total=False):
    solve: bool
    multipv: int | Literal["all"] | None
    search_moves: str | Sequence[str | int] | None
    algorithm: Algorithm
    compare: bool
    lookup: bool | None
    threads: int
    level: int
    seed: int | None
    variety: bool
    clock_ms: float | None
    increment_ms: float | None
    moves_to_go: int | None
    include: Sequence[SearchPart]


def search(
    game: GameForm,
    position: PositionForm = None,
    *,
    on_progress: OnProgress | None = None,
    **fields: Unpack[SearchFields],
) -> SearchAnswer:
    """Finds the best move in a position, which by default is the game's start.

    `on_progress` gets the answer so far whenever it changes. A true result ends the search.
    In a notebook, an answer that includes its `search_tree` draws itself.

    >>> search("tictactoe", "XX./OO./...").best_move
    'c1'
    """
    game, position = prepare(game, position)
    request = convert({"position": position, **fields}, SearchRequest)
    answer = run_search(game, request, on_progress=on_progress)
    if answer.search_tree:
        # Imported here to keep `import bestmove` quick: few searches are drawn.
        from bestmove.games.pictures.searches import draw_search

        answer._drawn_by(lambda: draw_search(game, request))
    return answer


def position(
    game: GameForm, position: PositionForm = None, **fields: Unpack[PositionFields]
) -> PositionAnswer:
    """Plays `moves`, and gives the position, its legal moves and its result."""
    game, position = prepare(game, position)
    return run_position(game, convert({"position": position, **fields}, PositionRequest))


def review(game: GameForm, position: PositionForm = None, **fields: Unpack[Limits]) -> ReviewAnswer:
    """Says what each of `moves` gave away, and how well each side played.

    >>> review("tictactoe", moves="b2 b1").moves[1].judgement
    'blunder'
    """
    game, position = prepare(game, position)
    return run_review(game, convert({"position": position, **fields}, ReviewRequest))


def perft(
    game: GameForm, depth: int, position: PositionForm = None, **fields: Unpack[GameFields]
) -> int:
    """Counts the move paths of exactly `depth` plies, ignoring draw rules."""
    game, position = prepare(game, position)
    paths = perft_by_move(game, depth, convert({"position": position, **fields}, GameRequest))
    return sum(paths.values()) if depth else 1


def perft_by_move(game: str | Custom, depth: int, request: GameRequest) -> dict[str, int]:
    """The move paths that start with each legal move."""
    if type(depth) is not int or not 0 <= depth <= MAX_DEPTH:
        raise InvalidRequestError(f'"depth" must be a whole number from 0 to {MAX_DEPTH}.', "depth")
    start = set_up(game, request)
    return dict(start.perft(depth)) if depth else {}
