"""JSON in, defaults, and rows that are bad."""

import gzip
import json

import pytest

from bestmove.batch import rows

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
WIN_IN_ONE = {"game": "connect4", "moves": "121212", "depth": 2}


def jsonl(*objects):
    return "".join(json.dumps(row) + "\n" for row in objects)


def codes(job):
    return [row.get("error", {}).get("code") for row in job.rows]


def test_trees_and_positions_come_back_in_order_with_their_ids_and_lines(batch):
    job = batch("in.jsonl", jsonl({"id": "t", "tree": TEXTBOOK}) + "\n" + jsonl(WIN_IN_ONE))
    tree, position = job.rows
    assert (tree["line"], tree["id"], tree["best_move"], tree["value"]) == (1, "t", 0, 3)
    assert tree["comparisons"] == {"without_pruning": 9, "with_pruning": 7}
    assert (position["line"], position["id"], position["best_move"]) == (3, None, "1")
    assert (job.status, job.said) == (0, "2 rows: 2 answered, 0 failed.\n")


def test_a_bad_row_is_an_error_row_and_spoils_no_other(batch):
    bad = {
        b'{"tree": [1, 2': "malformed_body",
        b'{"id": "\xff", "tree": 1}': "malformed_body",
        b"[1, 2]": "invalid_request",
        b'{"id": 7, "tree": [1], "dept": 2}': "unknown_field",
        b'{"moves": "44"}': "invalid_request",
        b'{"game": 4}': "invalid_request",
        b'{"game": "go"}': "unknown_game",
        b'{"game": "connect4", "moves": "4444444"}': "illegal_move",
        b'{"tree": ' + b"[" * 100_000 + b"1" + b"]" * 100_000 + b"}": "too_large",
    }
    job = batch("in.jsonl", b"\n".join([b'{"tree": 5}', *bad, b'{"tree": 6}']))
    assert codes(job) == [None, *bad.values(), None]
    assert [row["line"] for row in job.rows] == list(range(1, len(bad) + 3))
    assert job.rows[4]["id"] == 7
    assert job.status == 1
    assert 'line 5 (7): Unknown field "dept"' in job.said


def test_a_tree_may_be_as_deep_in_a_row_as_anywhere():
    tree = b"[" * 2000 + b"7" + b"]" * 2000
    row = rows.parse(b'{"id": "deep", "include": ["tree"], "tree": ' + tree + b"}", 1)
    assert rows.encode(rows.answer(row)).startswith(
        b'{"line":1,"id":"deep","best_move":0,"value":7'
    )


def test_flags_reach_the_rows_that_can_use_them_and_rows_override_them(batch):
    content = jsonl(
        {"tree": TEXTBOOK},
        {"tree": TEXTBOOK, "root": "max"},
        {"moves": "1"},
        {"moves": "1", "depth": 1},
        {"game": "tictactoe"},
    )
    flags = "--game connect4 --options width=4,height=4 --algorithm full_width --depth 2 --root min"
    job = batch("in.jsonl", content, *flags.split())
    assert codes(job) == [None] * 5
    assert [row["value"] for row in job.rows[:2]] == [6, 3]
    assert [row["stats"]["depth"] for row in job.rows[2:]] == [2, 1, 2]
    assert job.rows[2]["position_after"].count("/") == 3


@pytest.mark.parametrize(
    ("flags", "named"),
    [("--depth deep", "depth"), ("--algorithm best", "mtdf"), ("--game go", "connect4")],
)
def test_a_bad_flag_stops_the_job_before_it_writes(batch, tmp_path, flags, named):
    job = batch("in.jsonl", jsonl({"tree": 1}), *flags.split())
    assert job.status == 2
    assert named in job.said
    assert not (tmp_path / "out.jsonl").exists()


def test_rows_without_a_seed_report_one_that_repeats_them(batch):
    tree, weak = {"depth": 4, "branching": 4, "max": 10**6}, {"game": "connect4", "depth": 3}
    first = batch("a.jsonl", jsonl({"random": tree}, weak | {"level": 1}), output="a.csv").rows
    seeds = [int(row["seed"]) for row in first]
    seeded = jsonl({"random": tree | {"seed": seeds[0]}}, weak | {"level": 1, "seed": seeds[1]})
    again = batch("b.jsonl", seeded, output="b.csv").rows
    assert [(row["pv"], row["value"]) for row in again] == [(r["pv"], r["value"]) for r in first]


AWKWARD = [{"id": 'a "}],\\', "tree": [1, 2]}, {"id": "b", "tree": {"children": [{"value": 4}]}}]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (json.dumps(AWKWARD), [1, 2]),
        ("// two trees\n" + json.dumps(AWKWARD), [2, 3]),
        (json.dumps(AWKWARD, indent=1), [2, 9]),
        ("\n".join(json.dumps(row, indent=1) for row in AWKWARD), [1, 8]),
    ],
)
def test_an_array_is_read_however_it_is_laid_out(batch, text, lines):
    job = batch("in.json", text)
    assert [(row["id"], row["value"]) for row in job.rows] == [('a "}],\\', 2), ("b", 4)]
    assert [row["line"] for row in job.rows] == lines


def test_an_array_on_one_long_line_is_cut_correctly_between_reads(batch):
    ids = ['\\"' * 30_000 + "x" * shift for shift in range(5)]
    job = batch("in.json", json.dumps([{"id": text, "tree": 1} for text in ids]))
    assert [row["id"] for row in job.rows] == ids


def test_faults_in_an_array_stay_in_their_rows(batch):
    job = batch("in.json", '[{"tree": [[1, 2]}, 5, "a,b", [1, [2]], {"tree": 3}, {"tree": [')
    assert codes(job) == ["malformed_body", *["invalid_request"] * 3, None, "malformed_body"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_gzip_and_windows_encodings_are_recognised_by_content(batch, encoding):
    job = batch("in", gzip.compress('{"id": "é", "tree": [1, 2]}\r\n'.encode(encoding)))
    assert [(row["id"], row["value"]) for row in job.rows] == [("é", 2)]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_an_emoji_may_stand_anywhere_in_wide_text(batch, encoding):
    for pad in ("", "a"):
        name = pad + "😀" * 5000
        job = batch("in.csv", f"id,tree\n{name},1\n".encode(encoding), "--overwrite")
        assert [row["id"] for row in job.rows] == [name]


def test_gzip_that_is_cut_short_keeps_its_rows_and_says_so(batch):
    packed = gzip.compress(jsonl(*({"tree": n} for n in range(2000))).encode())
    job = batch("in.jsonl.gz", packed[: len(packed) // 2])
    *good, last = job.rows
    assert len(good) > 100
    assert [row["value"] for row in good] == list(range(len(good)))
    assert (last["line"], last["error"]["code"], job.status) == (len(good) + 1, "malformed_body", 1)


def test_an_empty_input_is_a_job_with_no_rows(batch):
    assert batch("in.jsonl", "") == (0, "0 rows: 0 answered, 0 failed.\n", [])
