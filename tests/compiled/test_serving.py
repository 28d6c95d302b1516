import subprocess
import sys
import threading

import pytest

import bestmove
from bestmove.examples import Kalah
from support import ROOT
from support.idioms import compiled
from support.server import environment, running_server

FAST_KALAH = "import bestmove\nclass Fast(bestmove.examples.Kalah): pass\nbestmove.compiled(Fast)\n"
ROUTE = "/v1/games/fast"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "mine.py").write_text(FAST_KALAH)
    variables = {"PYTHONPATH": str(folder), "XDG_CACHE_HOME": str(folder)}
    with running_server(games="fast=mine:Fast", cores=1, max_wait_ms=0, env=variables) as server:
        yield server, folder / "bestmove" / "compiled"


def test_it_is_compiled_before_the_server_is_ready(served):
    server, cache = served
    assert server.get("/readyz").status == 200
    assert len(list(cache.iterdir())) == 1
    fields = {"algorithm": "alphabeta", "depth": 5, "moves": "3 6"}
    answer = server.post(f"{ROUTE}/search", fields).json()
    assert answer["stats"]["nodes"] == bestmove.search(Kalah(), **fields).stats.nodes


def test_its_position_needs_no_core(served):
    server, _ = served
    connection, _ = server.occupy({"time_ms": 30_000}, f"{ROUTE}/search")
    assert server.probe().status == 503
    assert server.post(f"{ROUTE}/position", {"moves": "3"}).json()["to_move"] == "x"
    connection.close()
    server.wait_for_status(200)


def test_a_game_that_cannot_be_compiled_stops_the_start(tmp_path):
    (tmp_path / "mine.py").write_text(
        FAST_KALAH.replace("pass", "key = lambda _, s: print(end='')")
    )
    variables = environment(games="fast=mine:Fast", port=0) | {"PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "bestmove", "serve"]
    done = subprocess.run(
        command, env=variables, cwd=ROOT, capture_output=True, text=True, timeout=99
    )
    assert done.returncode == 2
    assert "cannot be compiled, at line 2 of mine.py" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_search_lets_other_threads_run():
    """With no limit that it could reach, the search ends only if Python runs while it does."""
    started, seen = threading.Event(), threading.Event()

    def tell():
        started.wait()
        seen.set()

    def listen(_):
        started.set()
        return seen.is_set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only giving up the GIL lets the other thread in
    try:
        threading.Thread(target=tell).start()
        answer = bestmove.search(compiled(Kalah)(), nodes=50_000_000, on_progress=listen)
    finally:
        sys.setswitchinterval(interval)
    assert answer.stop == "time"
