import platform
import subprocess
from pathlib import Path

import pytest
from training.network.courses import COURSES
from training.network.weights import ONE, Layers, Sizes

from support import ROOT

CPP = ROOT / "cpp"
SOURCES = [
    Path(__file__).with_name("walk.cpp"),
    *(CPP / "games" / name for name in ("chess/attacks.cpp", "chess/fen.cpp")),
    CPP / "games/othello/notation.cpp",
    *CPP.glob("common/*.cpp"),
]


@pytest.fixture(scope="module", params=[[], ["-mavx2", "-mbmi2"]], ids=["portable", "avx2"])
def walk(request, tmp_path_factory):
    has_avx2 = platform.machine() == "x86_64" and "avx2" in Path("/proc/cpuinfo").read_text()
    if request.param and not has_avx2:
        pytest.skip("this processor has no AVX2")
    program = tmp_path_factory.mktemp("network") / "walk"
    flags = ["-std=c++20", "-O2", *request.param, f"-I{CPP}", f"-I{ROOT}/training/network"]
    # One unit is the quickest to compile. The linker drops the notation that is never called.
    unit = "".join(f'#include "{source}"\n' for source in SOURCES)
    command = ["c++", *flags, "-ffunction-sections", "-Wl,--gc-sections", "-xc++", "-"]
    subprocess.run([*command, "-o", program], input=unit, text=True, check=True)
    return program


def forward_pass(network, scale, bucket, features):
    rows, biases, outputs, output_biases = network
    total = ONE * output_biases[bucket]
    for view, weights in enumerate(outputs[bucket]):
        sums = map(sum, zip(biases, *(rows[feature ^ view] for feature in features), strict=True))
        clipped = (min(max(unit, 0), ONE - 1) for unit in sums)
        total += sum(unit**2 // ONE * weight for unit, weight in zip(clipped, weights, strict=True))
    return int(total * scale / ONE**2)


@pytest.mark.parametrize("game", COURSES)
def test_an_accumulator_that_follows_games_gives_the_plain_forward_pass(walk, game):
    printed = subprocess.run([walk, game], capture_output=True, check=True).stdout
    (*sizes, scale), *positions = ([*map(int, line.split())] for line in printed.splitlines())
    whole = (COURSES[game].shipped() * ONE).astype(int)
    network = [layer.tolist() for layer in Layers.of(whole, Sizes(*sizes))]
    assert len({score for score, *_ in positions}) > 50
    for score, bucket, *features in positions:
        assert score == forward_pass(network, scale, bucket, features)


@pytest.mark.parametrize("game", COURSES)
def test_weights_stay_under_a_megabyte(game):
    assert COURSES[game].weights.stat().st_size < 1_000_000
