"""Each level against a weaker one, in every game. Node limits make the results repeatable."""

import functools
from collections.abc import Iterator
from typing import Any

import bestmove
from benchmarks.match import DRAW, LOSS, WIN, play_match
from benchmarks.report import Row
from bestmove.examples import Kalah, Nim

GAMES: dict[str, Any] = {
    **{name: name for name in ("tictactoe", "mnk", "connect4", "othello", "checkers", "chess")},
    "Nim, in Python": Nim((3, 4, 5, 6)),
    "Kalah, in Python": Kalah(),
}
PAIRS = [(10, 5), (5, 1)]
NO_ROOM = {("tictactoe", (10, 5))}
"""Fair play already draws against perfect play here, so the stronger side need only never lose."""
LONGEST_GAME = 300
NODES = 50_000
PYTHON_NODES = 10_000


def play(game: Any, levels: tuple[int, int], nodes: int, seed: int) -> float:
    """The points of the first of `levels`, who starts if `seed` is even."""
    moves: list[str] = []
    position = bestmove.position(game)
    starter = position.to_move

    def is_ours(side: str) -> bool:
        return (side == starter) == (seed % 2 == 0)

    while position.result is None and not position.can_claim_draw and len(moves) < LONGEST_GAME:
        level = levels[0] if is_ours(position.to_move) else levels[1]
        answer = bestmove.search(game, moves=moves, level=level, seed=seed, nodes=nodes)
        moves.append(str(answer.best_move))
        position = bestmove.position(game, moves=moves)
    if position.result is None or position.result == "draw":
        return DRAW
    return WIN if is_ours(position.result) else LOSS


def run(scale: float) -> Iterator[Row]:
    seeds = range(2 * max(1, round(20 * scale)))
    for name, game in GAMES.items():
        nodes = NODES if isinstance(game, str) else PYTHON_NODES
        for levels in PAIRS:
            tally = play_match(functools.partial(play, game, levels, nodes), seeds)
            has_room = (name, levels) not in NO_ROOM
            yield Row(
                f"{name}, {tally.games} games, at most {nodes:,} nodes a move",
                f"level {levels[0]}",
                f"level {levels[1]}",
                str(tally),
                "above 50%" if has_room else "no loss",
                tally.score > 0.5 if has_room else tally.losses == 0,
            )
