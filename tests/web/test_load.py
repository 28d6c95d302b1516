"""Deadlines, overload, and clients and workers that go away."""

import json
import os
import socket
import statistics
import sys
from contextlib import ExitStack, closing

import pytest

from support.server import ENDLESS, FOREVER_MS, HOST, SEARCH, finish, running_server, wait_until

TREES = "/v1/trees/search"
NO_BOOK = {"lookup": False}


def as_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.fixture(scope="module")
def two_cores():
    """One request may take both."""
    settings = {"cores": 2, "max_threads": 2, "workers": 3, "max_wait_ms": 20}
    with running_server(**settings, max_time_ms=FOREVER_MS) as running:
        yield running


@pytest.fixture
def idle(two_cores):
    """The server, once the last test's searches have ended."""
    wait_until(two_cores.is_still, "the server to idle")
    return two_cores


def test_every_search_ends_by_the_longest_time():
    huge_tree = {"random": {"depth": 30, "branching": 3, "seed": 1}, "algorithm": "minimax"}
    with running_server(max_time_ms=60) as server:
        for body in ({"depth": 99}, NO_BOOK | {"time_ms": FOREVER_MS}, NO_BOOK | {"solve": True}):
            assert server.post(SEARCH, body).json()["stop"] == "time"
        compared = server.post(SEARCH, {"depth": 16, "compare": True}).json()
        assert compared["comparisons"]["without_pruning"] is None
        assert server.post(SEARCH, ENDLESS).refusal() == (422, "limit_reached")
        assert server.post(TREES, huge_tree).refusal() == (422, "limit_reached")
        (row,) = server.post("/v1/batch", as_lines(huge_tree)).lines()
        assert row["error"]["code"] == "limit_reached"


def test_a_review_is_hurried_to_fit_the_longest_time():
    body = {"moves": "1. e4 e5", "time_ms": FOREVER_MS}
    with running_server(max_time_ms=3000) as server:
        moves = server.post("/v1/games/chess/review", body).json()["moves"]
    assert [move["move_text"] for move in moves] == ["e4", "e5"]


def test_the_clock_starts_on_arrival(server):
    def late_body():
        wait_until(server.is_still)  # takes longer than `time_ms`
        yield b'{"time_ms": 40, "lookup": false}'

    answer = server.post(SEARCH, late_body()).json()
    assert (answer["stop"], answer["stats"]["depth"]) == ("time", 1)


def test_a_full_server_refuses_searches_and_answers_everything_else(idle):
    with closing(idle.occupy({"threads": 2, "depth": 99})[0]):
        for _ in range(6):  # whichever worker takes the connection
            refused = idle.probe()
            assert refused.refusal() == (503, "overloaded")
            assert refused.headers["Retry-After"] == "1"
        for path in ("/healthz", "/readyz", "/v1/games", "/docs"):
            assert idle.get(path).status == 200
        assert idle.post("/v1/games/connect4/position", {}).status == 200
        assert idle.post(SEARCH, {"dept": 1}).status == 422
        assert idle.post("/v1/games/connect4/review", {"moves": "4"}).status == 503
        assert (
            'bestmove_refusals_total{game="",route="/v1/trees/search"}' in idle.get("/metrics").text
        )


def test_threads_count_as_cores_and_a_client_that_leaves_frees_them(idle):
    with closing(idle.occupy({"threads": 200, "depth": 99})[0]):
        assert idle.probe().status == 503
    idle.wait_for_status(200)


def test_threads_are_lowered_to_the_free_cores(idle):
    with closing(idle.occupy()[0]):
        assert idle.post(SEARCH, {"threads": 2, "depth": 4}).json()["stop"] == "depth"


def test_batches_leave_a_core_to_single_requests(idle):
    rows = as_lines({"game": "connect4", "threads": 2, "depth": 99})
    with (
        closing(idle.occupy(rows, "/v1/batch")[0]),
        closing(idle.start("POST", "/v1/batch", rows)),
    ):
        assert [idle.probe().status for _ in range(10)] == [200] * 10


def test_a_long_batch_lets_a_short_one_through(idle):
    row = NO_BOOK | {"game": "connect4", "time_ms": 10}
    with closing(idle.occupy(as_lines(row) * 100_000, "/v1/batch")[0]):
        assert idle.post("/v1/batch", as_lines({"tree": 7})).json()["value"] == 7


def test_large_bodies_are_admitted_like_searches(idle):
    large = b'{"tree": 7}'.ljust(2**21)
    announced = {"Content-Length": str(2 * len(large))}
    stalled = [idle.start("POST", TREES, large, announced) for _ in range(2)]
    wait_until(idle.is_still)
    assert idle.post(TREES, large).refusal() == (503, "overloaded")
    assert idle.probe().status == 200
    for connection in stalled:
        connection.send(b" " * len(large))
        assert finish(connection).json()["value"] == 7


def test_a_waiting_search_gets_the_core_when_it_is_freed():
    with running_server(cores=1, max_wait_ms=FOREVER_MS, max_time_ms=FOREVER_MS) as server:
        with closing(server.occupy()[0]):
            waiting = [server.start("POST", TREES, {"tree": number}) for number in range(8)]
            hurried = server.post(SEARCH, {"time_ms": 20})
            assert hurried.refusal() == (503, "overloaded")
        assert [finish(each).json()["value"] for each in waiting] == list(range(8))


def test_a_killed_worker_gives_its_cores_back_and_is_replaced(idle):
    connection, worker = idle.occupy({"threads": 2, "depth": 99})
    assert idle.probe().status == 503
    worker.kill()
    with pytest.raises(ConnectionError):
        finish(connection)
    wait_until(lambda: worker not in idle.workers() and len(idle.workers()) == 3)
    assert idle.probe().status == 200


def test_a_client_that_sends_another_byte_and_leaves_frees_its_cores(idle):
    with closing(idle.occupy({"threads": 2, "depth": 99})[0]) as connection:
        connection.send(b"\n")
        assert idle.probe().status == 503
    idle.wait_for_status(200)


@pytest.mark.parametrize("route", [SEARCH, "/v1/batch"])
def test_by_default_a_request_takes_one_core_however_many_it_asks_for(route):
    greedy = NO_BOOK | {"solve": True, "threads": 256, "options": {"width": 8, "height": 7}}
    body = greedy if route == SEARCH else as_lines(greedy | {"game": "connect4"})
    with (
        running_server(cores=4, max_wait_ms=0, max_time_ms=FOREVER_MS) as server,
        ExitStack() as held,
    ):
        held.enter_context(closing(server.occupy(body, route)[0]))
        for _ in range(2):
            events = held.enter_context(server.stream(SEARCH, greedy))
            assert next(events)[0] == "progress"
        assert server.probe().status == 200


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="only Linux pins a process")
def test_on_a_machine_with_one_core_a_search_does_not_shut_out_the_next():
    pinned = "import os, runpy; os.sched_setaffinity(0, [max(os.sched_getaffinity(0))]); "
    serve = "runpy.run_module('bestmove', run_name='__main__')"
    command = (sys.executable, "-c", pinned + serve, "serve")
    with running_server(command=command) as server, closing(server.occupy()[0]):
        assert server.probe().status == 200


def test_a_long_replay_needs_a_core(idle):
    route, shuffle = "/v1/games/chess/position", "Nf3 Nf6 Ng1 Ng8 "
    assert idle.post(route, {"moves": shuffle * 1000}).json()["can_claim_draw"]
    with closing(idle.occupy({"threads": 2, "depth": 99})[0]):
        assert idle.post(route, {"moves": shuffle * 1000}).refusal() == (503, "overloaded")
        assert idle.post(route, {"moves": shuffle * 50}).status == 200


def test_connections_that_open_at_once_are_spread_over_the_workers():
    def held(worker):
        return sum(bool(each.raddr) for each in worker.net_connections("tcp"))

    def largest_share(server):
        wait_until(lambda: not any(map(held, server.workers())))
        with ExitStack() as connections:
            for _ in range(16):
                connections.enter_context(socket.create_connection((HOST, server.port)))
            wait_until(lambda: sum(map(held, server.workers())) == 16)
            return max(map(held, server.workers()))

    with running_server(workers=2) as server:
        wait_until(lambda: len(server.workers()) == 2 and server.is_still())
        # A worker that the machine does not run for a while is rightly passed over.
        assert statistics.median(largest_share(server) for _ in range(9)) <= 9


def test_a_frozen_worker_holds_up_no_connection():
    with running_server(workers=2) as server:
        wait_until(lambda: len(server.workers()) == 2)
        server.workers()[0].suspend()
        connections = [server.start("GET", "/healthz") for _ in range(16)]
        assert [each.getresponse().status for each in connections] == [200] * 16
        server.workers()[0].resume()
