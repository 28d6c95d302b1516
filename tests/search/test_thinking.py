"""Clocks, progress, and the limits on setting a position up."""

import os
import pty
import subprocess
import sys
import textwrap
import time

import pytest

import bestmove
from bestmove.control import Control
from bestmove.examples import Nim
from bestmove.games.clock import TimeManager
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import KeptTable, run_position, run_search


@pytest.mark.parametrize(
    ("base", "increment", "period"),
    [(60_000, 0, 0), (1000, 10, 0), (1000, 5000, 0), (10_000, 0, 40)],
)
def test_the_clock_lasts_a_long_game_in_which_every_move_takes_its_longest(base, increment, period):
    left, lag = base, 3
    for move in range(100 if increment or period else 60):
        to_go = period - move % period if period else None
        left -= lag + TimeManager(left, increment, to_go).longest_ms
        assert left > 0
        left += increment + (base if to_go == 1 else 0)


def test_a_steady_choice_takes_less_time():
    steady, wavering = TimeManager(28_000, 0, None), TimeManager(28_000, 0, None)
    assert any(steady.is_spent("a", 700) for _ in range(8))
    assert not any(wavering.is_spent(str(depth), 700) for depth in range(8))


@pytest.mark.parametrize("game", ["chess", "checkers", "othello", "mnk", Nim((30, 40, 50))])
def test_a_clock_ends_the_search_and_other_limits_still_hold(game):
    assert bestmove.search(game, clock_ms=0).best_move in bestmove.position(game).legal_moves
    assert bestmove.search(game, clock_ms=10**9, depth=2).stats.depth == 2
    assert bestmove.search(game, clock_ms=10**9, time_ms=5, depth=200).stop == "time"


@pytest.mark.parametrize("fields", [{}, {"clock_ms": 10**9}])
def test_a_lone_legal_move_comes_back_at_once(fields):
    started = time.process_time()
    assert bestmove.search("checkers", moves="11-15 22-18", **fields).best_move == "15x22"
    assert time.process_time() - started < 0.3
    assert bestmove.search("checkers", moves="11-15 22-18", depth=9).stats.depth == 9


@pytest.mark.parametrize(
    "fields",
    [
        {"increment_ms": 5},
        {"moves_to_go": 5},
        {"clock_ms": -1},
        {"include": ["search_tree"]},
        {"variety": True, "algorithm": "minimax"},
    ],
)
def test_fields_that_make_no_sense_are_refused(fields):
    with pytest.raises(bestmove.InvalidRequestError) as refusal:
        bestmove.search("tictactoe", **fields)
    assert refusal.value.field == next(iter(fields))


@pytest.mark.parametrize("fields", [{}, {"level": 8, "seed": 1}, {"multipv": 2}])
def test_progress_tells_of_each_depth_and_changes_nothing(fields):
    seen = []
    answer = bestmove.search("chess", depth=4, on_progress=seen.append, **fields)
    assert [so_far.stats.depth for so_far in seen] == [1, 2, 3, 4]
    assert (seen[-1].pv_text, seen[-1].win_chance) == (answer.pv_text, answer.win_chance)
    assert answer.stats.nodes == bestmove.search("chess", depth=4, **fields).stats.nodes


@pytest.mark.parametrize(("game", "threads"), [("chess", 1), ("chess", 2), (Nim((30, 40)), 1)])
def test_a_true_result_stops_the_search_at_once(game, threads):
    answer = bestmove.search(
        game, nodes=10**12, threads=threads, on_progress=lambda so_far: so_far.stats.depth == 3
    )
    assert (answer.stats.depth, answer.stop) == (3, "time")


@pytest.mark.parametrize("game", ["connect4", "othello"])
def test_progress_comes_before_a_long_solve(game):
    answer = bestmove.search(game, solve=True, lookup=False, on_progress=lambda _: True)
    assert (answer.stats.depth, answer.exact) == (1, False)


def test_an_exception_in_on_progress_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        bestmove.search("chess", depth=30, on_progress=lambda _: 1 / 0)


def test_the_command_line_shows_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "bestmove", "search", "chess", "--depth", "3"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, text=True, check=True)
    shown = os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)
    assert "depth 2" in shown
    assert shown.endswith("\r\x1b[K")
    assert done.stdout.startswith("Best move:")


class Slow(Nim):
    """Each estimate takes 10 ms."""

    estimates = 0

    def estimate(self, state):
        self.estimates += 1
        time.sleep(0.01)
        return 0


@pytest.mark.parametrize("fields", [{}, {"depth": 1}, {"multipv": "all"}, {"level": 2}])
def test_time_ends_even_the_first_depth_of_a_slow_game(fields):
    game = Slow((20, 20))
    answer = bestmove.search(game, time_ms=20, **fields)
    assert game.estimates <= 2
    assert (answer.stop, answer.exact) == ("time", False)
    assert answer.best_move in bestmove.position(game).legal_moves


@pytest.mark.parametrize("control", [Control(longest_ms=1), Control(cancelled=lambda: True)])
def test_a_long_replay_ends_with_the_hosts_limits(control):
    class SlowMoves(Nim):
        def play(self, state, move):
            time.sleep(0.005)
            return super().play(state, move)

    game, _ = bestmove.games.python.custom.prepare(SlowMoves((200,)), None)
    with pytest.raises(bestmove.LimitReachedError, match="150 moves"):
        run_position(game, PositionRequest(moves=["1-1"] * 150), control)


@pytest.mark.parametrize(
    "work",
    [
        'bestmove.search("chess", time_ms=60_000, threads=2)',
        'bestmove.search("chess", time_ms=1, on_progress=lambda _: None)',
        "bestmove.search(bestmove.examples.Kalah(), time_ms=60_000)",
        'bestmove.search_tree(random={"depth": 14, "branching": 9}, algorithm="minimax")',
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_searches(work):
    script = f"""
        import threading, time, bestmove
        class Lingers:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)
        def search():
            while True:
                {work}
        threading.Thread(target=search, daemon=True).start()
        time.sleep(0.1)
        time.lingers = Lingers()
    """
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(script)],
        capture_output=True,
        timeout=50,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("threads", [1, 3])
def test_a_win_once_reported_is_never_withdrawn(threads):
    position, seen = "1b2R3/3k4/1P1p2N1/3B4/6P1/P7/5PK1/8 w - - 0 1", []
    request = SearchRequest(position=position, depth=12, multipv=2, lookup=False, threads=threads)
    seen.append(run_search("chess", request, on_progress=seen.append))
    wins = [answer.outcome == "win" for answer in seen]
    assert wins[-1] or threads > 1  # Which iteration finds it varies with threads.
    assert wins == sorted(wins)


def test_a_kept_table_saves_work_in_the_next_search():
    table = KeptTable()
    first, second = (run_search("chess", SearchRequest(depth=8), table=table) for _ in range(2))
    assert second.stats.nodes < first.stats.nodes / 2


def test_a_kept_table_is_emptied_once_a_position_has_repeated():
    table = KeptTable()
    run_search("chess", SearchRequest(depth=6), table=table)
    repeated = SearchRequest(moves="Nf3 Nf6 Ng1 Ng8", depth=6)
    kept, fresh = (run_search("chess", repeated, table=given) for given in (table, KeptTable()))
    assert kept.stats.nodes == fresh.stats.nodes
