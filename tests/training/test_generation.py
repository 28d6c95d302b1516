import random
import re
import subprocess
import sys

import pytest
from training.network.sprt import sprt

from support import ROOT


def test_a_network_from_too_few_games_fits_them_but_is_not_kept(tmp_path):
    weights = tmp_path / "weights.inc"
    sizes = ["--games=250", "--nodes=100", "--epochs=20", "--pairs=200", "--match-nodes=100"]
    command = [sys.executable, "-m", "training.network", "five", tmp_path, f"--weights={weights}"]
    done = subprocess.run([*command, *sizes], cwd=ROOT, capture_output=True, text=True, check=False)
    before, after = map(float, re.findall(r"0\.\d{5}", done.stdout))
    assert after < before
    assert "Rejected" in done.stdout
    assert (done.returncode, weights.exists()) == (1, False)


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
