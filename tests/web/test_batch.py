"""POST /v1/batch."""

import json
from contextlib import closing

BATCH = "/v1/batch"


def test_rows_come_back_in_order_and_a_bad_one_stops_nothing(server):
    lines = [
        '\ufeff{"id": "tree", "tree": [[3, 5], [2, 9]]}',
        "",
        "{not json",
        '{"id": 4, "game": "conect4"}',
        '{"game": "connect4", "moves": "4444444"}',
        '{"id": [6], "game": "tictactoe", "position": "XX./OO./...", "threads": 99}',
    ]
    reply = server.post(BATCH, "\r\n".join(lines).encode())
    assert reply.headers["Content-Type"] == "application/x-ndjson"
    assert [
        (row["line"], row["id"], row["error"]["code"] if "error" in row else row["best_move"])
        for row in reply.lines()
    ] == [
        (1, "tree", 0),
        (3, None, "malformed_body"),
        (4, 4, "unknown_game"),
        (5, None, "illegal_move"),
        (6, [6], "c1"),
    ]


def test_an_empty_batch_has_an_empty_answer(server):
    reply = server.post(BATCH, b"")
    assert (reply.status, reply.body) == (200, b"")


def test_a_client_that_sends_everything_before_it_reads_does_not_deadlock(server):
    # Either direction is far more than the sockets' buffers hold.
    rows = [json.dumps({"id": "x" * 20_000, "tree": number}) for number in range(1000)]
    answers = server.post(BATCH, "\n".join(rows).encode()).lines()
    assert [answer["value"] for answer in answers] == list(range(1000))


def test_an_answer_is_sent_before_later_rows_are_done(server):
    body = b'{"tree": 7}\n{"game": "connect4", "algorithm": "minimax"}\n'
    with (
        closing(server.start("POST", BATCH, body)) as connection,
        connection.getresponse() as reply,
    ):
        assert json.loads(reply.readline())["value"] == 7


def test_each_row_has_its_own_clock(server):
    rows = server.post(BATCH, b'{"game": "connect4", "time_ms": 50, "lookup": false}\n' * 3).lines()
    assert all(row["stats"]["time_ms"] > 25 for row in rows)


def test_an_oversized_row_costs_only_itself(server):
    first, second = server.post(BATCH, b'{"tree": 1}'.ljust(17 * 2**20) + b'\n{"tree": 2}').lines()
    assert (first["line"], first["error"]["code"]) == (1, "too_large")
    assert (second["line"], second["value"]) == (2, 2)


def test_a_row_may_be_as_deep_as_a_single_request(server):
    row = b'{"include": ["tree"], "tree": ' + b"[" * 1500 + b"7" + b"]" * 1500 + b"}"
    assert server.post(BATCH, row).body.startswith(b'{"line":1,"id":null,"best_move":0,"value":7,')


def test_utf16_is_refused_by_name(server):
    assert "UTF-16" in server.post(BATCH, '{"tree": 7}\n'.encode("utf-16")).problem()["detail"]
