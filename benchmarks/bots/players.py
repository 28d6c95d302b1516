"""Plays whole games between two bots. A bot is the fields of its search requests."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import bestmove
from benchmarks.matches.match import DRAW, LOSS, WIN

LONGEST_GAME = 300
TITLES = {
    "chess": "Chess",
    "checkers": "Checkers",
    "othello": "Othello",
    "connect4": "Connect Four",
    "mnk": "Five in a row",
}

Bot = Callable[[Any, list[str], int], str]
"""From a game, its moves so far and the seed of that game, to a move."""


def search_with(fields: dict[str, Any], game: Any, moves: list[str], seed: int) -> str:
    return str(bestmove.search(game, moves=moves, seed=seed, **fields).best_move)


def beginner(game: Any, moves: list[str], seed: int) -> str:
    """Two plies of `full_width`, with ties broken at random."""
    listed = bestmove.search(
        game, moves=moves, algorithm="full_width", depth=2, multipv="all"
    ).moves
    assert listed
    ties = [entry.move for entry in listed if entry.value == listed[0].value]
    return random.Random(f"{seed} {len(moves)}").choice(ties)


def opening(game: str, seed: int, plies: int) -> list[str]:
    """Plausible first moves. Seeds 2n and 2n + 1 share theirs, to be played with both colours."""
    moves: list[str] = []
    for _ in range(plies):
        moves.append(search_with({"level": 5}, game, moves, seed // 2))
    return moves


def play_game(
    game: Any, ours: Bot, theirs: Bot, seed: int, first_moves: Sequence[str] = ()
) -> float:
    """The points of `ours`, who moves first if `seed` is even. Draws are claimed at once."""
    moves = list(first_moves)
    position = bestmove.position(game, moves=moves)
    starter = position.to_move

    def is_ours(side: str) -> bool:
        return (side == starter) == (seed % 2 == 0)

    while position.result is None and not position.can_claim_draw and len(moves) < LONGEST_GAME:
        moves.append((ours if is_ours(position.to_move) else theirs)(game, moves, seed))
        position = bestmove.position(game, moves=moves)
    if position.result is None or position.result == "draw":
        return DRAW
    return WIN if is_ours(position.result) else LOSS
