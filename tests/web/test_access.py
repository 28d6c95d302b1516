"""Keys, CORS, request ids, logs and metrics."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.server import running_server, wait_until

TREES = "/v1/trees/search"
TREE = {"tree": [[3, 5], [2, 9]]}
KEY = {"Authorization": "Bearer first-Secret"}
ORIGIN = "https://teach.example"


@pytest.fixture(scope="module")
def guarded():
    settings = {"api_keys": "first-Secret, second-Secret", "cors_origins": f"{ORIGIN}/"}
    with running_server(workers=3, max_wait_ms=60_000, **settings) as running:
        yield running


def metric(server, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(server.get("/metrics").text)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


def logged(server, request_id):
    return wait_until(lambda: [it for it in server.log() if it.get("request_id") == request_id])[0]


@pytest.mark.parametrize("header", ["Bearer first-Secret", "bearer  second-Secret"])
def test_any_of_the_keys_opens_the_api(guarded, header):
    assert guarded.post(TREES, TREE, {"Authorization": header}).json()["value"] == 3


@pytest.mark.parametrize(
    "header",
    ["", "Bearer", "Bearer first-secret", "Bearer first", "Basic first-Secret", "Bearer é"],
)
@pytest.mark.parametrize("route", [TREES, f"/{TREES}", "/%761/batch/", "/v1/games/connect4/search"])
def test_anything_else_is_unauthorized(guarded, route, header):
    reply = guarded.post(route, TREE, {"Authorization": header})
    assert reply.refusal() == (401, "unauthorized")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/metrics", "/openapi.json", "/docs", "/"])
def test_probes_and_pages_need_no_key(guarded, path):
    assert guarded.get(path).status == 200


def test_keys_are_never_logged(guarded):
    guarded.get("/v1/games?key=first-Secret", KEY)
    guarded.get("/v1/games", {"Authorization": "Bearer wrong-Secret"})
    guarded.send_raw(b"GET /v1/games HTTP/1.1\r\nAuthorization Bearer first-Secret\r\n\r\n")
    assert any(line["level"] == "warning" for line in guarded.log())
    assert "secret" not in guarded.log_path.read_text().lower()


def test_cors_is_off_by_default(server):
    assert "Access-Control-Allow-Origin" not in server.post(TREES, TREE, {"Origin": ORIGIN}).headers


def test_only_a_listed_origin_may_read_answers(guarded):
    def allowed(origin):
        return guarded.post(TREES, TREE, {"Origin": origin}).headers["Access-Control-Allow-Origin"]

    assert allowed(ORIGIN) == ORIGIN
    assert allowed(f"{ORIGIN}.evil.example") is None


def test_a_preflight_needs_no_key(guarded):
    asked = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}
    reply = guarded.request("OPTIONS", TREES, None, asked)
    assert reply.status == 200
    assert "Authorization" in reply.headers["Access-Control-Allow-Headers"]


def test_a_request_is_logged_under_its_own_id(guarded):
    body = {"algorithm": "minimax", "depth": 2}
    reply = guarded.post("/v1/games/Connect4/search", body, KEY | {"X-Request-ID": "order-42"})
    assert reply.headers["X-Request-ID"] == "order-42"
    expected = {"route": "/v1/games/{game}/search", "game": "connect4", "status": 200, "nodes": 57}
    assert expected.items() <= logged(guarded, "order-42").items()


@pytest.mark.parametrize("given", ["", "two words", '"}<script>', "x" * 200])
def test_an_odd_id_is_replaced(guarded, given):
    reply = guarded.get("/nowhere", {"X-Request-ID": given})
    assert len(reply.headers["X-Request-ID"]) == 32
    assert logged(guarded, reply.headers["X-Request-ID"])["code"] == "not_found"


def test_a_batch_is_recorded_when_it_ends(guarded):
    guarded.post("/v1/batch", b'{"tree": [1, 2]}\n' * 3 + b"?", KEY | {"X-Request-ID": "rows"})
    assert logged(guarded, "rows")["nodes"] == 9
    assert metric(guarded, "bestmove_batch_rows_total", result="answered") == 3
    assert metric(guarded, "bestmove_batch_rows_total", result="malformed_body") == 1


def test_metrics_add_up_across_workers_and_outlive_them(guarded):
    by = {"route": "/v1/games/{game}/search", "game": "tictactoe"}
    for _ in range(2):
        for _ in range(10):
            guarded.get("/v1/games/tictactoe/search?algorithm=minimax&depth=1", KEY)
        workers = guarded.workers()
        for worker in workers:
            worker.kill()
        wait_until(lambda gone=workers: not set(gone) & set(guarded.workers()))
    assert metric(guarded, "bestmove_requests_total", status="200", **by) == 20
    assert metric(guarded, "bestmove_request_duration_seconds_count", **by) == 20
    assert metric(guarded, "bestmove_nodes_total", **by) == 20 * 10


def test_clients_cannot_invent_labels(guarded):
    guarded.get("/v1/games/invented/search", KEY)
    guarded.get("/invented")
    assert "invented" not in guarded.get("/metrics").text
