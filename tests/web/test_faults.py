"""A fault, here in a served Python game, costs one request and is found in the log."""

from contextlib import closing

import pytest

from support.server import running_server

BROKEN_GAME = """
import bestmove, time

class Broken(bestmove.Game):
    def start(self): return 0
    def to_move(self, state): return state % 2
    def moves(self, state): return [1]
    def outcome(self, state): return None
    def play(self, state, move): raise RuntimeError("an inside matter")

class Slow(Broken):
    def play(self, state, move): return time.sleep(0.01) or state + 1
"""


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    (folder / "broken_game.py").write_text(BROKEN_GAME)
    variables = {"PYTHONPATH": str(folder)}
    with running_server(games="broken=broken_game:Broken", cores=1, env=variables) as running:
        yield running


def test_a_fault_is_logged_and_not_shown_and_frees_its_core(broken):
    reply = broken.post("/v1/games/broken/search", {"depth": 2}, {"X-Request-ID": "fault"})
    assert reply.refusal() == (500, "internal_error")
    assert "inside matter" not in reply.text
    (line,) = [it for it in broken.log() if it.get("request_id") == "fault" and "exception" in it]
    assert "RuntimeError: an inside matter" in line["exception"]
    assert broken.post("/v1/trees/search", {"tree": 7}).status == 200


def test_a_fault_ends_a_stream_with_an_error_event(broken):
    with broken.stream("/v1/games/broken/search", {"depth": 2}) as events:
        ((name, problem),) = events
    assert (name, problem["code"]) == ("error", "internal_error")
    assert "inside matter" not in problem["detail"]


def test_a_position_of_a_python_game_needs_a_core(broken):
    with closing(broken.occupy()[0]):
        assert broken.post("/v1/games/broken/position", {}).refusal() == (503, "overloaded")
    broken.wait_for_status(200)


def test_a_replay_ends_by_the_longest_time(tmp_path):
    (tmp_path / "slow_game.py").write_text(BROKEN_GAME)
    variables = {"PYTHONPATH": str(tmp_path)}
    with running_server(games="slow=slow_game:Slow", max_time_ms=100, env=variables) as server:
        for route in ("position", "search", "review"):
            reply = server.post(f"/v1/games/slow/{route}", {"moves": [1] * 20_000})
            assert reply.refusal() == (422, "limit_reached")


def test_a_fault_costs_a_batch_one_row(broken):
    first, second = broken.post("/v1/batch", b'{"game": "broken"}\n{"tree": 7}').lines()
    assert (first["error"]["code"], second["value"]) == ("internal_error", 7)
