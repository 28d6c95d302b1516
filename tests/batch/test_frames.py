"""Parquet files and data frames, and the flags that say what columns mean."""

import datetime
import decimal
import json
import math
import random

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import bestmove
from bestmove.batch import evaluate, evaluate_table
from support.jobs import run_job

CONNECT4 = ("--game", "connect4", "--depth", 2)
OWN = {
    "when": pa.array([1_700_000_000_000_000_001, None, 0], pa.timestamp("ns", "UTC")),
    "price": pa.array([decimal.Decimal("1.50"), None, None]),
    "kind": pa.array(["a", "b", "a"]).dictionary_encode(),
    "small": pa.array([1, None, 3], pa.int8()),
    "day": pa.array([datetime.date(2024, 1, 2)] * 3),
    "vector": pa.array([[0.5], [], None], pa.list_(pa.float32())),
    "view": pa.array(["a", None, "c"], pa.string_view()),
}


@pytest.fixture
def source(tmp_path):
    fields = {"id": [7, 8, 9], "moves": [121212, None, 8], "depth": [None, 3.0, math.nan]}
    pq.write_table(pa.table(fields | OWN), tmp_path / "in.bin", row_group_size=2)
    return tmp_path / "in.bin"


def test_parquet_columns_keep_their_types(source, tmp_path):
    job = run_job(source, tmp_path / "out.parquet", *CONNECT4, "--multipv", 2)
    given, written = pq.read_table(source), pq.read_table(tmp_path / "out.parquet")
    assert written["id"] == given["id"]
    for name in OWN:
        assert written[f"extra.{name}"].type == given[name].type
        assert written[f"extra.{name}"].to_pylist() == given[name].to_pylist()
    win, start, bad = job.rows
    assert (win["value"], win["exact"], win["pv"], win["more"]) == (18, True, ["1"], None)
    assert start["moves"] == bestmove.search("connect4", depth=3, multipv=2).to_dict()["moves"]
    assert (bad["line"], bad["error.code"], bad["value"]) == (3, "illegal_move", None)
    assert 'changed the search: "depth"' in job.said
    assert {path.name for path in tmp_path.glob("out*")} == {"out.parquet", "out.parquet.resume"}


def test_parquet_goes_to_json_and_json_to_parquet(source, tmp_path, batch):
    first = run_job(source, tmp_path / "out.jsonl", *CONNECT4).rows[0]
    assert (first["id"], first["extra"]["small"], first["extra"]["day"]) == (7, 1, "2024-01-02")
    trees = '{"id":1,"tree":[1,"inf"],"w":2,"x":[1]}\n{"id":2,"tree":[3,2],"w":0.5,"x":"a"}\n'
    flags = ("--extra", "w", "--extra", "x", "--overwrite")
    rows = batch("in.jsonl", trees, *flags, output="out.parquet").rows
    wanted = ("id", "best_move", "value", "extra.w", "extra.x")
    assert [[row[name] for name in wanted] for row in rows] == [
        [1, 1, math.inf, 2, "[1]"],
        [2, 0, 3, 0.5, "a"],
    ]
    mixed = batch("in.jsonl", trees + '{"game":"tictactoe"}', *flags, output="out.parquet").rows
    assert [row["pv"][0] for row in mixed[:2]] == ["1", "0"]


def test_each_move_repeats_the_right_row_s_columns(tmp_path):
    rng = random.Random(1)
    moves = ["".join(rng.choices("12345678", k=4)) for _ in range(2500)]
    pl.DataFrame({"Game moves": moves, "copy": moves}).write_parquet(tmp_path / "in.parquet")
    flags = ("--game", "connect4", "--depth", 1, "--each-move", "--column", "moves=game moves")
    rows = run_job(tmp_path / "in.parquet", tmp_path / "out.parquet", *flags).rows
    assert [(row["line"], row["extra.copy"]) for row in rows] == [
        (line, text) for line, text in enumerate(moves, 1) for _ in range(1 if "8" in text else 7)
    ]
    assert all((row["move"] is None) == ("8" in row["extra.copy"]) for row in rows)


def test_each_move_repeats_columns_of_every_type(source, tmp_path):
    run_job(source, tmp_path / "out.parquet", *CONNECT4, "--each-move")
    written = pq.read_table(tmp_path / "out.parquet")
    for name, column in OWN.items():
        assert written[f"extra.{name}"].type == column.type
        cells = column.to_pylist()
        assert written[f"extra.{name}"].to_pylist() == [cells[0]] * 7 + [cells[1]] * 7 + [cells[2]]


def test_an_empty_table_gives_an_empty_one(tmp_path):
    empty = pa.table({"moves": pa.array([], pa.string()), "n": pa.array([], pa.int8())})
    pq.write_table(empty, tmp_path / "in.parquet")
    assert run_job(tmp_path / "in.parquet", tmp_path / "out.parquet", *CONNECT4).rows == []
    assert pq.read_schema(tmp_path / "out.parquet").field("extra.n").type == pa.int8()
    assert evaluate_table(empty.to_pandas(), game="connect4")["value"].tolist() == []


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frame_comes_back_as_its_own_kind_with_the_answers(make):
    own = {"seq": ["121212", None, "8"], "level": ["hard", None, "easy"], "value": [1, 2, 3]}
    own |= {"options": [{"width": None}, {"width": 4}, None]}
    frame = make(own)
    choices = {"columns": {"moves": "seq", "options": "options"}, "extra": "level"}
    answered = evaluate_table(frame, game="connect4", depth=2, multipv="all", workers=1, **choices)
    assert type(answered) is type(frame)
    table = pa.table(answered).to_pydict()
    assert {name: table[name] for name in own} == own
    assert table["answer.value"][::2] == [18, None]
    assert table["error.code"] == [None, None, "illegal_move"]
    assert sorted(move["move"] for move in table["moves"][1]) == list("1234")


def test_pandas_keeps_its_index_and_its_marks_for_missing_are_absent_fields():
    moves = [121212, "121212", [1, 2, 1, 2, 1, 2], math.nan, pd.NA, None]
    own = {"moves": moves, "nodes": pd.array([None, 900] * 3, "Int64"), 0: [object()] * 6}
    frame = pd.DataFrame(own, index=list("zzyxwv"))
    with pytest.warns(UserWarning, match='"nodes" changes the search'):
        answered = evaluate_table(frame, game="connect4", depth=2, workers=1)
    pd.testing.assert_frame_equal(answered[frame.columns], frame)
    assert answered["exact"].tolist() == [True] * 3 + [False, pd.NA, False]


def test_a_frame_or_a_binary_file_in_the_wrong_place_gets_one_message(source, batch, tmp_path):
    for frame in (pd.DataFrame(), pl.DataFrame(), pl.LazyFrame(), pa.table({})):
        with pytest.raises(bestmove.Error, match="evaluate_table"):
            evaluate(frame, game="chess")
    for other, advice in [(pl.LazyFrame(), "Collect"), (pd.DataFrame({"a": [1]}), "no column")]:
        with pytest.raises(bestmove.Error, match=advice):
            evaluate_table(other, game="chess")
    for name, content, cause in [
        ("in.pgn", random.Random(1).randbytes(5000), "binary"),
        ("in.wtb", bytes([20, 5, 1, 0, 0, 0, 0, 0]) * 9, "binary"),
        ("in.feather", b"ARROW1\0\0", "Feather"),
        ("in.parquet", source.read_bytes()[:-20], "cannot be read as Parquet"),
        ("in.parquet", b"moves\n44\n", "cannot be read as Parquet"),
    ]:
        job = batch(name, content, "--game", "chess")
        assert (job.status, cause in job.said) == (2, True)
    assert (
        "is the input"
        in run_job(source, source, *CONNECT4, "--output-format", "parquet", "--overwrite").said
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("in.csv", "Export\nseq,moves,level,score\n121212,six,1,n/a\n"),
        ("in.jsonl", json.dumps({"seq": "121212", "moves": "six", "level": "1", "score": "n/a"})),
    ],
)
def test_columns_are_taken_and_passed_through_by_name(batch, name, text):
    flags = ("--column", "moves=seq", "--extra", "level", "--extra", "score", "--extra", "seq")
    job = batch(name, text, *CONNECT4, *flags)
    (row,) = job.rows
    assert (row["value"], "seed" in row, job.said) == (18, False, "1 row: 1 answered, 0 failed.\n")
    assert row["extra"] == {"seq": "121212", "moves": "six", "level": "1", "score": "n/a"}


def test_a_key_that_cannot_be_passed_through_fails_only_its_row(batch):
    text = '{"tree":1,"who":"Müller"}\n{"tree":1,"who":1e999}\n[1\n{"tree":1,"who":null}\n'
    rows = batch("in.jsonl", text.encode("cp1252"), "--extra", "who").rows
    assert [row.get("extra") or "error" in row for row in rows] == [True] * 3 + [{"who": None}]


def test_a_column_of_lists_holds_trees():
    answered = evaluate_table(pa.table({"tree": [[[3, math.inf], [2, 9]]]}), workers=1)
    assert answered.select(["best_move", "value"]).to_pylist() == [{"best_move": 0, "value": 3}]


def test_the_only_position_is_searched_even_if_it_is_passed_through(batch):
    for name, text in [("in.csv", "moves\n121212"), ("in.jsonl", '{"moves": "121212"}')]:
        (row,) = batch(name, text, *CONNECT4, "--extra", "moves", "--overwrite").rows
        assert (row["value"], row["extra"]) == (18, {"moves": "121212"})


@pytest.mark.parametrize(
    ("flag", "value", "advice"),
    [
        ("--column", "position=bord", 'Did you mean "board"?'),
        ("--column", "positon=board", 'Did you mean "position"?'),
        ("--column", "board", "position=board"),
        ("--extra", "level", 'no column "level"'),
    ],
)
def test_a_name_that_is_not_there_is_refused(batch, flag, value, advice):
    job = batch("in.csv", "moves,board\n4,\n", *CONNECT4, flag, value)
    assert (job.status, advice in job.said) == (2, True)
