"""Games that are named in BESTMOVE_GAMES or on the command line."""

import inspect
import json
import os

import pytest

from bestmove.examples import Nim
from support import run_cli
from support.server import running_server


def run_with(games, *arguments, **variables):
    return run_cli(*arguments, env=os.environ | {"BESTMOVE_GAMES": games, **variables})


def test_a_class_a_function_and_an_instance_are_all_games(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from bestmove.examples import Nim\nsmall = Nim([1, 3])\ndef make(): return Nim([2, 3])\n"
    )
    games = " nim=bestmove.examples:Nim, Small = mine:small,made=mine:make,"
    for name, move in [("nim", "1-2"), ("small", "2-2"), ("made", "2-1")]:
        done = run_with(games, "search", name, "--solve", "--json", PYTHONPATH=str(tmp_path))
        assert json.loads(done.stdout)["best_move"] == move


@pytest.mark.parametrize(
    ("games", "says"),
    [
        ("bestmove.examples:Nim", 'like "nim=bestmove.examples:Nim"'),
        ("nym", "kalah"),
        ("nim,Nim", '"nim" twice'),
        ("nim=nowhere:Nim", "PYTHONPATH"),
        ("nim=bestmove.examples:Nym", "Nym"),
        ("nim=math:pi", "type is float"),
        ("chess=bestmove.examples:Nim", '"chess" is built in'),
        ("a=bestmove.examples:Nim,A=bestmove.examples:Kalah", '"a" twice'),
    ],
)
def test_a_bad_setting_is_explained(games, says):
    done = run_with(games, "search", "tictactoe")
    assert done.returncode == 2
    assert "BESTMOVE_GAMES" in done.stderr
    assert says in done.stderr


def test_an_example_is_listed_by_its_own_name_or_under_another():
    for name in ("kalah", "sowing"):
        assert run_with("Kalah, sowing=kalah", "perft", name, 2).stdout.split()[-1] == "35"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text("from bestmove.examples import Nim\nChess = Nim([1, 3])\n")
    (tmp_path / "rows.jsonl").write_text('{"moves": "2-2", "depth": 4}\n')
    return tmp_path


def run_in(folder, command):
    """Unlike `python -m`, the installed command does not have its folder on `sys.path`."""
    return run_cli(*command.split(), cwd=folder, env=os.environ | {"PYTHONSAFEPATH": "1"})


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("search mine:Chess --solve", "Best move:   2-2"),
        ("search KALAH --depth 1", "Best move:   3"),
        ("perft mine.py:Chess 1", "2-1: 1\n4\n"),
        ("match mine:Chess depth=4 depth=4 --games 2 --json", '"wins":1,'),
        ("batch rows.jsonl --game mine:Chess --workers 1", '"outcome":"loss"'),
        ("review rows.jsonl --game mine:Chess --workers 1", "2-2"),
        ("crosscheck --game mine:Chess --cases 5", "mine:chess"),
    ],
)
def test_a_command_takes_an_example_or_a_game_in_the_current_folder(folder, command, says):
    done = run_in(folder, command)
    assert done.returncode == 0, done.stderr
    assert says in done.stdout


@pytest.mark.parametrize(
    ("game", "says"),
    [("kalha", "kalah"), ("yours:Go", "in this folder"), ("mine:Go", "'Go'")],
)
def test_a_game_that_is_not_found_is_explained(folder, game, says):
    done = run_in(folder, f"search {game}")
    assert done.returncode == 2
    assert says in done.stderr


def test_a_row_loads_no_game(folder):
    (folder / "rows.jsonl").write_text('{"game": "mine:Chess"}\n{"game": "kalah"}\n')
    rows = run_in(folder, "batch rows.jsonl --game nim --workers 1").stdout.splitlines()
    assert [json.loads(row)["error"]["code"] for row in rows] == ["unknown_game"] * 2


def test_the_service_lists_and_searches_a_configured_game():
    with running_server(games="nim", cores=1) as server:
        listing = server.get("/v1/games").text
        answer = server.post("/v1/games/nim/search", {"position": "1 2 4", "solve": True})
        refused = server.post("/v1/games/nim/search", {"position": "many"})
        unlisted = [
            server.post(f"/v1/games/{game}/search", {})
            for game in ("kalah", "bestmove.examples:Kalah")
        ]
    assert [reply.refusal() for reply in unlisted] == [(404, "unknown_game")] * 2
    assert "Nim: take any number from one heap" in listing
    (nim,) = (game for game in json.loads(listing)["games"] if game["name"] == "nim")
    assert (nim["sides"], nim["rules"]) == (["x", "o"], inspect.getdoc(Nim))
    assert (answer.json()["best_move"], answer.json()["outcome"]) == ("3-1", "win")
    assert refused.refusal() == (422, "invalid_position")
