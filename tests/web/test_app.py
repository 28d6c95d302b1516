"""`create_app()` is an ordinary Flask application."""

import sys

import pytest
from flask import abort, request

from bestmove.web import create_app
from support.server import running_server


def test_the_test_client_gets_an_answer_and_a_hook_sees_the_request():
    app, seen = create_app(), []
    app.before_request(lambda: seen.append((request.view_args, request.get_json(silent=True))))
    client, body = app.test_client(), {"position": "XX./OO./..."}
    assert client.post("/v1/games/tictactoe/search", json=body).json["best_move"] == "c1"
    assert seen == [({"game": "tictactoe"}, body)]
    assert b'"value":7' in client.post("/v1/batch", data='{"tree": 7}', buffered=True).data
    assert 'bestmove_nodes_total{game="tictactoe"' in client.get("/metrics").text


def test_a_hook_may_refuse_a_request():
    app = create_app()
    app.before_request(lambda: abort(429))
    reply = app.test_client().get("/v1/games")
    assert (reply.status_code, reply.json["code"]) == (429, "too_many_requests")


def test_settings_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("BESTMOVE_API_KEYS", "key")
    assert create_app().test_client().get("/v1/games").status_code == 401


@pytest.mark.parametrize(
    "command",
    [
        "gunicorn --no-control-socket --bind 127.0.0.1:0 bestmove.web:create_app()",
        "flask --app bestmove.web run --host 127.0.0.1 --port 0",
    ],
)
def test_other_wsgi_servers_run_it(command):
    with running_server(command=[sys.executable, "-m", *command.split()]) as server:
        for body in (b'{"tree": [1, 2]}', iter([b'{"tree": ', b"[1, 2]}"])):
            assert server.post("/v1/trees/search", body).json()["value"] == 2
