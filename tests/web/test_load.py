"""Deadlines, overload, clients that leave, and servers and workers that are stopped."""

import json
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from support.server import finish, running_server, wait_until

SEARCH = "/v1/games/connect4/search"
TREES = "/v1/trees/search"
ENDLESS = {"algorithm": "minimax"}
FOREVER_MS = 3_600_000


def probe(server):
    return server.post(TREES, {"tree": [1, 2]})


def wait_for_status(server, status):
    wait_until(lambda: probe(server).status == status, f"a search to get {status}")


def cpu_seconds(server):
    return {worker: sum(worker.cpu_times()[:2]) for worker in server.workers()}


def occupy(server, body=ENDLESS, route=SEARCH):
    """Starts a long search. Returns its connection and its worker, once it is running."""
    before = cpu_seconds(server)
    connection = server.start("POST", route, body)

    def searching():
        now = cpu_seconds(server)
        return [worker for worker in now if now[worker] - before.get(worker, 0) > 0.05]

    return connection, wait_until(searching, "the search to start")[0]


def as_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.fixture(scope="module")
def two_cores():
    with running_server(cores=2, workers=3, max_wait_ms=20, max_time_ms=FOREVER_MS) as running:
        yield running


@pytest.fixture
def idle(two_cores):
    """The server, once the last test's searches have ended."""
    wait_until(lambda: cpu_is_still(two_cores), "the server to idle")
    return two_cores


def cpu_is_still(server):
    return not any(worker.cpu_percent(0.05) for worker in server.workers())


def test_every_search_ends_by_the_longest_time():
    huge_tree = {"random": {"depth": 30, "branching": 3, "seed": 1}, "algorithm": "minimax"}
    with running_server(max_time_ms=60) as server:
        for body in ({"depth": 99}, {"time_ms": FOREVER_MS}, {"solve": True}):
            assert server.post(SEARCH, body).json()["stop"] == "time"
        compared = server.post(SEARCH, {"depth": 16, "compare": True}).json()
        assert compared["comparisons"]["without_pruning"] is None
        assert server.post(SEARCH, ENDLESS).refusal() == (422, "limit_reached")
        assert server.post(TREES, huge_tree).refusal() == (422, "limit_reached")
        (row,) = server.post("/v1/batch", as_lines(huge_tree)).lines()
        assert row["error"]["code"] == "limit_reached"


def test_the_clock_starts_on_arrival(server):
    def late_body():
        wait_until(lambda: cpu_is_still(server))  # takes longer than `time_ms`
        yield b'{"time_ms": 40}'

    answer = server.post(SEARCH, late_body()).json()
    assert (answer["stop"], answer["stats"]["depth"]) == ("time", 1)


def test_a_full_server_refuses_searches_and_answers_everything_else(idle):
    with closing(occupy(idle)[0]), closing(idle.start("POST", SEARCH, ENDLESS)):
        wait_for_status(idle, 503)
        for _ in range(6):  # whichever worker takes the connection
            refused = probe(idle)
            assert refused.refusal() == (503, "overloaded")
            assert refused.headers["Retry-After"] == "1"
        for path in ("/healthz", "/readyz", "/v1/games", "/docs"):
            assert idle.get(path).status == 200
        assert idle.post("/v1/games/connect4/position", {}).status == 200
        assert idle.post(SEARCH, {"dept": 1}).status == 422
        assert (
            'bestmove_refusals_total{game="",route="/v1/trees/search"}' in idle.get("/metrics").text
        )


def test_threads_count_as_cores_and_a_client_that_leaves_frees_them(idle):
    with closing(occupy(idle, {"threads": 200, "time_ms": FOREVER_MS})[0]):
        assert probe(idle).status == 503
    wait_for_status(idle, 200)


def test_threads_are_lowered_to_the_free_cores(idle):
    with closing(occupy(idle)[0]):
        assert idle.post(SEARCH, {"threads": 2, "depth": 4}).json()["stop"] == "depth"


def test_batches_leave_a_core_to_single_requests(idle):
    rows = as_lines({"game": "connect4", "threads": 2, "time_ms": FOREVER_MS})
    with (
        closing(occupy(idle, rows, "/v1/batch")[0]),
        closing(idle.start("POST", "/v1/batch", rows)),
    ):
        assert [probe(idle).status for _ in range(10)] == [200] * 10


def test_a_long_batch_lets_a_short_one_through(idle):
    row = {"game": "connect4", "time_ms": 10}
    with closing(occupy(idle, as_lines(row) * 100_000, "/v1/batch")[0]):
        assert idle.post("/v1/batch", as_lines({"tree": 7})).json()["value"] == 7


def test_large_bodies_are_admitted_like_searches(idle):
    large = b'{"tree": 7}'.ljust(2**21)
    announced = {"Content-Length": str(2 * len(large))}
    stalled = [idle.start("POST", TREES, large, announced) for _ in range(2)]
    wait_until(lambda: cpu_is_still(idle))
    assert idle.post(TREES, large).refusal() == (503, "overloaded")
    assert probe(idle).status == 200
    for connection in stalled:
        connection.send(b" " * len(large))
        assert finish(connection).json()["value"] == 7


def test_a_waiting_search_gets_the_core_when_it_is_freed():
    with running_server(cores=1, max_wait_ms=FOREVER_MS, max_time_ms=FOREVER_MS) as server:
        with closing(occupy(server)[0]):
            waiting = [server.start("POST", TREES, {"tree": number}) for number in range(8)]
            hurried = server.post(SEARCH, {"time_ms": 20})
            assert hurried.refusal() == (503, "overloaded")
        assert [finish(each).json()["value"] for each in waiting] == list(range(8))


def test_a_killed_worker_gives_its_cores_back_and_is_replaced(idle):
    connection, worker = occupy(idle, {"threads": 2, "time_ms": FOREVER_MS})
    assert probe(idle).status == 503
    worker.kill()
    with pytest.raises(ConnectionError):
        finish(connection)
    wait_until(lambda: worker not in idle.workers() and len(idle.workers()) == 3)
    assert probe(idle).status == 200


def test_sigterm_turns_unready_and_finishes_what_is_in_flight():
    with running_server(workers=1, cores=2, max_time_ms=FOREVER_MS) as server:
        held, _ = occupy(server)
        timed = server.start("POST", SEARCH, {"time_ms": 600})
        wait_for_status(server, 503)
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.get("/readyz").status == 503)
        assert server.get("/healthz").status == 200
        assert finish(timed).json()["stop"] == "time"
        assert "shutting down" in probe(server).problem()["detail"]
        held.close()
        assert server.process.wait(30) == 0


def test_every_connection_is_answered_until_the_drain_ends():
    def first_failure(server):
        with suppress(ConnectionError):
            while True:
                assert server.get("/healthz").status == 200
        return time.monotonic()

    with running_server(drain_ms=300) as server, ThreadPoolExecutor(12) as pool:
        failures = pool.map(first_failure, [server] * 12)
        drain_ends = time.monotonic() + 0.3
        server.process.send_signal(signal.SIGTERM)
        assert min(failures) >= drain_ends


SERVE_WITH_A_SLOW_SECOND_WORKER = """
import os, runpy, time
forks = []
os.register_at_fork(
    before=lambda: forks.append(1), after_in_child=lambda: time.sleep(len(forks) - 1)
)
runpy.run_module("bestmove", run_name="__main__")
"""


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_worker_that_is_still_starting_hears_the_signal_to_stop(stop):
    command = (sys.executable, "-c", SERVE_WITH_A_SLOW_SECOND_WORKER, "serve")
    with running_server(command=command, workers=2, max_time_ms=FOREVER_MS) as server:
        wait_until(lambda: len(server.workers()) == 2)
        server.process.send_signal(stop)
        assert server.process.wait(15) == 0


def test_the_port_opens_again_when_the_only_worker_is_stopped_and_replaced():
    with running_server(workers=1) as server:
        (worker,) = server.workers()
        worker.terminate()
        wait_until(lambda: set(server.workers()) - {worker})
        assert server.get("/readyz").status == 200


def test_searches_are_still_served_while_draining():
    with running_server(workers=1, drain_ms=FOREVER_MS) as server:
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.get("/readyz").status == 503)
        assert probe(server).status == 200


def test_a_batch_that_outlasts_a_shutdown_still_returns_every_row():
    with running_server(max_time_ms=300) as server:
        connection, _ = occupy(server, as_lines({"game": "connect4"}) * 500, "/v1/batch")
        server.process.send_signal(signal.SIGTERM)
        rows = finish(connection).lines()
        assert server.process.wait(30) == 0
    assert [row["line"] for row in rows] == list(range(1, 501))
    assert rows[0]["best_move"]
    assert rows[-1]["error"]["code"] == "overloaded"


def test_ctrl_c_ends_searches_and_leaves_nothing_behind(tmp_path):
    with running_server(env={"TMPDIR": str(tmp_path)}, max_time_ms=FOREVER_MS) as server:
        connection, worker = occupy(server)
        with closing(connection):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
    assert not psutil.pid_exists(worker.pid)
    assert not list(tmp_path.iterdir())
