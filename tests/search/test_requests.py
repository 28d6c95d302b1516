"""Request fields, through the library and the command line."""

import json
import pickle

import numpy as np
import pytest

import bestmove
from support import run_cli


@pytest.mark.parametrize(
    ("fields", "code", "mention"),
    [
        ({"dept": 3}, "unknown_field", 'Did you mean "depth"'),
        ({"options": {"widht": 5}}, "unknown_field", 'Did you mean "width"'),
        ({"algorithm": "alpha-beta"}, "invalid_request", 'Did you mean "alphabeta"'),
        ({"depth": 0}, "invalid_request", '"depth"'),
        ({"depth": True}, "invalid_request", '"depth"'),
        ({"nodes": 2**64}, "invalid_request", '"nodes"'),
        ({"time_ms": float("nan")}, "invalid_request", '"time_ms"'),
        ({"search_moves": []}, "invalid_request", "empty"),
        ({"search_moves": ["8"]}, "illegal_move", "search_moves[0]"),
        ({"level": 3, "algorithm": "minimax"}, "invalid_request", "no levels"),
        ({"moves": "\ud800"}, "invalid_request", "Unicode"),
    ],
)
def test_a_bad_field_is_named(fields, code, mention):
    with pytest.raises(bestmove.Error) as raised:
        bestmove.search("connect4", **fields)
    assert raised.value.code == code
    assert mention in raised.value.detail


def test_an_error_is_a_value_error_that_can_cross_processes():
    with pytest.raises(ValueError, match="connect4") as raised:
        bestmove.search("conect4")
    assert pickle.loads(pickle.dumps(raised.value)).to_dict() == raised.value.to_dict()


def test_flags_give_the_librarys_answer():
    flags = "--moves 33 --options width=6,height=5 --depth 5 --multipv 2 --compare --json"
    printed = json.loads(run_cli("search", "connect4", *flags.split()).stdout)
    expected = bestmove.search(
        "connect4", moves="33", options={"width": 6, "height": 5}, depth=5, multipv=2, compare=True
    ).to_dict()
    printed["stats"]["time_ms"] = expected["stats"]["time_ms"]
    assert printed == expected


@pytest.mark.parametrize("board", ["XX./OO./...", "-O-/OX-/--X"])
def test_a_position_is_an_argument_even_if_it_starts_with_a_dash(board):
    assert "a win in 1 ply" in run_cli("search", "tictactoe", board).stdout


def test_bad_input_exits_with_2():
    result = run_cli("search", "connect4", "--moves", "48")
    assert (result.returncode, result.stdout) == (2, "")
    assert "columns run from 1 to 7" in result.stderr


def test_a_misspelt_flag_is_not_taken_for_a_position():
    result = run_cli("search", "connect4", "--slove")
    assert result.returncode == 2
    assert "--solve" in result.stderr


@pytest.mark.parametrize(("depth", "total"), [(0, 1), (1, 7), (7, 823_536), (8, 5_673_234)])
def test_perft_prints_its_total_last(depth, total):
    assert run_cli("perft", "connect4", depth).stdout.splitlines()[-1] == str(total)


def test_a_repeated_list_flag_adds_to_the_list():
    flags = "--moves 12 --moves 1212 --search-moves 1 --search-moves 7 --depth 1 --multipv all"
    printed = json.loads(run_cli("search", "connect4", *flags.split(), "--json").stdout)
    assert [move["move"] for move in printed["moves"]] == ["1", "7"]
    assert printed["plies_to_end"] == 1


@pytest.mark.parametrize("typed", [".5", "+5", "5.", " 5 "])
def test_a_time_is_read_as_people_type_it(typed):
    result = run_cli("search", "tictactoe", "XX./OO./...", "--time-ms", typed)
    assert "a win in 1 ply" in result.stdout


def test_fields_may_come_from_numpy():
    answer = bestmove.search("connect4", moves=np.array([4, 4, 5]), depth=np.int64(2))
    assert (answer.to_move, answer.stats.depth) == ("o", 2)


@pytest.mark.parametrize(
    ("grid", "mention"),
    [
        ([[]], "list of rows"),
        ([["XO", ""], ["", "", ""], ["", "", ""]], 'not "XO"'),
        ("X   O    ", 'empty cell as "."'),
    ],
)
def test_a_misshapen_grid_is_not_guessed_at(grid, mention):
    with pytest.raises(bestmove.InvalidPositionError) as raised:
        bestmove.position("tictactoe", grid)
    assert mention in raised.value.detail
