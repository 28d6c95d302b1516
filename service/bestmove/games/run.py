"""Answers requests about game positions, with the C++ core."""

import secrets
import time
from collections.abc import Callable
from typing import Any

import msgspec

from bestmove._core import games as core
from bestmove.control import UNLIMITED, Control
from bestmove.games.answers import PlayedMove, PositionAnswer, SearchAnswer
from bestmove.games.board import Board
from bestmove.games.catalog import start_game
from bestmove.games.clock import GLANCE_MS
from bestmove.games.model.finding import make_ready, model_of
from bestmove.games.model.model import Model
from bestmove.games.notation import moves_text, position_text
from bestmove.games.python.custom import Custom
from bestmove.games.requests import (
    GameRequest,
    PositionRequest,
    SearchRequest,
    dice_come_next,
)

OnProgress = Callable[[SearchAnswer], object]
"""Gets the answer so far, whenever its depth or line changes. A true result ends the search."""

KeptTable = core.KeptTable
"""A transposition table for several searches of one game, one after another."""

_LEAST_REPLAY_MS = 50
_LONGEST_CHECK = 0.02
"""In seconds. Finding a game's machine code and model counts as its search's time, but making or
reading them does not."""


def set_up(game: str | Custom, request: GameRequest, control: Control = UNLIMITED) -> core.Position:
    """The position that a request describes."""
    moves = moves_text(request.moves, "moves")
    position = start_game(game, request.options, moves if isinstance(moves, str) else "")
    if text := position_text(request.position):
        position.set(text)
    if moves:
        position.play(moves, _replay_ms(control), control.cancelled)
    return position


def run_position(
    game: str | Custom, request: PositionRequest, control: Control = UNLIMITED
) -> PositionAnswer:
    """Describes the position after the request's moves."""
    position = set_up(game, request, control)
    answer = describe_position(position)
    if "history" in request.include:
        answer.start, answer.history = position.first_notation(), history_of(position, control)
    if "board" in request.include:
        answer.board = msgspec.convert(position.board(), Board | None)
    return answer


def describe_position(position: core.Position) -> PositionAnswer:
    return PositionAnswer(**position.describe())


def history_of(position: core.Position, control: Control = UNLIMITED) -> list[PlayedMove]:
    return [PlayedMove(*move) for move in position.history(_replay_ms(control), control.cancelled)]


def run_search(
    game: str | Custom,
    request: SearchRequest,
    control: Control = UNLIMITED,
    on_progress: OnProgress | None = None,
    table: KeptTable | None = None,
) -> SearchAnswer:
    """Searches a position. The time that it takes to set up counts towards the request's."""
    request.check()
    if control.arrived is None:
        started = time.monotonic()
        make_ready(game)
        is_first_use = time.monotonic() > started + _LONGEST_CHECK
        control = msgspec.structs.replace(
            control, arrived=time.monotonic() if is_first_use else started
        )
    position = set_up(game, request, control)
    # The tree comes first, so that one that is too large is refused before it is searched.
    tree, boards = _search_tree(position, request, control)
    answer = search_position(model_of(game), position, request, control, on_progress, table)
    answer.search_tree, answer.boards = tree, boards
    if "after" in request.include and answer.best_move is not None:
        position.play([answer.best_move])
        answer.after = describe_position(position)
    return answer


def search_position(
    model: Model,
    position: core.Position,
    request: SearchRequest,
    control: Control,
    on_progress: OnProgress | None = None,
    table: KeptTable | None = None,
    *,
    of_rolls: bool = False,
) -> SearchAnswer:
    """Searches a position that is already set up.

    `of_rolls` is for one where dice come next: it values them for the side that moved last.
    """
    if not of_rolls:
        _require_a_mover(position)
    position.use(model.in_core)
    to_move = position.to_move()
    before = None if request.is_textbook else position.stage()
    seed = None
    if request.is_weakened or request.variety:
        seed = secrets.randbits(32) if request.seed is None else request.seed

    def to_answer(found: dict[str, Any]) -> SearchAnswer:
        stage = (before[0], 0) if before and found["makes_progress"] else before
        for verdict in (found, *found["moves"]):
            known = verdict["value"], verdict["outcome"], verdict["win_chance"], verdict["exact"]
            verdict["win_chance"] = chance = model.win_chance(*known, stage)
            drawn = None if verdict["exact"] else verdict["draw_chance"]
            verdict["draw_chance"] = model.draw_chance(chance, verdict["outcome"], stage, drawn)
        found["moves"] = found["moves"] if request.multipv else None
        found["to_move"], found["seed"] = to_move, seed
        return msgspec.convert(found, SearchAnswer)

    listen = _listener(request, on_progress)
    return to_answer(
        # Keywords would cost a tenth of a small request's time.
        position.search(
            request.algorithm,
            request.depth,
            request.nodes,
            control.remaining_ms(_time_ms(position, request)),
            request.solve,
            request.moves_listed,
            moves_text(request.search_moves, "search_moves"),
            request.compare,
            request.may_look_up,
            request.threads,
            model.handicap(request),
            request.variety,
            model.mistake_size,
            seed or 0,
            control.table_bytes,
            table,
            control.cancelled,
            listen and (lambda found: listen(to_answer(found))),
        )
    )


def _require_a_mover(position: core.Position) -> None:
    if position.to_move() == "chance":
        raise dice_come_next(position.legal_moves())


def _time_ms(position: core.Position, request: SearchRequest) -> float | None:
    """Where the engine chooses its own time, it spends none on a lone legal move."""
    chooses = not request.is_textbook and (request.clock_ms is not None or not request.sets_a_limit)
    if chooses and len(position.legal_moves()) == 1:
        return min(GLANCE_MS, request.time_limit_ms or GLANCE_MS)
    return request.time_limit_ms


def _listener(
    request: SearchRequest, on_progress: OnProgress | None
) -> Callable[[SearchAnswer], bool] | None:
    """Hears of each depth, and tells whether the caller or the clock wants the search to end."""
    manager = request.time_manager()
    if not manager and not on_progress:
        return None
    last_news = None

    def listen(answer: SearchAnswer) -> bool:
        nonlocal last_news
        news = (answer.stats.depth, answer.pv, answer.value, answer.exact, answer.moves)
        is_news, last_news = news != last_news, news
        if on_progress and is_news and on_progress(answer):
            return True
        return manager is not None and manager.is_spent(answer.best_move, answer.stats.time_ms)

    return listen


def _search_tree(
    position: core.Position, request: SearchRequest, control: Control
) -> tuple[dict[str, Any] | None, list[Board] | None]:
    if "search_tree" not in request.include:
        return None, None
    _require_a_mover(position)
    root_moves = moves_text(request.search_moves, "search_moves")
    time_ms = control.remaining_ms(request.time_limit_ms)
    with_boards = "boards" in request.include
    tree, found = position.tree(request.depth, root_moves, with_boards, time_ms, control.cancelled)
    boards = msgspec.convert(found, list[Board]) if found else None
    return {"tree": tree, "algorithm": request.algorithm}, boards


def _replay_ms(control: Control) -> float | None:
    """What is left of the host's longest time. A short game is played even if nothing is."""
    left = control.remaining_ms(None)
    return None if left is None else max(left, _LEAST_REPLAY_MS)
