"""The public functions for game positions."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar, Unpack

import msgspec

from bestmove.errors import InvalidPositionError, InvalidRequestError
from bestmove.games.answers import PositionAnswer, ReviewAnswer, SearchAnswer
from bestmove.games.catalog import name_of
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
"""A game's name, a `Game`, a game from OpenSpiel or easyAI, or a python-chess `Board` alone."""
PositionForm = str | Sequence[str | Sequence[str | None] | None] | Any
"""Text, a grid, a python-chess `Board` or, for a game written in Python, one of its states."""

_Request = TypeVar("_Request", bound=GameRequest)

# msgspec studies a type at its first use, which would take 2 ms of the first search's time.
msgspec.json.Decoder(tuple[SearchRequest, SearchAnswer])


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
    level: int | None
    elo: int | None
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
    game, request = _read_call(game, position, fields, SearchRequest)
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
    return run_position(*_read_call(game, position, fields, PositionRequest))


def review(game: GameForm, position: PositionForm = None, **fields: Unpack[Limits]) -> ReviewAnswer:
    """Says what each of `moves` gave away, and how well each side played.

    >>> review("tictactoe", moves="b2 b1").moves[1].judgement
    'blunder'
    """
    return run_review(*_read_call(game, position, fields, ReviewRequest))


def perft(
    game: GameForm, depth: int, position: PositionForm = None, **fields: Unpack[GameFields]
) -> int:
    """Counts the move paths of exactly `depth` plies, ignoring draw rules."""
    game, request = _read_call(game, position, fields, GameRequest)
    paths = perft_by_move(game, depth, request)
    return sum(paths.values()) if depth else 1


def perft_by_move(game: str | Custom, depth: int, request: GameRequest) -> dict[str, int]:
    """The move paths that start with each legal move."""
    if type(depth) is not int or not 0 <= depth <= MAX_DEPTH:
        raise InvalidRequestError(f'"depth" must be a whole number from 0 to {MAX_DEPTH}.', "depth")
    start = set_up(game, request)
    return dict(start.perft(depth)) if depth else {}


def _read_call(
    game: GameForm, position: PositionForm, fields: Mapping[str, Any], kind: type[_Request]
) -> tuple[str | Custom, _Request]:
    if position is None and _is_board(game):
        game, position = _game_of(game), game
    game, position = prepare(game, position)
    if not _is_board(position):
        return game, convert({"position": position, **fields}, kind)
    request = convert(fields, kind)
    request.position, played = _read_board(position, name_of(game))
    if isinstance(request.moves, str) and played:
        request.moves = " ".join([*played, request.moves])
    elif played:
        request.moves = [*played, *(request.moves or ())]
    return game, request


def _is_board(given: object) -> bool:
    """There can be none unless the caller has imported python-chess."""
    kind = getattr(sys.modules.get("chess"), "Board", None)
    return isinstance(kind, type) and isinstance(given, kind)


def _game_of(board: Any) -> str:
    return "chess960" if board.chess960 else "chess"


def _read_board(board: Any, game: str | None) -> tuple[str, list[str]]:
    """The FEN at which the board's moves begin, and those moves."""
    if board.uci_variant != "chess":
        raise InvalidPositionError(
            f'The board\'s variant, "{board.uci_variant}", is not played.', "position"
        )
    if board.chess960 and game == "chess":
        raise InvalidPositionError('The board is of Chess960. Use the game "chess960".', "position")
    replay = board.root()
    start = replay.fen()
    for move in board.move_stack:
        if move and replay.color_at(move.from_square) == replay.turn:
            replay.push(move)
    if len(replay.move_stack) < len(board.move_stack) or replay.fen() != board.fen():
        raise InvalidPositionError(
            "The board has a null move, or was edited after a move. For its position without the "
            "history, give board.fen().",
            "position",
        )
    return start, [move.uci() for move in board.move_stack]
