"""Threads that share a search must find what one thread finds."""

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


@pytest.mark.parametrize("threads", [2, 5])
@pytest.mark.parametrize(("game", "depth"), [("chess", 8), ("checkers", 12), ("othello", 10)])
def test_threads_that_end_each_other_s_iterations_give_whole_rankings(game, depth, threads):
    rng = random.Random(threads)
    for _ in range(4):
        moves = unfinished_game(game, 8, rng)
        found = bestmove.search(game, moves=moves, depth=depth, multipv="all", threads=threads)
        legal = bestmove.position(game, moves=moves).legal_moves
        assert sorted(move.move for move in found.moves) == sorted(legal)
        assert (found.stop, found.stats.depth) == ("depth", depth)
        values = [move.value for move in found.moves]
        assert values == sorted(values, reverse=True)
        for move in found.moves:
            assert move.pv[0] == move.move
            bestmove.position(game, moves=moves + move.pv)  # It refuses an illegal line.


@pytest.mark.parametrize("threads", [2, 5])
def test_a_move_that_another_thread_finishes_keeps_its_line(threads):
    rng = random.Random(threads)
    for _ in range(20):
        moves = unfinished_game("othello", 12, rng)
        found = bestmove.search("othello", moves=moves, depth=12, threads=threads)
        assert len(found.pv) >= 6, moves  # Reductions may shorten it by a few plies.
        bestmove.position("othello", moves=moves + found.pv)


@pytest.mark.parametrize("side", [5, 6, 7])
def test_mirror_images_keep_their_own_lines(side):
    options = {"width": side, "height": side, "k": 4}
    found = bestmove.search("mnk", options=options, depth=7, multipv="all", threads=2)
    assert len(found.moves) == side * side
    for move in found.moves:
        assert len(set(move.pv)) == len(move.pv), move.pv


@bestmove.compiled
class OneChoice(bestmove.Game):
    """Only the first move matters. The two moves have one code in the table."""

    def start(self):
        return 0, 0  # the lead, and the plies played

    def to_move(self, state):
        return state[1] % 2

    def moves(self, state):
        return [(0, 1), (61, 0)]

    def play(self, state, move):
        return state[0] or sum(move), state[1] + 1

    def outcome(self, state):
        return state[0] if state[1] == 100 else None

    def estimate(self, state):
        return state[0]


def test_moves_with_one_code_keep_their_own_values():
    found = bestmove.search(OneChoice(), depth=8, multipv="all", threads=2)
    assert [move.value for move in found.moves] == [61, 1]


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_prove_a_mate_that_takes_several_iterations(threads):
    position = "r1bk3r/pppq1ppp/5n2/4N1N1/2Bp4/Bn6/P4PPP/4R1K1 w - - 1 1"
    for _ in range(10):
        found = bestmove.search("chess", position=position, depth=14, threads=threads)
        assert (found.outcome, found.exact, found.plies_to_end) == ("win", True, 7)
