"""`bestmove crosscheck`: what it covers, and that it notices, shrinks and replays a fault."""

import json
import os

import pytest
from click.testing import CliRunner

from bestmove.cli import main
from bestmove.reference.twins.othello import Othello
from support import BUILT_IN, run_cli

# Its key leaves out a heap, so the core's table confuses positions that the reference tells apart.
BAD_KEY = """
from bestmove.examples import Nim

class BadKey(Nim):
    def key(self, state):
        return state[0][1:]
"""


def crosscheck(*arguments):
    return CliRunner().invoke(main, ["crosscheck", *map(str, arguments)])


def check_text(folder, text, *arguments, name="rows.txt"):
    (folder / name).write_bytes(text.encode())
    return crosscheck(folder / name, *arguments)


def test_it_reports_what_it_covered_and_a_seed_repeats_it():
    first, again, other = (
        crosscheck("--game", "tictactoe", "--cases", 24, "--seed", seed) for seed in (5, 5, 7)
    )
    assert first.exit_code == 0
    for text in (
        "rules 2",
        "full_width 10",
        "solve 4",
        "engine 4",
        "passed: 24",
        "No disagreement",
    ):
        assert text in first.stdout
    assert first.stdout.split("\n\n")[0] == again.stdout.split("\n\n")[0]
    assert first.stdout != other.stdout


def test_by_default_it_takes_trees_and_every_game_in_turn():
    result = crosscheck("--cases", 12 + len(BUILT_IN))
    names = {line.split()[0] for line in result.stdout.split("\n\n")[0].splitlines()}
    assert names == {"trees", "nim", "kalah", "maze", "dice_maze", *BUILT_IN}


def test_a_wrong_search_is_caught_and_its_row_replays(tmp_path):
    (tmp_path / "bad.py").write_text(BAD_KEY)
    env = os.environ | {"BESTMOVE_GAMES": "mine=bad:BadKey", "PYTHONPATH": str(tmp_path)}
    found = run_cli("crosscheck", "--game", "mine", env=env)
    assert (found.returncode, found.stderr) == (1, "")
    row = found.stdout.splitlines()[-1]
    assert json.loads(row)["game"] == "mine"

    replayed = run_cli("crosscheck", "-", stdin=row, env=env)
    assert replayed.returncode == 1
    assert json.loads(replayed.stdout.splitlines()[-1]) == json.loads(row)
    mended = env | {"BESTMOVE_GAMES": "mine=bestmove.examples:Nim"}
    assert run_cli("crosscheck", "-", stdin=row, env=mended).returncode == 0


def test_a_difference_in_the_rules_is_shrunk_to_one_position(monkeypatch):
    moves = Othello.moves
    monkeypatch.setattr(Othello, "moves", lambda *given: [m for m in moves(*given) if m != "h8"])
    result = crosscheck("--game", "othello")
    assert result.exit_code == 1
    row = json.loads(result.stdout.splitlines()[-1])
    assert row.keys() == {"game", "position"}


def test_a_bare_position_in_a_file_is_checked_in_every_mode(tmp_path):
    result = check_text(tmp_path, "\ufeff4453\r\n\r\n121212\r\n", "--game", "connect4")
    assert result.exit_code == 0
    for text in ("rules 2", "alphabeta 2", "minimax 2", "full_width 2", "solve 2", "engine 2"):
        assert text in result.stdout


def test_rows_are_checked_as_asked_in_any_notation_that_the_core_reads(tmp_path):
    othello = "OX" + "-" * 62 + " X"
    rows = [
        {"tree": [[3, 5], [2, 9]], "algorithm": "sss"},
        {"random": {"depth": 3, "branching": 3}},
        {"game": "chess", "moves": "1. f3 e5 2. g4", "depth": 2, "search_moves": ["Qh4#", "d6"]},
        {"game": "othello", "position": othello, "moves": "c1", "algorithm": "minimax"},
        {"game": "TicTacToe", "position": [["x", "", ""], ["", "o", ""], [""] * 3], "solve": True},
    ]
    result = check_text(tmp_path, "\n".join(map(json.dumps, rows)), name="rows.jsonl")
    assert result.exit_code == 0
    assert "5 against the reference" in result.stdout


def test_bad_rows_are_named_and_the_rest_are_checked(tmp_path):
    rows = '{"tree": [[]]}\n{"game": "connect4", "moves": "48"}\n{"tree": [1, 2]}\n{"game": "go"}\n'
    result = check_text(tmp_path, rows)
    assert result.exit_code == 1
    assert [line.split()[1] for line in result.stderr.splitlines()] == ["1", "2", "4"]
    assert "passed: 1" in result.stdout


@pytest.mark.parametrize("arguments", [["--game", "chest"], ["--cases", "0"], ["nowhere.jsonl"]])
def test_bad_arguments_exit_with_2(arguments):
    assert crosscheck(*arguments).exit_code == 2


def test_an_empty_file_is_no_pass(tmp_path):
    assert check_text(tmp_path, "\n").exit_code == 2
