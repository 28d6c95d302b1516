"""Servers and workers that are stopped or replaced."""

import os
import shutil
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from support.server import FOREVER_MS, SEARCH, Reply, finish, running_server, wait_until


def test_sigterm_turns_unready_and_finishes_what_is_in_flight():
    with running_server(workers=1, cores=2, max_time_ms=FOREVER_MS) as server:
        held, _ = server.occupy()
        timed = server.start("POST", SEARCH, {"time_ms": 600, "lookup": False})
        server.wait_for_status(503)
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.get("/readyz").status == 503)
        assert server.get("/healthz").status == 200
        assert finish(timed).json()["stop"] == "time"
        assert "shutting down" in server.probe().problem()["detail"]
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


SERVE_WITH_THREADS_THAT_ARE_SLOW_TO_START = """
import runpy, threading, time
start = threading.Thread.start
def start_slowly(thread):
    start(thread)
    while True:  # Python would not handle a signal that came just before one long sleep.
        time.sleep(0.01)
threading.Thread.start = start_slowly
runpy.run_module("bestmove", run_name="__main__")
"""


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["to the master", "from a terminal"])
def test_ctrl_c_stops_a_worker_that_is_starting_a_thread(send):
    command = (sys.executable, "-c", SERVE_WITH_THREADS_THAT_ARE_SLOW_TO_START, "serve")
    with running_server(command=command, workers=1, max_time_ms=FOREVER_MS) as server:
        send(server.process.pid, signal.SIGINT)
        assert server.process.wait(15) == 0


def test_ctrl_c_waits_for_no_client():
    with (
        running_server(max_time_ms=FOREVER_MS, read_timeout_ms=FOREVER_MS) as server,
        closing(server.start("POST", SEARCH, b"{", {"Content-Length": "2"})),
    ):
        wait_until(server.is_still)
        server.process.send_signal(signal.SIGINT)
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
        assert server.probe().status == 200


def test_a_batch_that_outlasts_a_shutdown_still_returns_every_row():
    with running_server(max_time_ms=300) as server:
        connection, _ = server.occupy(b'{"game": "connect4", "depth": 99}\n' * 500, "/v1/batch")
        server.process.send_signal(signal.SIGTERM)
        rows = finish(connection).lines()
        assert server.process.wait(30) == 0
    assert [row["line"] for row in rows] == list(range(1, 501))
    assert rows[0]["best_move"]
    assert rows[-1]["error"]["code"] == "overloaded"


def test_ctrl_c_ends_searches_and_leaves_nothing_behind(tmp_path):
    with running_server(env={"TMPDIR": str(tmp_path)}, max_time_ms=FOREVER_MS) as server:
        connection, worker = server.occupy()
        with closing(connection):
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
    assert not psutil.pid_exists(worker.pid)
    assert not list(tmp_path.iterdir())


def test_a_reload_refuses_nothing_and_finishes_what_is_in_flight():
    settings = {"cores": 2, "workers": 1, "max_wait_ms": FOREVER_MS, "max_time_ms": FOREVER_MS}
    with running_server(**settings) as server, closing(server.connect()) as kept:
        held, old = server.occupy({"depth": 99})
        server.process.send_signal(signal.SIGHUP)
        replaced_at = None
        while replaced_at is None or time.monotonic() < replaced_at + 0.3:
            kept.request("POST", SEARCH, '{"depth": 1}')
            assert Reply.read(kept.getresponse()).status == 200
            assert (server.probe().status, server.get("/readyz").status) == (200, 200)
            if replaced_at is None and len(server.workers()) == 2:
                replaced_at = time.monotonic()
        held.sock.shutdown(socket.SHUT_WR)
        assert finish(held).json()["best_move"]
        wait_until(lambda: old not in server.workers(), "the old worker to exit")
        assert (len(server.workers()), server.probe().status) == (1, 200)


def test_cleaning_the_temporary_folder_fails_no_request(tmp_path):
    counted = 'bestmove_requests_total{game="",route="/v1/trees/search",status="200"}'
    with running_server(workers=1, env={"TMPDIR": str(tmp_path)}) as server:
        for replace_worker in (False, True):
            (worker,) = server.workers()
            shutil.rmtree(tmp_path)
            if replace_worker:
                worker.kill()
                wait_until(lambda gone=worker: gone not in server.workers())
            assert server.probe().status == 200
            server.get("/metrics")
            assert server.probe().status == 200
            assert counted in server.get("/metrics").text
