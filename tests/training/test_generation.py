import random
import re
import subprocess
import sys

import pytest
from training.network.courses import COURSES
from training.network.sprt import sprt

from support import ROOT


def run(module, *words):
    command = [sys.executable, "-m", module, *words]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def test_a_network_from_too_few_games_is_not_kept(tmp_path):
    weights = tmp_path / "weights.inc"
    weights.write_bytes(shipped := COURSES["checkers"].weights.read_bytes())
    sizes = ["--games=250", "--nodes=100", "--afresh", "--pairs=200", "--match-nodes=100"]
    done = run("training.network", "checkers", tmp_path, f"--weights={weights}", *sizes)
    assert "Rejected" in done.stdout
    assert (done.returncode, weights.read_bytes()) == (1, shipped)


def test_a_first_network_beats_none_and_its_games_are_not_played_twice(tmp_path):
    weights = tmp_path / "weights.inc"
    words = ["checkers", tmp_path, f"--weights={weights}", "--games=2000", "--nodes=100"]
    run("training.network", *words, "--epochs=1", "--pairs=1")
    played = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.games")}
    done = run("training.network", *words, "--match-nodes=100")
    before, after = map(float, re.findall(r"0\.\d{5}", done.stdout))
    assert after < before
    assert (done.returncode, weights.exists()) == (0, True)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.games")} == played != {}


def test_a_match_of_steps_rejects_a_reckless_margin_and_names_an_unknown_step():
    done = run("training.network.steps", "checkers", "late_moves=1,futility=1", "speed=2")
    assert done.stdout.startswith("late_moves=1,futility=1. Rejected")
    assert "speed=2 sets no field" in done.stderr


def batches(share):
    generator = random.Random(1)
    for _ in range(2000):
        yield [sum(generator.random() < share for _ in range(2)) for _ in range(10)]


@pytest.mark.parametrize(("share", "accepted"), [(0.4, False), (0.49, False), (0.53, True)])
def test_a_match_accepts_only_the_stronger(share, accepted):
    verdict = sprt(batches(share))
    assert verdict.accepted == accepted
    assert verdict.pairs < 20_000


def test_a_match_that_ends_undecided_rejects():
    assert not sprt([[2, 2, 2, 1]]).accepted
