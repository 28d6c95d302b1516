import pytest

import bestmove
from bestmove.games.model.file import read_model
from bestmove.games.model.finding import model_of
from support import run_cli
from support.data_files import SHIPPED


def test_a_network_from_too_few_games_is_not_kept(tmp_path):
    out = tmp_path / "new.model"
    answer = bestmove.train("checkers", out, 60, games=100, nodes=50, afresh=True)
    assert (answer.improved, answer.has_network) == (False, True)
    assert answer.strength[-1].elo < 0
    assert read_model(out, "checkers").network == model_of("checkers").network


def test_kept_games_are_learned_from_and_not_played_twice(tmp_path):
    out, data, found = tmp_path / "new.model", tmp_path / "games", []
    for games in (1, 1, 0):
        answer = bestmove.train("othello", out, 60, seed=1, games=games, nodes=10, data=data)
        found.append(answer.positions)
    lines = [line for path in data.iterdir() for line in path.read_text().splitlines()]
    assert len(set(lines)) == len(lines) == 2
    assert 0 < found[0] < found[1] == found[2]
    assert sorted(tmp_path.iterdir()) == [data, out]


@pytest.mark.parametrize("game", ["chess", "mnk"])
def test_a_whole_run_writes_a_model_that_plays(game, tmp_path):
    out = tmp_path / "new.model"
    assert bestmove.train(game, out, 0.002, nodes=50).positions > 0
    result = bestmove.match(game, {"model": out, "nodes": 3000}, {"level": 1}, 2)
    assert result.wins == 2


def test_a_damaged_record_is_named_with_its_line(tmp_path):
    (tmp_path / "checkers-1.games").write_bytes(b"0 0 0:5\r\n\r\n0 99:1\r\n")
    with pytest.raises(bestmove.DamagedDataError, match=r"checkers-1\.games, line 3: Move 1"):
        bestmove.train("checkers", tmp_path / "new.model", games=0, data=tmp_path)


@pytest.mark.parametrize("contents", [b"notes", (SHIPPED / "chess.model").read_bytes()], ids=len)
def test_training_replaces_no_file_but_a_model_of_its_game(contents, tmp_path):
    (out := tmp_path / "mine").write_bytes(contents)
    with pytest.raises(bestmove.Error, match=r"not a model|for chess, not checkers"):
        bestmove.train("checkers", out)
    assert out.read_bytes() == contents


@pytest.mark.parametrize(
    "path", [3, "a\0b", pytest.param("x" * 300, id="long"), "~nobody-at-all/a", "absent/a"]
)
def test_a_path_that_cannot_be_used_is_refused(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(bestmove.InvalidRequestError, match=r"must be a path|Cannot write"):
        bestmove.train("tictactoe", path)
    with pytest.raises(bestmove.InvalidRequestError, match=r"must be a path|There is no file"):
        bestmove.match("tictactoe", {"model": path}, {})
    assert not list(tmp_path.iterdir())


def test_training_writes_through_a_link(tmp_path):
    (link := tmp_path / "latest.model").symlink_to("first.model")
    bestmove.train("tictactoe", link, 0.005)
    assert link.is_symlink()
    assert read_model(tmp_path / "first.model", "tictactoe").curve


def test_the_command_names_its_model_after_the_game(tmp_path):
    done = run_cli("train", "connect4", "--minutes", 0.005, cwd=tmp_path)
    assert done.stdout == "The model is in connect4.model. It holds only the calibration.\n"
    assert read_model(tmp_path / "connect4.model", "connect4").curve
