import re

import pytest

import bestmove
from bestmove.games.model.file import read_model, write_model
from bestmove.games.model.finding import model_of
from bestmove.games.model.model import Model
from support import run_cli
from support.data_files import SHIPPED


def until(last, game, out, **fields):
    """What a run says, with time for all its work, if Ctrl-C stops it once it has said `last`."""
    said = []

    def listen(sentence):
        said.append(sentence)
        if sentence.startswith(last):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bestmove.train(game, out, 1000, workers=2, seed=1, on_progress=listen, **fields)
    return "\n".join(said)


def test_a_network_from_too_few_games_is_not_kept(tmp_path):
    out = tmp_path / "new.model"
    said = until("The new network", "checkers", out, games=250, nodes=100, afresh=True)
    assert "is not shown to be stronger" in said
    assert read_model(out, "checkers") == model_of("checkers")


def test_a_first_network_beats_none_and_its_games_are_not_played_twice(tmp_path):
    out, data = tmp_path / "new.model", tmp_path / "games"
    write_model(out, Model("checkers"))
    until("2,000 games were played", "checkers", out, games=2000, nodes=100, data=data)
    played = {path: path.stat().st_mtime_ns for path in data.iterdir()}
    said = until("The new network", "checkers", out, games=0, data=data)
    before, after = map(float, re.findall(r"0\.\d{5}", said))
    assert after < before
    assert "is accepted" in said
    assert read_model(out, "checkers").network not in (None, model_of("checkers").network)
    assert {path: path.stat().st_mtime_ns for path in data.iterdir()} == played != {}


def test_a_second_run_with_the_same_seed_adds_other_games(tmp_path):
    for _ in range(2):
        until("5 games", "othello", tmp_path / "new.model", games=5, nodes=10, data=tmp_path)
    lines = [line for path in tmp_path.glob("*.games") for line in path.read_text().splitlines()]
    assert len(set(lines)) == 10


@pytest.mark.parametrize("game", ["chess", "mnk", "othello"])
def test_a_whole_run_writes_a_model_that_plays(game, tmp_path):
    out = tmp_path / "new.model"
    assert bestmove.train(game, out, 0.005, nodes=50).positions > 0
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
    assert done.stdout == "The model is in connect4.model, with no new network.\n"
    assert read_model(tmp_path / "connect4.model", "connect4").curve
