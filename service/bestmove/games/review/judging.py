"""Reviews a whole game: what each move gave away, and how well each side played."""

import statistics
import time
from collections.abc import Callable

import msgspec

from bestmove.control import UNLIMITED, Control
from bestmove.errors import LimitReachedError
from bestmove.games.answers import (
    Judgement,
    MoveValue,
    PlayerReview,
    ReviewAnswer,
    ReviewedMove,
    SearchAnswer,
)
from bestmove.games.catalog import sides_of
from bestmove.games.python.custom import Custom
from bestmove.games.requests import ReviewRequest
from bestmove.games.review.replay import Replay

LEAST_LOSS: dict[Judgement, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}
QUICK_WIN_PLIES = 9
"""Missing a win this near is a blunder. Beside a farther one, a move may only lack its proof."""


def run_review(
    game: str | Custom,
    request: ReviewRequest,
    control: Control = UNLIMITED,
    on_progress: Callable[[ReviewAnswer], object] | None = None,
) -> ReviewAnswer:
    """Goes from the last move to the first, so that each search finds its sequel in the table.

    `on_progress` gets an answer for each move, which lists that move alone.
    """
    control = msgspec.structs.replace(control, arrived=control.arrived or time.monotonic())
    replay = Replay(game, request, control)
    positions = [replay.start, *(played.position for played in replay.history)]
    names = sides_of(game)
    moves: list[ReviewedMove] = []
    for ply in range(len(replay.history), 0, -1):
        time_ms = _time_for_move(request, control, moves_left=ply)
        best, played = replay.weigh(ply, depth=request.depth, nodes=request.nodes, time_ms=time_ms)
        moves.append(_review_move(ply, positions[ply - 1], best, played))
        if on_progress:
            on_progress(ReviewAnswer(moves[-1:], _players(names, moves)))
    return ReviewAnswer(moves[::-1], _players(names, moves))


def _time_for_move(request: ReviewRequest, control: Control, moves_left: int) -> float | None:
    """No more than an equal share of the time that is left, with one share to spare."""
    left = control.remaining_ms(None)
    if left == 0 or (control.cancelled and control.cancelled()):
        raise LimitReachedError(
            f"The review ran out of time before move {moves_left:,}. Review fewer moves.", "moves"
        )
    limits = [request.time_limit_ms, left and left / (moves_left + 1)]
    return min(filter(None, limits), default=None)


def _review_move(ply: int, position: str, best: SearchAnswer, played: MoveValue) -> ReviewedMove:
    assert best.best_move is not None
    assert best.best_move_text is not None
    loss = _loss(best, played)
    return ReviewedMove(
        ply=ply,
        to_move=best.to_move,
        position=position,
        move=played.move,
        move_text=played.move_text,
        value=played.value,
        win_chance=played.win_chance,
        exact=played.exact and best.exact,
        best_move=best.best_move,
        best_move_text=best.best_move_text,
        best_value=best.value,
        pv=best.pv,
        loss=loss,
        judgement=_judge(best, played, loss or 0),
        comparisons=best.comparisons,
    )


def _loss(best: SearchAnswer, played: MoveValue) -> float | None:
    if best.win_chance is not None and played.win_chance is not None:
        return round(max(0, best.win_chance - played.win_chance), 6)
    return 0 if played.value >= best.value else None


def _judge(best: SearchAnswer, played: MoveValue, loss: float) -> Judgement | None:
    is_quick_win = best.outcome == "win" and 0 < (best.plies_to_end or 0) <= QUICK_WIN_PLIES
    if is_quick_win and played.outcome != "win":
        return "blunder"
    return next((name for name, least in LEAST_LOSS.items() if loss >= least), None)


def _players(names: list[str], moves: list[ReviewedMove]) -> dict[str, PlayerReview]:
    names = [*names, *(move.to_move for move in moves)]
    return {name: _player([m for m in moves if m.to_move == name]) for name in dict.fromkeys(names)}


def _player(moves: list[ReviewedMove]) -> PlayerReview:
    scores = [100 * (1 - move.loss) ** 4 for move in moves if move.loss is not None]
    judgements = [move.judgement for move in moves]
    is_known = moves and len(scores) == len(moves)
    return PlayerReview(
        accuracy=round(statistics.fmean(scores), 1) if is_known else None,
        inaccuracies=judgements.count("inaccuracy"),
        mistakes=judgements.count("mistake"),
        blunders=judgements.count("blunder"),
    )
