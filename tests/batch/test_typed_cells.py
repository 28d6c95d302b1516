"""What Parquet files and frames hold besides text: gaps, indexes, wide integers, times and maps."""

import json
import math
import subprocess
import sys

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import bestmove
from bestmove.batch import evaluate, evaluate_table
from support.jobs import read_rows, run_job

CONNECT4 = ("--game", "connect4", "--depth", 1)
QUICKLY = {"game": "connect4", "depth": 1, "workers": 1}
MISSING = "invalid_request"


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"moves": [44, None, math.nan, pd.NA, pd.NaT, "", " ", "?"]}),
        pd.DataFrame({"moves": [44, math.nan]}),
        pd.DataFrame({"fen": pd.Categorical([None, None]), "moves": pd.array([44, None], "Int8")}),
        pl.DataFrame({"id": [1, 2, 3], "moves": [44.0, None, math.nan]}),
        pa.table({"moves": [[4, 4], None], "options": [{"width": None}] * 2}),
    ],
    ids=["objects", "floats", "nullable", "polars", "arrow"],
)
@pytest.mark.filterwarnings("ignore:The column")
def test_a_frame_s_missing_position_is_an_error_row(frame):
    good, *bad = evaluate_table(frame, **QUICKLY)["error.code"].to_numpy()
    assert (pd.isna(good), bad) == (True, [MISSING] * (len(frame) - 1))


@pytest.mark.parametrize("output", ["out.jsonl", "out.parquet"])
def test_parquet_asks_for_the_start_as_csv_does(tmp_path, output):
    table = {"id": ["a", "start", "b"], "fen": [None] * 3, "depth": [None, None, 2]}
    pq.write_table(pa.table(table), tmp_path / "in.parquet")
    job = run_job(tmp_path / "in.parquet", tmp_path / output, *CONNECT4)
    assert [row.get("to_move") for row in job.rows] == [None, "x", "x"]
    assert "line 1 (a): The row has no position" in job.said


def test_a_null_position_in_json_or_a_mapping_is_an_error_row():
    missing = [{"position": None}, {"position": ""}, {"id": 1, "moves": None, "depth": None}]
    start = [{}, {"moves": ""}, {"moves": []}, {"game": "connect4", "position": None}]
    rows = [*missing, *start, {"position": None, "moves": "4"}]
    answers = evaluate([*rows, *map(json.dumps, rows)], **QUICKLY)
    found = [row.get("to_move") or row["error"]["code"] for row in answers]
    assert found == [*[MISSING] * 3, *"xxxxo"] * 2


def test_a_json_row_without_the_chosen_key_is_an_error_row(batch):
    text = '{"seq":"4"}\n{"id":2}\n{"tree":7}\n'
    game, gap, tree = batch("in.jsonl", text, *CONNECT4, "--column", "moves=seq").rows
    assert (game["to_move"], gap["error"]["code"], tree["value"]) == ("o", MISSING, 7)


def test_a_puzzle_without_its_position_is_an_error_row(batch):
    (row,) = batch("in.csv", "PuzzleId,FEN,Moves\nabc,,e2e4 e7e5\n", "--depth", 1).rows
    assert "needs a position" in row["error"]["detail"]


@pytest.mark.parametrize("output", ["out.jsonl", "out.parquet"])
@pytest.mark.parametrize(("name", "ids"), [("id", range(100, 1200)), ("row", range(9, 0, -3))])
def test_an_index_that_pandas_stores_as_a_range_comes_back(tmp_path, output, name, ids):
    source = tmp_path / "in.parquet"
    pd.DataFrame({"tree": "1"}, pd.RangeIndex.from_range(ids, name)).to_parquet(source)
    assert pq.read_schema(source).names == ["tree"]
    rows = run_job(source, tmp_path / output).rows
    assert [row["id"] or row.get("extra.row") or row["extra"]["row"] for row in rows] == list(ids)


def test_a_range_that_is_stale_or_has_no_name_adds_nothing(tmp_path):
    plain = pd.DataFrame({"tree": ["1", "2"]})
    for table in (pa.table(plain), pa.table(plain.rename_axis("id")).slice(1)):
        pq.write_table(table, tmp_path / "in.parquet")
        row = run_job(tmp_path / "in.parquet", tmp_path / "out.jsonl", "--overwrite").rows[0]
        assert (row["id"], "extra" in row) == (None, False)


def test_pandas_keeps_whole_numbers_beside_an_error_row():
    seed, frame = 2**62 + 1, pd.DataFrame({"moves": ["121212", "8"]}, index=[5, 5])
    answered = evaluate_table(frame, game="connect4", level=1, seed=seed, workers=1)
    assert answered["seed"].tolist() == [seed, pd.NA]
    assert (answered["stats.nodes"].dtype, answered["exact"].dtype) == ("Int64", "boolean")
    moves = evaluate_table(frame, multipv=2, **QUICKLY)["answer.moves"].iloc[0]
    assert [repr(move["plies_to_end"]) for move in moves] == ["1", "None"]


def test_a_wide_integer_among_fractions_is_not_rounded(batch):
    text = "".join(f'{{"id":{n},"tree":1}}\n' for n in (2**62 + 1, 0.5))
    rows = batch("in.jsonl", text, output="out.parquet").rows
    assert [row["id"] for row in rows] == [str(2**62 + 1), "0.5"]


def test_times_pass_through_whole_where_pandas_is_absent(tmp_path):
    lapse = pa.duration("ns")
    cells = {
        "lapse": (-1_500_000_001, lapse, "-PT1.500000001S"),
        "even": (2_000_000_000, lapse, "PT2S"),
        "clock": (1, pa.time64("ns"), "00:00:00.000000001"),
        "when": (1, pa.timestamp("ns", "UTC"), "1970-01-01T00:00:00.000000001Z"),
        "far": (-(10**6), pa.date32(), "-0768-02-04"),
        "list": ([1, None], pa.list_(lapse), ["PT0.000000001S", None]),
        "struct": ({"t": 1}, pa.struct({"t": lapse}), {"t": "PT0.000000001S"}),
        "map": ([("t", 1)], pa.map_(pa.string(), lapse), {"t": "PT0.000000001S"}),
    }
    columns = {name: pa.array([None, value], kind) for name, (value, kind, _) in cells.items()}
    pq.write_table(pa.table({"tree": [1, 2]} | columns), tmp_path / "in.parquet")
    (tmp_path / "pandas.py").write_text("raise ImportError")
    command = [sys.executable, "-m", "bestmove", "batch", "in.parquet", "-o", "out", "--workers=1"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert [row["extra"] for row in read_rows(tmp_path / "out")] == [
        dict.fromkeys(cells),
        {name: text for name, (*_, text) in cells.items()},
    ]


@pytest.mark.parametrize("convert", [pa.table, pa.Table.to_pandas, pl.from_arrow])
def test_a_map_column_holds_options(convert):
    options = pa.array([[("width", 4), ("height", 5)], []], pa.map_(pa.string(), pa.int8()))
    frame = convert(pa.table({"moves": ["1", "1"], "options": options}))
    boards = evaluate_table(frame, columns={"options": "options"}, **QUICKLY)["position_after"]
    assert [board.count("/") + 1 for board in boards.to_numpy()] == [5, 6]


@pytest.mark.parametrize("convert", [pa.table, pa.Table.to_pandas])
def test_two_columns_of_one_name_are_refused_by_name(convert):
    frame = convert(pa.table([["4"], [1], [2]], names=["moves", "n", "n"]))
    with pytest.raises(bestmove.Error, match='2 columns named "n"'):
        evaluate_table(frame, **QUICKLY)


def test_each_move_of_a_wide_table_takes_little_more_memory(tmp_path):
    source = tmp_path / "in.parquet"
    wide = {f"x{n}": pa.array(range(300), pa.float32()) for n in range(768)}
    pq.write_table(pa.table({"moves": ["44"] * 300} | wide), source)
    measured = (
        "import atexit, runpy\n"
        "atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1]))\n"
        "runpy.run_module('bestmove', run_name='__main__')"
    )

    def peak(*flags):
        job = ["batch", source, "-o", tmp_path / "out.parquet", *CONNECT4, "--workers=1", *flags]
        command = [sys.executable, "-c", measured, *map(str, job)]
        return int(subprocess.check_output(command).split()[0])

    assert 2 * peak() > peak("--each-move", "--overwrite")
    copied = pq.read_table(tmp_path / "out.parquet")["extra.x767"].to_pylist()
    assert copied == [n for n in range(300) for _ in range(7)]
