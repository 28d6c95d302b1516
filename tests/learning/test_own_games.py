"""Rules in, strong bot out: a user's game is trained, and its model is used."""

import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest
from easyAI.games import Nim as EasyNim

import bestmove
from bestmove.adapters import EasyAIGame, OpenSpielGame
from bestmove.examples import Nim
from support import ROOT, run_cli
from support.harvest import CROPS, CompiledHarvest, Harvest
from support.server import running_server

QUICK = {"nodes": 300}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    out, said = tmp_path_factory.mktemp("models") / "harvest.model", []
    answer = bestmove.train(
        CompiledHarvest(), out, 60, games=1000, nodes=1, on_progress=said.append
    )
    assert (answer.improved, answer.has_network) == (True, True), said
    assert "a grid of 12 × 5, 2 symmetries" in said[0]
    assert list(out.parent.iterdir()) == [out]
    return out


def with_model(game, model):
    game.model = model
    return game


def refusal(game, model):
    with pytest.raises(bestmove.InvalidRequestError) as caught:
        bestmove.search(with_model(game, model), depth=1)
    return caught.value.detail


def test_the_model_beats_the_untrained_engine(model):
    result = bestmove.match(CompiledHarvest(), QUICK | {"model": model}, QUICK, 60)
    assert result.share - result.share_error > 0.5


def test_a_value_is_the_expected_margin(model):
    # x has taken four nines, and o four ones. Greedy play shares out the rest.
    game, moves = with_model(CompiledHarvest(), model), [0, 1, 4, 2, 20, 3, 24, 5]

    def greedy(played):
        legal = bestmove.position(game, moves=played).legal_moves
        return max(legal, key=lambda cell: CROPS.flat[int(cell)])

    answer = bestmove.search(game, moves=moves, depth=2)
    while (position := bestmove.position(game, moves=moves)).legal_moves:
        moves.append(greedy(moves))
    margin = bestmove.search(game, moves=moves).value * (1 if position.to_move == "x" else -1)
    assert answer.value == pytest.approx(margin, rel=0.4)
    assert answer.win_chance > 0.85


def test_a_model_gives_the_same_values_compiled_or_not(model):
    fields = {"moves": [6, 0, 7], "depth": 1, "multipv": 57}
    games = (with_model(kind(), model) for kind in (Harvest, CompiledHarvest))
    plain, compiled = ({m.move: m.value for m in bestmove.search(g, **fields).moves} for g in games)
    assert plain == compiled
    assert len(set(plain.values())) > 8


def test_the_textbook_never_uses_the_network(model):
    game = with_model(Harvest(), model)
    ours, theirs = (
        search(game, algorithm="alphabeta", depth=2)
        for search in (bestmove.search, bestmove.reference.search)
    )
    assert (ours.value, ours.win_chance) == (theirs.value, theirs.win_chance) == (0, 0.5)


def test_a_review_finds_the_losers_mistakes(model):
    moves = "0 1 4 2 20 3 24 5"
    review = bestmove.review(with_model(CompiledHarvest(), model), moves=moves, nodes=2000)
    assert review.players["o"].accuracy < review.players["x"].accuracy
    assert any(move.judgement for move in review.moves[1::2])


def test_a_model_that_no_longer_fits_is_refused(model):
    class Renamed(Harvest):
        def start(self):
            return tuple(super().start())

        def to_move(self, state):
            return state[1]

        def outcome(self, state):
            return 0

    assert "the length of state.owners is 3, and was 12" in refusal(Harvest(rows=3), model)
    assert "values that it never had" in refusal(Harvest(marks=(1, -1)), model)
    assert "state.owners is missing" in refusal(Renamed(), model)
    assert "a model for Harvest, not Nim" in refusal(Nim(), model)
    assert "There is no file" in refusal(Harvest(), "absent.model")


@pytest.mark.parametrize("own", [3, "gpt", "a\0b", Path(__file__), object()], ids=type)
def test_a_game_may_use_the_name_model_for_something_else(own):
    assert bestmove.search(with_model(Nim(), own), solve=True).outcome == "win"


def test_where_no_network_helps_the_model_is_only_calibrated(tmp_path):
    (tmp_path / "tiny.py").write_text("from bestmove.examples import Nim\ngame = Nim([1, 2])")
    done = run_cli("train", "tiny:game", "--minutes=0.02", "--plot=curve.svg", cwd=tmp_path)
    assert "No network beat the untrained engine" in done.stdout, done.stderr
    assert "minutes of training" in (tmp_path / "curve.svg").read_text()
    answer = bestmove.search(with_model(Nim([1, 2]), tmp_path / "game.model"), level=3)
    assert answer.win_chance is not None


class Race(bestmove.Game):
    """Roll, and then step so far with one of your two runners. Both must pass 12."""

    win_value = 1

    def start(self):
        return (0, 0, 0, 0), 0, 0

    def to_move(self, state):
        return state[1] if state[2] else bestmove.CHANCE

    def moves(self, state):
        return (0, 1) if state[2] else (1, 2, 3, 4)

    def play(self, state, move):
        runners, player, roll = list(state[0]), *state[1:]
        if not roll:
            return state[0], player, move
        runners[2 * player + move] = min(12, runners[2 * player + move] + roll)
        return tuple(runners), 1 - player, 0

    def outcome(self, state):
        return 1 if state[0][:2] == (12, 12) else -1 if state[0][2:] == (12, 12) else None

    def features(self, state):
        return [13 * runner + place for runner, place in enumerate(state[0])]


def test_a_game_with_dice_learns_from_its_own_features(tmp_path):
    class Moved(Race):
        def features(self, state):
            return [1 + number for number in super().features(state)]

    said, out = [], tmp_path / "race.model"
    assert bestmove.train(Race(), out, 60, games=1500, on_progress=said.append).improved, said
    assert "the game's own features" in said[0]
    ahead = bestmove.search(with_model(Race(), out), ((9, 9, 3, 3), 0, 2), depth=1)
    assert ahead.value > 0.7
    assert "features() has changed" in refusal(Moved(), out)


@pytest.mark.parametrize(
    ("adapter", "make", "seen"),
    [
        (OpenSpielGame, lambda: "tic_tac_toe", "a grid of 3 × 3, 8 symmetries"),
        (EasyAIGame, lambda: EasyNim([None, None], piles=[2, 3]), "places in the state"),
    ],
)
def test_an_adapted_game_is_trained(adapter, make, seen, tmp_path):
    said, out = [], tmp_path / "a.model"
    assert bestmove.train(adapter(make()), out, 60, games=20, on_progress=said.append).positions > 0
    assert seen in said[0]
    assert bestmove.search(adapter(make(), model=out), depth=1).win_chance is not None


def test_a_run_on_a_cluster_ends_with_a_working_model(tmp_path):
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(2, 1, processes=False, **on_loopback) as cluster:
        address, out = cluster.scheduler_address, tmp_path / "a.model"
        assert bestmove.train(CompiledHarvest(), out, 60, scheduler=address, games=20).positions > 0
    assert bestmove.search(with_model(Harvest(), out), depth=1).win_chance is not None


def test_a_killed_run_goes_on(tmp_path):
    out, state = tmp_path / "a.model", tmp_path / "a.model.training" / "state"
    words = ["train", "support.harvest:CompiledHarvest", "-o", out, "--resume", "--minutes=0.1"]
    for _ in range(2):
        before = state.exists() and state.stat().st_mtime_ns
        command = [sys.executable, "-m", "bestmove", *words]
        with subprocess.Popen(command, cwd=ROOT / "tests", stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and (state.exists() and state.stat().st_mtime_ns) == before:
                time.sleep(0.02)
            time.sleep(random.Random(before).random() / 5)
            run.kill()
        assert bestmove.search(with_model(Harvest(), out), depth=1).best_move
    done = run_cli(*words, cwd=ROOT / "tests")
    assert "Going on from" in done.stderr
    assert bestmove.search(with_model(Harvest(), out), depth=1).win_chance is not None
    assert list(tmp_path.iterdir()) == [out]


def test_ctrl_c_keeps_the_best_model_so_far(model, tmp_path):
    def interrupt(sentence):
        if "Elo" in sentence:
            raise KeyboardInterrupt

    (out := tmp_path / "a.model").write_bytes(model.read_bytes())
    with pytest.raises(KeyboardInterrupt):
        bestmove.train(CompiledHarvest(), out, 60, games=10, on_progress=interrupt)
    assert out.read_bytes() == model.read_bytes()


def test_the_readme_s_game_is_trained_and_served(tmp_path):
    readme = (ROOT / "README.md").read_text()
    (tmp_path / "mygame.py").write_text(re.search(r"```python\n(.*?)```", readme, re.S)[1])
    train, games, route, body = re.search(
        r"bestmove (train .*) 10\n.*GAMES=(\S+) .*\n.*8000(\S+) -d '(.*)'", readme
    ).groups()
    assert run_cli(*train.split(), 0.02, cwd=tmp_path).returncode == 0
    with running_server(env={"PYTHONPATH": str(tmp_path)}, games=games) as server:
        answer = server.post(route, json.loads(body)).json()
    assert answer["to_move"] == "o"
    assert 0 < answer["win_chance"] < 1
