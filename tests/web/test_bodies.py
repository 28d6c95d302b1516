"""Bodies and requests that are large, broken or oddly sent."""

import gzip
from contextlib import closing

import pytest

from support.server import Reply, running_server

TREES = "/v1/trees/search"
SEARCH = "/v1/games/tictactoe/search"
ROUTES = [TREES, SEARCH, "/v1/games/tictactoe/position", "/v1/batch"]
TREE = b'{"tree": [[3, 5], [2, 9]]}'
LIMIT = 2**19


@pytest.fixture(scope="module")
def strict():
    with running_server(max_body_mb=0.5, max_batch_mb=0.5, read_timeout_ms=1000) as running:
        yield running


def head(route, header):
    return f"POST {route} HTTP/1.1\r\nHost: test\r\n{header}\r\n\r\n".encode()


def test_ten_million_leaves_fit(server):
    body = b'{"branching": 10, "leaves": [' + b"1, " * (10**7 - 1) + b"1]}"
    counts = server.post(TREES, body).json()["comparisons"]
    assert counts == {"without_pruning": 10**7, "with_pruning": 10**4 + 10**3 - 1}


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body[:9], body[9:]])])
def test_the_limit_is_exact_whether_chunked_or_not(strict, send):
    assert strict.post(TREES, send(TREE.ljust(LIMIT))).json()["value"] == 3
    assert strict.post(TREES, send(TREE.ljust(LIMIT + 1))).refusal() == (413, "too_large")


@pytest.mark.parametrize("route", ROUTES)
def test_an_oversized_body_is_refused_before_it_is_sent(strict, route):
    assert strict.send_raw(head(route, f"Content-Length: {10**12}")).refusal() == (413, "too_large")


def test_a_client_that_sends_everything_first_still_reads_its_refusal(strict):
    reply = strict.post(TREES, b" " * 20_000_000)
    assert reply.refusal() == (413, "too_large")
    assert reply.headers["Connection"] == "close"


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Content-Length: 100", b"{}"),
        ("Transfer-Encoding: chunked", b"2\r\n{}\r\n"),
        ("Transfer-Encoding: chunked", b"9\r\n{}"),
        ("Transfer-Encoding: chunked", b"zz\r\n{}\r\n0\r\n\r\n"),
    ],
)
def test_a_body_that_is_cut_short_is_never_taken_for_a_whole_one(strict, route, header, body):
    reply = strict.send_raw(head(route, header) + body, then_close=True)
    assert reply.refusal() == (400, "malformed_body")


@pytest.mark.parametrize(
    "sent", [head(TREES, "Content-Length: 100") + b"{", b"GET / HTTP/1.1\r\nHo"]
)
def test_a_request_that_stalls_times_out(strict, sent):
    assert strict.send_raw(sent).refusal() == (408, "body_timeout")
    assert not any("exception" in line for line in strict.log())


@pytest.mark.parametrize("route", [TREES, SEARCH])
@pytest.mark.parametrize(
    "body", [b"", b'{"depth": ', b'{"depth": NaN}', "{}".encode("utf-16"), b'{"\xff": 1}']
)
def test_a_body_that_is_not_json_in_utf8_is_malformed(strict, route, body):
    assert strict.post(route, body).refusal() == (400, "malformed_body")


def test_text_in_an_unknown_encoding_is_malformed(strict):
    reply = strict.post(TREES, b"caf\xe9: 1", {"Content-Type": "text/plain"})
    assert reply.refusal() == (400, "malformed_body")


def test_a_compressed_body_is_refused_by_name(strict):
    reply = strict.post(TREES, gzip.compress(TREE), {"Content-Encoding": "gzip"})
    assert reply.refusal() == (415, "unsupported_encoding")


@pytest.mark.parametrize("content_type", ["application/json", "text/plain"])
def test_a_chain_a_thousand_deep_works_and_a_far_deeper_one_is_refused(strict, content_type):
    def chain(depth):
        body = b'{"tree": ' + b"[" * depth + b"7" + b"]" * depth + b"}"
        return strict.post(TREES, body, {"Content-Type": content_type})

    assert chain(1000).json()["value"] == 7
    assert chain(200_000).refusal() == (413, "too_large")


@pytest.mark.parametrize(
    ("request_bytes", "refusal"),
    [
        (b"NOT HTTP\r\n\r\n", (400, "malformed_request")),
        (head(TREES, "Content-Length: -1"), (400, "malformed_request")),
        (head(f"{SEARCH}?moves={'a1' * 5000}", "Accept: */*"), (414, "too_large")),
        (head(TREES, "Cookie: " + "c" * 10_000), (431, "too_large")),
    ],
    ids=["request line", "length", "URL", "header"],
)
def test_what_never_reaches_a_route_is_a_problem_too(strict, request_bytes, refusal):
    assert strict.send_raw(request_bytes).refusal() == refusal


def test_a_connection_outlives_errors_and_chunks(strict):
    with closing(strict.connect()) as connection:
        replies = []
        for body in (b"{", iter([TREE]), TREE):
            connection.request("POST", TREES, body)
            replies.append(Reply.read(connection.getresponse()))
    assert [reply.status for reply in replies] == [400, 200, 200]
    assert {reply.headers["Connection"] for reply in replies} == {"keep-alive"}
