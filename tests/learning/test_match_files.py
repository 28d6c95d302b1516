"""`bestmove match -o`, and stopping a match."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import chess.pgn
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import bestmove
from bestmove.cli import main
from bestmove.games.catalog import find_game
from bestmove.games.model.file import write_model
from bestmove.games.model.finding import model_of
from support.jobs import wait_for_size


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def play(game, flags):
    return json.loads(run(f"match {game} depth=2 level=1 --games 4 --json {flags}").stdout)


def rows_of(name):
    if name.endswith(".parquet"):
        return pq.read_table(name).to_pylist()
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


@pytest.mark.parametrize("name", ["games.JSONL", "games.parquet"])
def test_a_row_is_a_game_s_record(name):
    records = play("othello", f"-o {name}")["records"]
    assert rows_of(name) == [record | {"round": n} for n, record in enumerate(records, 1)]


@pytest.mark.parametrize("name", ["moves.jsonl", "moves.parquet"])
def test_each_move_s_row_has_its_position_and_the_mover_s_value_and_points(name):
    records = play("connect4", f"-o {name} --each-move")["records"]
    rows = rows_of(name)
    assert [row["move"] for row in rows] == [move for game in records for move in game["moves"]]
    for row in rows:
        game = records[row["round"] - 1]
        before = bestmove.position("connect4", moves=game["moves"][: row["ply"] - 1])
        assert (row["position"], row["side"]) == (before.position, before.to_move)
        assert row["result"] == game["result"]
        assert row["points"] == {row["side"]: 1, "draw": 0.5}.get(row["result"], 0)
        assert (row["player"] is None) == (row["value"] is None) == (row["ply"] <= game["opening"])
        if row["player"] == "first":
            assert row["value"] == bestmove.search("connect4", row["position"], depth=2).value


def test_python_chess_reads_the_records_with_their_players_and_results():
    records = play("chess", "-o games.pgn")["records"]
    with Path("games.pgn").open() as file:
        for record in records:
            game = chess.pgn.read_game(file)
            assert [move.uci() for move in game.mainline_moves()] == record["moves"]
            assert game.headers[record["first_side"].title()] == "depth=2"
            assert game.headers["Result"] == game.end().board().result(claim_draw=True)


@pytest.mark.parametrize("game", ["checkers", "othello", "mnk --options=width=5,height=4,k=4"])
def test_the_records_of_other_games_are_read_back(game):
    records, name = play(game, "-o games.pgn")["records"], game.split()[0]
    texts = Path("games.pgn").read_text().split("[Event")[1:]
    for text, record in zip(texts, records, strict=True):
        read = bestmove.position(name, moves=f"[Event{text}", include=["history"])
        assert [played.move for played in read.history] == record["moves"]
        assert text.strip().endswith("1-0") == (record["result"] == find_game(name).info.sides[0])


def test_standard_output_gets_only_the_rows():
    done = run("match tictactoe depth=1 depth=1 --games 2 --sprt -o -")
    assert [json.loads(line)["round"] for line in done.stdout.splitlines()] == [1, 2]
    assert "before the test could tell" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("depth=1 -o kept.jsonl", "--overwrite"),
        ("model=kept.jsonl -o kept.jsonl --overwrite", "player's model"),
        ("depth=0 -o kept.jsonl --overwrite", "depth"),
        ("depth=1 -o games.xlsx", ".parquet"),
        ("depth=1 -o games.pgn --each-move", "whole game"),
        ("depth=1 --each-move", "needs -o"),
        ("depth=1 -o nowhere/games.pgn", "Cannot write"),
    ],
)
def test_a_refused_match_changes_no_file(words, cause):
    write_model(kept := Path("kept.jsonl"), model_of("tictactoe"))
    before, done = kept.read_bytes(), run(f"match tictactoe depth=1 {words}")
    assert (done.exit_code, list(Path().iterdir()), kept.read_bytes()) == (2, [kept], before)
    assert cause in done.stderr


def test_ctrl_c_gives_the_result_and_a_whole_file_of_the_games_so_far():
    words = "match tictactoe depth=1 depth=2 --games 1000000000 -o games.jsonl"
    command, path = [sys.executable, "-m", "bestmove", *words.split()], Path("games.jsonl")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as match:
        wait_for_size(path, 1)
        match.send_signal(signal.SIGINT)
        said = match.communicate(timeout=60)[0]
    points = [row["points"] for row in rows_of(path.name)]
    assert match.returncode == 130
    assert said.startswith("+{} ={} −{}:".format(*map(points.count, (1, 0.5, 0))))
