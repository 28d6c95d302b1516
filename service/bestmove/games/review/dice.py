"""Reviews with dice. What came after a move was partly luck, so each is weighed where it stands."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from bestmove.games.answers import chosen_move
from bestmove.games.catalog import conventions_of, find_game
from bestmove.games.python.custom import Custom
from bestmove.games.requests import MAX_DEPTH
from bestmove.games.review.budget import Budget
from bestmove.games.review.replay import Replay
from bestmove.games.review.verdicts import Scale, Verdict, Weighed
from bestmove.protocol import defines


class Expectations(Scale):
    """Without a model's curve, a value's place between the game's bounds stands for its chance."""

    def __init__(self, game: str | Custom, replay: Replay) -> None:
        super().__init__(replay.model, conventions_of(game), needs_proof=False)
        custom = game if isinstance(game, Custom) else find_game(game).custom
        self._has_estimate = custom is not None and defines(custom.rules, "estimate")
        self._max_value = replay.max_value

    def chance(self, verdict: Verdict) -> float | None:
        chance = super().chance(verdict)
        if chance is None and self._max_value < math.inf and (verdict.exact or self._has_estimate):
            return (verdict.value / self._max_value + 1) / 2
        return chance


def weigh_moves(replay: Replay, budget: Budget, luck: dict[str, float]) -> Iterator[Weighed]:
    """Each of the players' moves, the last first. It adds each roll that it passes to `luck`."""
    for ply in reversed(range(len(replay.history))):
        if replay.history[ply].to_move == "chance":
            side, gain = _luck_of_roll(replay, budget, ply)
            luck[side] += gain
        else:
            yield _weigh_move(replay, budget, ply)


def _weigh_move(replay: Replay, budget: Budget, ply: int) -> Weighed:
    """If the search prefers another move, a second search values the two alike."""
    request, move = budget.half, replay.history[ply].move
    found = replay.search(ply, request, budget.control(ply))
    played = best = chosen_move(found)
    leaves = found.comparisons.with_pruning
    if best.move != move:
        both = replace(request, search_moves=[best.move, move], multipv=2)
        again = replay.search(ply, both, budget.control(ply))
        listed = again.moves or []
        if move not in (each.move for each in listed):  # The time ran out within the first ply.
            alone = replace(request, search_moves=[move], depth=1)
            listed = [chosen_move(replay.search(ply, alone, budget.control(ply)))]
        played = next(each for each in listed if each.move == move)
        best = best if found.exact else replace(listed[0], exact=False)
        leaves += again.comparisons.with_pruning
    return Weighed(ply, Verdict.of_move(played), Verdict.of_move(best), played.win_chance, leaves)


def _luck_of_roll(replay: Replay, budget: Budget, ply: int) -> tuple[str, float]:
    """Whose roll it was, and how much better it was for that side than the average roll."""
    rolled, rolls, roller = replay.history[ply].move, replay.rolls(ply), replay.roller(ply)
    names = {rolled, *(roll for roll, _ in rolls)}
    # At the root a roll takes a depth, as a move does.
    depth = budget.glance.depth and min(budget.glance.depth + 1, MAX_DEPTH)
    request = replace(budget.glance, depth=depth, search_moves=[*names], multipv="all")
    found = replay.search(ply, request, budget.control(ply))
    values = {roll.move: roll.value for roll in found.moves or []}
    if len(values) < len(names):  # The time ran out within the first ply.
        return roller, 0
    gain = values[rolled] - sum(p * values[roll] for roll, p in rolls)
    movers = (played.to_move for played in reversed(replay.history[:ply]))
    moved_last = next((side for side in movers if side != "chance"), "x")
    return roller, gain if roller == moved_last else -gain
