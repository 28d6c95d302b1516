"""Reviews a whole game: what each move gave away, and how well each side played."""

import statistics
import time
from collections.abc import Callable

import msgspec

from bestmove.answers import Comparisons
from bestmove.control import UNLIMITED, Control
from bestmove.games.answers import PlayerReview, ReviewAnswer, ReviewedMove
from bestmove.games.catalog import conventions_of, sides_of
from bestmove.games.python.custom import Custom
from bestmove.games.requests import ReviewRequest
from bestmove.games.review import dice
from bestmove.games.review.analysis import Analysis
from bestmove.games.review.budget import Budget
from bestmove.games.review.replay import Replay
from bestmove.games.review.verdicts import Scale


def run_review(
    game: str | Custom,
    request: ReviewRequest,
    control: Control = UNLIMITED,
    on_progress: Callable[[ReviewAnswer], object] | None = None,
) -> ReviewAnswer:
    """`on_progress` gets an answer for each move, the last first, which lists that move alone."""
    control = msgspec.structs.replace(control, arrived=control.arrived or time.monotonic())
    replay = Replay(game, request, control)
    budget = Budget(request, control, replay)
    names = sides_of(game)
    luck = dict.fromkeys(names if replay.has_dice else [], 0.0)
    if replay.has_dice:
        scale: Scale = dice.Expectations(game, replay)
        weighed = dice.weigh_moves(replay, budget, luck)
    else:
        scale = Scale(replay.model, conventions_of(game), needs_proof=replay.is_solved)
        weighed = Analysis(replay, budget, scale).moves()
    moves: list[ReviewedMove] = []
    for ply, played, best, win_chance, leaves in weighed:
        stage = replay.stage(ply)
        scale = scale.at(stage)
        moves.append(
            ReviewedMove(
                ply=ply + 1,
                to_move=replay.history[ply].to_move,
                position=replay.position_before(ply),
                move=played.pv[0],
                move_text=played.move_text,
                value=played.value,
                win_chance=win_chance,
                draw_chance=replay.model.draw_chance(win_chance, played.outcome, stage),
                exact=played.exact and best.exact,
                best_move=best.pv[0],
                best_move_text=best.move_text,
                best_value=best.value,
                pv=best.pv,
                loss=scale.loss(best, played),
                judgement=scale.judge(best, played, replay.history[ply].to_move),
                comparisons=Comparisons(None, leaves),
            )
        )
        if on_progress:
            on_progress(ReviewAnswer(moves[-1:], _players(names, moves, luck)))
    return ReviewAnswer(moves[::-1], _players(names, moves, luck))


def _players(
    names: list[str], moves: list[ReviewedMove], luck: dict[str, float]
) -> dict[str, PlayerReview]:
    names = [*names, *(move.to_move for move in moves)]
    return {
        name: _player([m for m in moves if m.to_move == name], luck.get(name))
        for name in dict.fromkeys(names)
    }


def _player(moves: list[ReviewedMove], luck: float | None) -> PlayerReview:
    scores = [100 * (1 - move.loss) ** 4 for move in moves if move.loss is not None]
    judgements = [move.judgement for move in moves]
    is_known = moves and len(scores) == len(moves)
    return PlayerReview(
        accuracy=round(statistics.fmean(scores), 1) if is_known else None,
        inaccuracies=judgements.count("inaccuracy"),
        mistakes=judgements.count("mistake"),
        blunders=judgements.count("blunder"),
        luck=luck and round(luck, 9) + 0.0,
    )
