"""Games that an operator names in BESTMOVE_GAMES."""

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


def test_the_service_lists_and_searches_a_configured_game():
    with running_server(games="nim=bestmove.examples:Nim", cores=1) as server:
        listing = server.get("/v1/games").text
        answer = server.post("/v1/games/nim/search", {"position": "1 2 4", "solve": True})
        refused = server.post("/v1/games/nim/search", {"position": "many"})
    assert "Nim: take any number from one heap" in listing
    (nim,) = (game for game in json.loads(listing)["games"] if game["name"] == "nim")
    assert (nim["sides"], nim["rules"]) == (["x", "o"], inspect.getdoc(Nim))
    assert (answer.json()["best_move"], answer.json()["outcome"]) == ("3-1", "win")
    assert refused.refusal() == (422, "invalid_position")
