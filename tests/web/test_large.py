"""Large requests and replies cost no more memory than docs/deploy.md says."""

import json
from contextlib import ExitStack, closing

import pytest

from support.memory import forget_peak, memory_mb
from support.server import FOREVER_MS, Reply, running_server, wait_until

TREES = "/v1/trees/search"
AS_TEXT = {"Content-Type": "text/plain"}
MB = 2**20
LONG_TREE = '{"children": [{"name": "thé 🍵", "value": 7},' + " " * 40 * MB + "3]}"
TEN_MB_REPLY = {"random": {"branching": [2] + [1] * 1300, "seed": 1}, "include": ["trace"]}


@pytest.fixture(scope="module")
def alone():
    with running_server(workers=1, cores=1, max_wait_ms=FOREVER_MS) as running:
        yield running


def reply_and_peak_mb(server, *request):
    """The reply, and how far the worker's memory rose meanwhile."""
    (worker,) = server.workers()
    forget_peak(worker)
    before = memory_mb(worker)
    return server.post(*request), memory_mb(worker, "VmHWM") - before


@pytest.mark.parametrize(
    ("encode", "content_type"),
    [
        (lambda: LONG_TREE.encode(), "text/plain"),
        (lambda: LONG_TREE.encode("utf-8-sig"), "text/plain"),
        (lambda: LONG_TREE[: 20 * MB].encode("utf-16") + "3]}".encode("utf-16-le"), "text/plain"),
        (lambda: b'{"tree": %b}' % LONG_TREE.encode(), "text/plain"),
        (lambda: json.dumps({"tree": LONG_TREE}).encode(), "application/json"),
    ],
    ids=["text", "BOM", "UTF-16", "request as text", "text in a request"],
)
def test_a_long_tree_as_text_costs_what_json_does(alone, encode, content_type):
    reply, peak = reply_and_peak_mb(alone, TREES, encode(), {"Content-Type": content_type})
    assert (reply.json()["value"], reply.json()["best_move_name"]) == (7, "thé 🍵")
    assert peak < 2 * 40 + 15


def test_long_text_that_is_not_json_is_refused(alone):
    for body, headers in [(b"1 " * 20 * MB, AS_TEXT), ({"tree": "1 " * 20 * MB}, None)]:
        assert alone.post(TREES, body, headers).refusal() == (413, "too_large")


@pytest.mark.parametrize("megabytes", [10, 40])
@pytest.mark.parametrize(
    ("start", "item"),
    [(b'{"leaves": [1], "branching": [', b"1000,"), (b'{"tree": 7, "include": [', b'"tree",')],
    ids=["branching", "include"],
)
def test_a_long_list_is_refused_before_it_is_decoded(alone, start, item, megabytes):
    body = start + item * (megabytes * MB // len(item)) + item[:-1] + b"]}"
    reply, peak = reply_and_peak_mb(alone, TREES, body)
    assert reply.refusal() == (413, "too_large")
    assert peak < megabytes + 40


@pytest.mark.parametrize("field", ["position", "moves", "id", "options", "unknown"])
def test_so_is_one_in_a_row_of_a_batch(alone, field):
    row = b'{"game": "mnk", "%b": [%b[]]}' % (field.encode(), b"[]," * 5_000_000)
    reply, peak = reply_and_peak_mb(alone, "/v1/batch", row + b'\n{"tree": 7}')
    first, second = reply.lines()
    assert (first["error"]["code"] in ("too_large", "unknown_field"), second["value"]) == (True, 7)
    assert peak < 120


def test_padding_is_no_list(alone):
    body = b'{"tree": 7, %b "root": "min"}' % (b" " * 40 * MB)
    assert alone.post(TREES, body, AS_TEXT).json()["value"] == 7


def test_replies_that_are_not_read_wait_on_disk_and_only_so_many(alone):
    whole = alone.post(TREES, TEN_MB_REPLY)
    assert len(whole.body) > 10**7
    (worker,) = alone.workers()
    before = memory_mb(worker)
    with ExitStack() as held:
        unread = [
            held.enter_context(closing(alone.start("POST", TREES, TEN_MB_REPLY))).getresponse()
            for _ in range(16)
        ]
        assert memory_mb(worker) - before < 100
        assert alone.post(TREES, TEN_MB_REPLY).refusal() == (503, "overloaded")
        assert alone.probe().status == 200
        assert Reply.read(unread.pop()).json()["trace"] == whole.json()["trace"]
        for response in unread:
            response.close()
    wait_until(lambda: alone.post(TREES, TEN_MB_REPLY).status == 200)
