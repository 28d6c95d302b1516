"""How searches end, and what they may claim when they end early."""

import signal
import subprocess
import sys
import threading
import time

import pytest

import bestmove
from bestmove.control import Control
from bestmove.games.requests import SearchRequest
from bestmove.games.run import run_search

GAMES = ["checkers", "chess", "connect4", "mnk", "othello"]
LOST_IN_26 = "5455174361263362"  # Connect Four, worth -1
HARD_TO_SOLVE = {
    "connect4": {"moves": "4453"},
    "chess": {"position": "8/8/8/4k3/8/8/8/R3K2R w - - 0 1"},
    "othello": {"position": "-XXXXX---OOOOX--XOOXOOOO-OXOOOO-OOXOOX--OOX-OOOOOXXXXXX-X----XXX X"},
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("solve", [False, True])
@pytest.mark.parametrize(
    ("limit", "stop"),
    [({"nodes": 1}, "nodes"), ({"time_ms": 0.001}, "time"), ({"depth": 1}, "depth")],
)
def test_the_least_limit_still_gives_a_legal_move(game, solve, limit, stop):
    answer = bestmove.search(game, solve=solve, lookup=False, **limit)
    assert answer.best_move in bestmove.position(game).legal_moves
    assert (answer.stop, answer.stats.depth, answer.exact) == (stop, 1, False)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("threads", [1, 2])
def test_the_node_limit_is_kept(game, threads):
    answer = bestmove.search(game, nodes=20_000, threads=threads, lookup=False)
    assert answer.stop == "nodes"
    assert 10_000 <= answer.stats.nodes <= 20_000


@pytest.mark.parametrize(("game", "fields"), HARD_TO_SOLVE.items())
def test_a_solve_keeps_the_node_limit_to_the_node(game, fields):
    for nodes in range(300, 60_000, 1231):
        assert bestmove.search(game, solve=True, nodes=nodes, **fields).stats.nodes <= nodes


@pytest.mark.parametrize("game", GAMES)
def test_an_answer_does_not_depend_on_earlier_searches(game):
    def answer():
        fields = bestmove.search(game, nodes=150_000).to_dict()
        del fields["stats"]["time_ms"]
        return fields

    first = answer()
    bestmove.search(game, nodes=200_000, multipv=2)
    assert answer() == first


def test_an_unfinished_depth_is_not_believed():
    for nodes in range(100, 6000, 397):
        cut = bestmove.search("connect4", algorithm="full_width", nodes=nodes)
        whole = bestmove.search("connect4", algorithm="minimax", depth=cut.stats.depth)
        assert cut.value == whole.value


def test_an_unfinished_solve_claims_nothing_false():
    truth = bestmove.search("connect4", moves=LOST_IN_26, solve=True, multipv="all")
    values = {move.move: move.value for move in truth.moves}
    for nodes in [int(1.5**power) for power in range(5, 32)]:
        answer = bestmove.search("connect4", moves=LOST_IN_26, solve=True, nodes=nodes, multipv=3)
        assert answer.outcome in (None, "loss")
        assert not answer.exact or answer.value == -1
        for move in answer.moves:
            if move.exact:
                assert move.value == values[move.move]
            elif move.outcome:
                assert values[move.move] <= move.value <= -1
            else:
                assert -1 < move.value < 1


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
@pytest.mark.parametrize("limit", ["nodes", "time_ms"])
def test_the_textbook_has_no_partial_answer(algorithm, limit):
    with pytest.raises(bestmove.LimitReachedError) as raised:
        bestmove.search("connect4", algorithm=algorithm, **{limit: 5})
    assert raised.value.field == limit


def test_a_count_that_runs_out_of_time_is_null():
    answer = bestmove.search("connect4", moves="4455", depth=30, compare=True, time_ms=50)
    assert answer.comparisons.without_pruning is None


def test_a_solved_search_is_compared_with_minimax_to_the_depth_it_reports():
    answer = bestmove.search("connect4", moves="4455", solve=True, compare=True)
    plain = bestmove.search("connect4", moves="4455", algorithm="minimax", depth=answer.stats.depth)
    assert answer.comparisons.without_pruning == plain.comparisons.with_pruning


def test_another_thread_runs_during_a_search_and_can_cancel_it():
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    answer = run_search("chess", SearchRequest(depth=200), Control(cancelled=cancel.is_set))
    assert answer.stop == "time"


def test_ctrl_c_ends_a_search():
    script = "import bestmove; print(flush=True); bestmove.search('chess', depth=200, threads=2)"
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()


@pytest.mark.parametrize("solve", [False, True])
def test_a_win_in_one_counts_the_root_and_a_leaf(solve):
    answer = bestmove.search("connect4", moves="121212", solve=solve)
    assert answer.stats.nodes > answer.comparisons.with_pruning >= 1


def test_many_threads_keep_a_small_node_limit():
    assert bestmove.search("chess", nodes=3000, threads=256).stats.nodes <= 3000


def test_a_solve_does_not_look_past_its_depth_for_a_margin():
    solving = bestmove.search("othello", depth=2, solve=True)
    assert solving.comparisons == bestmove.search("othello", depth=2).comparisons


def test_an_end_proven_beyond_the_depth_leaves_the_comparison_at_that_depth():
    board = {"moves": "c3 a3", "options": {"width": 4, "height": 4, "k": 3}}
    answer = bestmove.search("mnk", **board, solve=True, depth=1, multipv="all", compare=True)
    assert (answer.plies_to_end, answer.stats.depth) == (3, 1)
    assert answer.comparisons.without_pruning == 14  # the empty cells
