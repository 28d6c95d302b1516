"""Rules in, strong bot out: a user's game is trained, and its model is used."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pytest
from easyAI.games import Nim as EasyNim
from msgspec.structs import replace

import bestmove
from bestmove.adapters import EasyAIGame, OpenSpielGame
from bestmove.examples import Nim
from bestmove.games.model.curve import Curve
from bestmove.games.model.file import read_model, write_model
from support import ROOT, run_cli
from support.harvest import CROPS, CompiledHarvest, Harvest
from support.server import running_server

QUICK = {"nodes": 300}
CURVE = Curve([0.0, 20.0], [0.0, 2.0])
"""So short a run fits its own to about twenty games, and that one is partly luck."""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    out, said = tmp_path_factory.mktemp("models") / "harvest.model", []
    answer = bestmove.train(
        CompiledHarvest(), out, 60, games=1000, nodes=1, workers=1, on_progress=said.append
    )
    assert (answer.improved, answer.has_network) == (True, True), "\n".join(said)
    assert "a grid of 12 × 5, 2 symmetries" in said[0]
    assert list(out.parent.iterdir()) == [out]
    write_model(out, replace(read_model(out, "Harvest"), curve=CURVE))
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
    assert answer.win_chance == pytest.approx(CURVE.chance(answer.value), abs=0.0001)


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


class Race(bestmove.Game):
    """Roll, and then step so far with one of your two runners. Only the second can win."""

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
        return 1 if state[0][1] == 12 else -1 if state[0][3] == 12 else None

    def estimate(self, state):
        """Playouts would play this game as well as any network."""
        return 0

    def features(self, state):
        return [13 * runner + place for runner, place in enumerate(state[0])]


def test_a_game_with_dice_learns_from_its_own_features(tmp_path):
    class Moved(Race):
        def features(self, state):
            return [1 + number for number in super().features(state)]

    said, out = [], tmp_path / "race.model"
    assert bestmove.train(
        Race(), out, 60, games=1500, workers=1, on_progress=said.append
    ).improved, said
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
    answer = bestmove.train(adapter(make()), out, 60, games=10, workers=1, on_progress=said.append)
    assert answer.positions > 0
    assert seen in said[0]
    assert bestmove.search(adapter(make(), model=out), depth=1).win_chance is not None


def test_a_run_on_a_cluster_ends_with_a_working_model(tmp_path):
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(2, 1, processes=False, **on_loopback) as cluster:
        address, out = cluster.scheduler_address, tmp_path / "a.model"
        assert bestmove.train(Harvest(rows=1), out, 60, scheduler=address, games=20).positions > 0
    assert bestmove.search(with_model(Harvest(rows=1), out), depth=1).win_chance is not None


def test_a_killed_run_goes_on_and_says_that_no_network_helps(tmp_path):
    (tmp_path / "tiny.py").write_text("from bestmove.examples import Nim\ngame = Nim([1, 2])")
    out, state = tmp_path / "game.model", tmp_path / "game.model.training" / "state"
    command = [sys.executable, "-m", "bestmove", "train", "tiny:game", "--resume", "--workers=1"]
    with subprocess.Popen(
        [*command, "--minutes=0.5"], cwd=tmp_path, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None and not state.exists():
            time.sleep(0.02)
        run.kill()
    assert bestmove.search(with_model(Nim([1, 2]), out), level=3).win_chance is not None
    (tmp_path / "game.model.123.partial").touch()
    command += ["--minutes=0.01", "--plot=curve.svg"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Going on from" in done.stderr
    assert "No network beat the untrained engine" in done.stdout
    assert "minutes of training" in (tmp_path / "curve.svg").read_text()
    assert list(tmp_path.glob("game*")) == [out]


def test_ctrl_c_keeps_the_best_model_so_far(model, tmp_path):
    def interrupt(sentence):
        if "Elo" in sentence:
            raise KeyboardInterrupt

    (out := tmp_path / "a.model").write_bytes(model.read_bytes())
    with pytest.raises(KeyboardInterrupt):
        bestmove.train(
            CompiledHarvest(), out, 60, games=2, workers=1, afresh=True, on_progress=interrupt
        )
    assert out.read_bytes() == model.read_bytes()


def test_the_command_ends_quietly_at_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "bestmove", "train", "nim", "--workers=1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
        assert "The network learns from" in run.stderr.readline()
        run.send_signal(signal.SIGINT)
        said = run.stderr.read()  # Its workers hold this pipe too, until they end.
    assert run.returncode == 130
    assert said.endswith("The best model so far is in nim.model, and --resume goes on.\n")
    assert "Traceback" not in said
    assert bestmove.search(with_model(Nim(), tmp_path / "nim.model"), depth=1).win_chance


class Words(bestmove.Game):
    """Take words in turn. The more letters, the better."""

    def __init__(self, words="a be sea deer eagle faster general"):
        self.words = words

    def start(self):
        return frozenset(self.words.split()), 0, 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return state[0]

    def play(self, state, move):
        return state[0] - {move}, 1 - state[1], state[2] + len(move) * (1 - 2 * state[1])

    def outcome(self, state):
        return None if state[0] else state[2]


def test_moves_may_come_in_another_order_in_each_process(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "2" if os.getenv("PYTHONHASHSEED") == "1" else "1")
    game = Words()
    bestmove.train(game, tmp_path / "a.model", 60, games=10, workers=1, data=tmp_path / "data")
    lines = [line for path in tmp_path.glob("data/*") for line in path.read_text().splitlines()]
    margins = {}
    for result, *turns in map(str.split, lines):
        state = game.start()
        for turn in turns:
            state = game.play(state, list(game.moves(state))[int(turn.partition(":")[0])])
        assert margins.setdefault(int(result), state[2]) == state[2]
    assert len(lines) == 10
    assert [margins[result] for result in sorted(margins)] == sorted(margins.values())
    other = Words("a be sea")
    assert not bestmove.train(
        other, tmp_path / "b", 0.002, games=0, workers=1, data=tmp_path / "data"
    ).positions


def test_a_game_of_one_move_is_only_calibrated(tmp_path):
    said, out = [], tmp_path / "a.model"
    assert not bestmove.train(Words("a"), out, 0.005, on_progress=said.append).has_network
    assert "over in one move" in said[0]
    assert bestmove.search(with_model(Words("a"), out), level=1).best_move == "a"


def test_a_run_goes_on_only_if_its_game_still_fits(tmp_path):
    def first_sentence(game):
        def interrupt(sentence):
            if said.append(sentence) or "Elo" in sentence or resume:
                raise KeyboardInterrupt

        said, resume = [], (tmp_path / "a.training").exists()
        with pytest.raises(KeyboardInterrupt):
            bestmove.train(
                game, tmp_path / "a", 60, games=2, workers=1, resume=True, on_progress=interrupt
            )
        return said[0]

    first_sentence(Harvest(rows=1))
    assert "Going on" in first_sentence(Harvest(rows=1))
    assert re.search("has changed|no longer fits", first_sentence(Harvest(rows=3)))


def test_the_readme_s_game_is_trained_and_served(tmp_path):
    readme = (ROOT / "README.md").read_text()
    (tmp_path / "mygame.py").write_text(re.search(r"```python\n(.*?)```", readme, re.S)[1])
    train, games, route, body = re.search(
        r"bestmove (train .*) 10\n.*GAMES=(\S+) .*\n.*8000(\S+) -d '(.*)'", readme
    ).groups()
    assert run_cli(*train.split(), 0.01, "--workers=1", cwd=tmp_path).returncode == 0
    with running_server(env={"PYTHONPATH": str(tmp_path)}, games=games) as server:
        answer = server.post(route, json.loads(body)).json()
    assert answer["to_move"] == "o"
    assert 0 < answer["win_chance"] < 1
