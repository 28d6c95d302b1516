"""Searches as server-sent events."""

import json
import socket
from contextlib import closing

import pytest

from support.server import ENDLESS, FOREVER_MS, HOST, SEARCH, running_server, wait_until

STREAM = {"Accept": "text/event-stream"}


@pytest.fixture(scope="module")
def one_core():
    with running_server(cores=1, workers=1, max_wait_ms=0, max_time_ms=FOREVER_MS) as running:
        yield running


def test_progress_deepens_and_ends_with_the_answer_that_json_gives(server):
    with server.stream(SEARCH, {"depth": 8}) as events:
        *progress, (last, answer) = events
    plain = server.post(SEARCH, {"depth": 8}).json()
    assert ({name for name, _ in progress}, last) == ({"progress"}, "answer")
    depths = [data["stats"]["depth"] for _, data in progress]
    assert depths == sorted(depths)
    assert len(set(depths)) > 2
    assert all(data.keys() == plain.keys() for _, data in progress)
    del answer["stats"]["time_ms"], plain["stats"]["time_ms"]
    assert answer == plain


def test_a_browsers_event_source_can_ask_by_query(server):
    reply = server.get(f"{SEARCH}?depth=2", STREAM)
    assert reply.headers["Cache-Control"] == "no-cache"
    assert reply.text.split("\n\n")[-2].startswith('event: answer\ndata: {"best_move":')


def test_a_review_reports_each_move(server):
    with server.stream("/v1/games/tictactoe/review", {"moves": "b2 b1 a1", "depth": 9}) as events:
        *progress, (last, answer) = events
    assert [name for name, _ in progress] + [last] == ["progress"] * 3 + ["answer"]
    assert [data["moves"] for _, data in progress] == [[move] for move in answer["moves"][::-1]]


def test_a_stream_keeps_its_deadline(server):
    with server.stream(SEARCH, {"time_ms": 50, "depth": 99}) as events:
        assert list(events)[-1][1]["stop"] == "time"


@pytest.mark.parametrize(
    ("body", "code"), [({"dept": 1}, "unknown_field"), ({"moves": "9"}, "illegal_move")]
)
def test_bad_input_is_an_ordinary_problem(server, body, code):
    assert server.post(SEARCH, body, STREAM).refusal() == (422, code)


def test_a_search_that_fails_ends_with_an_error_event(server):
    with server.stream(SEARCH, ENDLESS | {"nodes": 100}) as events:
        ((name, problem),) = events
    assert (name, problem["status"], problem["code"]) == ("error", 422, "limit_reached")


@pytest.mark.parametrize("body", [ENDLESS, {"depth": 99}], ids=["silent", "reporting"])
def test_a_stream_holds_its_core_until_its_client_leaves(one_core, body):
    with one_core.stream(SEARCH, body):
        assert one_core.post(SEARCH, {"depth": 1}, STREAM).refusal() == (503, "overloaded")
    one_core.wait_for_status(200)


def test_a_search_ends_and_frees_its_core_while_nobody_reads(tmp_path):
    (tmp_path / "wordy.py").write_text(WORDY_GAME)
    settings = {"cores": 1, "max_wait_ms": FOREVER_MS, "env": {"PYTHONPATH": str(tmp_path)}}
    with running_server(games="wordy=wordy:Wordy", **settings) as server:
        connection = server.connect()
        connection.sock = socket.socket()
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.sock.connect((HOST, server.port))
        connection.request("POST", "/v1/games/wordy/search", '{"depth": 8}', STREAM)
        with closing(connection), connection.getresponse() as response:
            assert server.probe().status == 200
            assert not any(line.get("game") == "wordy" for line in server.log())
            name, data = response.read().split(b"\n\n")[-2].split(b"\ndata: ")
        assert (name, json.loads(data)["stats"]["depth"]) == (b"event: answer", 8)
        (line,) = wait_until(lambda: [it for it in server.log() if it.get("game") == "wordy"])
        assert line["nodes"] == json.loads(data)["stats"]["nodes"]


WORDY_GAME = """
import bestmove

class Wordy(bestmove.Game):
    "Each event is more than a socket's buffers hold."
    def start(self): return 0
    def to_move(self, state): return state % 2
    def moves(self, state): return [1, 3]
    def outcome(self, state): return None
    def play(self, state, move): return state + move
    def write_position(self, state): return "x" * 8_000_000
"""
