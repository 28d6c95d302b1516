"""Threads that share a solve must find what one thread finds."""

import random

import pytest

import bestmove
from bestmove.control import Control
from bestmove.games.requests import SearchRequest
from bestmove.games.run import run_search


def unfinished_game(game, plies, rng):
    """Random moves, of those after which a glance sees no end."""
    moves = []
    while len(moves) < plies:
        listed = bestmove.search(game, moves=moves, depth=2, multipv="all").moves
        quiet = [move.move for move in listed if move.outcome is None]
        moves = [*moves, rng.choice(quiet)] if quiet else []
    return moves


@pytest.mark.parametrize(("game", "plies"), [("connect4", 14), ("othello", 46)])
@pytest.mark.parametrize(("threads", "table_mb"), [(2, 4), (4, 4), (3, 0.05)])
def test_threads_give_every_move_its_exact_value(game, plies, threads, table_mb):
    rng = random.Random(threads)
    for _ in range(6):
        fields = {"moves": unfinished_game(game, plies, rng), "solve": True, "multipv": "all"}
        alone = bestmove.search(game, **fields)
        request = SearchRequest(threads=threads, **fields)
        shared = run_search(game, request, Control(table_mb=table_mb))
        assert shared.stop == "solved"
        values = [{move.move: move.value for move in found.moves} for found in (alone, shared)]
        assert values[0] == values[1], fields
