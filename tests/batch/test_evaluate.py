"""The library function."""

import itertools
import math
import subprocess
import sys
import threading

import numpy as np
import psutil
import pytest

import bestmove
from bestmove.batch import evaluate, evaluate_table
from bestmove.examples import Nim
from support.jobs import timeless, varied_rows


def test_each_row_gets_the_answer_that_the_library_gives():
    def directly(line, row):
        fields = {name: value for name, value in row.items() if name != "id"}
        try:
            search = bestmove.search if "game" in row else bestmove.search_tree
            answer = search(**fields).to_dict()
        except bestmove.Error as error:
            answer = {"error": error.to_dict()}
        return {"line": line, "id": row["id"], **answer}

    wanted = itertools.starmap(directly, enumerate(varied_rows(300), 1))
    assert timeless(evaluate(varied_rows(300), workers=2)) == timeless(wanted)


def test_rows_may_be_mappings_json_or_lines_and_ids_may_be_anything():
    label = object()
    rows = [
        {"id": label, "tree": np.array([[3, 5], [2, 9]])},
        {"tree": [-math.inf, math.inf]},
        '{"id": "json", "moves": "121212"}\n',
        "\n",
        b"121212 18",
        42,
    ]
    array, infinite, json_row, line, bad = evaluate(rows, game="connect4", depth=2, workers=1)
    assert (array["id"], array["value"], infinite["value"]) == (label, 3, "inf")
    assert (json_row["id"], json_row["value"], line["line"], line["met"]) == ("json", 18, 5, True)
    assert (bad["line"], bad["error"]["code"]) == (6, "invalid_request")


def test_an_answer_may_be_far_larger_than_a_pipe():
    request = {"random": {"depth": 5, "branching": 4, "seed": 1}, "include": ["trace", "tree"]}
    (row,) = evaluate([request], workers=1)
    assert row["trace"] == bestmove.search_tree(**request).to_dict()["trace"]


def test_an_endless_iterable_is_read_only_a_little_ahead_and_closing_ends_the_workers():
    before, numbers = psutil.Process().children(), itertools.count()
    slow_first = [{"game": "chess", "time_ms": 1500}]
    outputs = evaluate(itertools.chain(slow_first, ({"tree": n} for n in numbers)), workers=2)
    assert [row["value"] for row in itertools.islice(outputs, 1, 4)] == [0, 1, 2]
    outputs.close()
    assert next(numbers) < 20_000
    assert psutil.Process().children() == before


def test_rows_given_before_the_iterable_raised_are_still_answered():
    def rows():
        yield from ({"tree": n} for n in range(5))
        raise KeyError("the database went away")

    outputs = evaluate(rows(), workers=1)
    assert [next(outputs)["value"] for _ in range(5)] == [0, 1, 2, 3, 4]
    with pytest.raises(KeyError):
        next(outputs)


@pytest.mark.parametrize(
    ("rows", "arguments", "cause"),
    [
        ("rows.jsonl", {}, "iterable of requests"),
        ([], {"dept": 3}, 'Did you mean "depth"'),
        ([], {"workers": 0}, "workers"),
        ([], {"row_timeout": math.nan}, "timeout"),
        ([], {"options": {"width": 5}}, "needs a default game"),
    ],
)
def test_bad_arguments_raise_at_the_call(rows, arguments, cause):
    with pytest.raises(bestmove.Error, match=cause):
        evaluate(rows, **arguments)


def test_a_game_may_be_an_object_whose_class_no_worker_can_import():
    class Misere(Nim):
        def outcome(self, state):
            return (won := super().outcome(state)) and -won

    rows = [{}, "1 1 1 x", {"game": "tictactoe"}]
    outputs = evaluate(rows, game=Misere([1, 1]), solve=True, workers=1)
    assert [row["outcome"] for row in outputs] == ["win", "loss", "draw"]


def test_a_game_that_cannot_reach_the_workers_ends_the_job_with_the_cause():
    class Unloadable(Nim):
        def __setstate__(self, state):
            raise OSError("no such book")

    with pytest.raises(bestmove.Error, match=r"cannot load the game.*no such book"):
        list(evaluate([{}], game=Unloadable(), workers=1))
    locked = Nim()
    locked.lock = threading.Lock()
    with pytest.raises(bestmove.Error, match=r"cannot be sent.*lock"):
        evaluate([{}], game=locked)
    with pytest.raises(bestmove.Error, match="not its class"):
        evaluate([{}], game=Nim)


def test_a_table_is_searched_and_reviewed_in_a_game_that_is_an_object():
    table = pytest.importorskip("pyarrow").table({"moves": ["2-2", "2-1"]})
    job = {"game": Nim([1, 3]), "depth": 4, "workers": 1}
    assert evaluate_table(table, **job)["outcome"].to_pylist() == ["loss", "win"]
    reviews = evaluate_table(table, review=True, **job)
    assert reviews["players.x.blunders"].to_pylist() == [0, 1]


def test_a_script_needs_no_main_guard_and_may_drop_a_running_job(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from bestmove.batch import evaluate\n"
        "job = evaluate([{'tree': [1, 2]}, {'game': 'chess', 'time_ms': 1e6}])\n"
        "print(next(job)['value'])\n"
    )
    assert subprocess.check_output([sys.executable, script], text=True, timeout=120) == "2\n"
