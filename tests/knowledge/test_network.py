import platform
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CPP = HERE.parents[1] / "cpp"
WEIGHTS = CPP / "games/mnk/five/weights.inc"
SCALE = 150


@pytest.fixture(scope="module", params=[[], ["-mavx2"]], ids=["portable", "avx2"])
def walk(request, tmp_path_factory):
    has_avx2 = platform.machine() == "x86_64" and "avx2" in Path("/proc/cpuinfo").read_text()
    if request.param and not has_avx2:
        pytest.skip("this processor has no AVX2")
    program = tmp_path_factory.mktemp("network") / "walk"
    flags = ["-std=c++20", "-O2", *request.param, f"-I{CPP}"]
    subprocess.run(["c++", *flags, HERE / "walk.cpp", "-o", program], check=True)
    return program


def forward_pass(rows, features):
    *inputs, biases, outputs, (bias,) = rows
    sums = map(sum, zip(biases, *(inputs[feature] for feature in features), strict=True))
    activations = (min(max(total, 0), 8 * 256) for total in sums)
    total = 256 * bias + sum(a * w for a, w in zip(activations, outputs, strict=True))
    return int(total * SCALE / 256**2)


def test_an_accumulator_that_follows_games_gives_the_plain_forward_pass(walk):
    lines = WEIGHTS.read_text().splitlines()[1:]
    rows = [[int(number) for number in line.split(",")[:-1]] for line in lines]
    printed = subprocess.run([walk], capture_output=True, check=True).stdout
    positions = [[int(word) for word in line.split()] for line in printed.splitlines()]
    assert len({score for score, *_ in positions}) > 100
    for score, *features in positions:
        assert score == forward_pass(rows, features)
