import platform
import subprocess
from collections import defaultdict
from itertools import product, zip_longest
from operator import mul
from pathlib import Path
from statistics import correlation

import pytest

from bestmove.games.model.finding import model_of
from bestmove.games.model.model import Shape
from bestmove.learning.weights import ONE, WINDOW_SHARE, Layers, from_network, to_network, widened
from support import ROOT
from support.data_files import SHIPPED

GAMES = ["checkers", "chess", "mnk", "othello"]
CPP = ROOT / "cpp"
SOURCES = [
    Path(__file__).with_name("walk.cpp"),
    *(CPP / "games" / name for name in ("chess/attacks.cpp", "chess/fen.cpp")),
    CPP / "games/othello/notation.cpp",
    CPP / "knowledge/model.cpp",
    *CPP.glob("common/*.cpp"),
]


@pytest.fixture(scope="module", params=[[], ["-mavx2", "-mbmi2"]], ids=["portable", "avx2"])
def walk(request, tmp_path_factory):
    has_avx2 = platform.machine() == "x86_64" and "avx2" in Path("/proc/cpuinfo").read_text()
    if request.param and not has_avx2:
        pytest.skip("this processor has no AVX2")
    program = tmp_path_factory.mktemp("network") / "walk"
    flags = ["-std=c++20", "-O2", *request.param, f"-I{CPP}"]
    # One unit is the quickest to compile. The linker drops the notation that is never called.
    unit = "".join(f'#include "{source}"\n' for source in SOURCES)
    command = ["c++", *flags, "-ffunction-sections", "-Wl,--gc-sections", "-xc++", "-"]
    subprocess.run([*command, "-o", program], input=unit, text=True, check=True)
    return program


def score_windows(local_rows, shape, features):
    on_tile = defaultdict(list)
    for code in features:
        tile, feature = divmod(code, shape.inputs)
        on_tile[divmod(tile, shape.tile_columns)].append(local_rows[feature])
    total = 0
    for top, left in product(range(shape.tile_rows - 1), range(shape.tile_columns - 1)):
        tiles = product((top, top + 1), (left, left + 1))
        sums = [*map(sum, zip(*(row for tile in tiles for row in on_tile[tile]), strict=True))]
        total += sum(map(mul, sums[: shape.local // 2], sums[shape.local // 2 :]))
    return int(total * WINDOW_SHARE)


def from_the_lines(line_rows, pool_rows, shape, codes):
    on_line = defaultdict(list)
    for code in codes:
        line, feature = divmod(code - shape.first_line_code, shape.line_inputs)
        on_line[line].append(line_rows[feature])
    pooled = [0] * shape.local
    for rows in on_line.values():
        for unit, weights in enumerate(zip(*rows, strict=True)):
            pooled[unit] += (min(max(sum(weights), 0), ONE - 1) ** 2 + ONE // 2) // ONE
    return [int(sum(map(mul, pooled, column)) / ONE) for column in zip(*pool_rows, strict=True)]


def forward_pass(network, shape, scale, bucket, codes):
    local_rows, line_rows, pool_rows, term_rows, rows, biases, outputs, output_biases = network
    features = [code for code in codes if code < shape.first_line_code]
    pooled = from_the_lines(line_rows, pool_rows, shape, codes[len(features) :])
    terms = [code - shape.inputs for code in features if shape.terms and code >= shape.inputs]
    total = ONE * output_biases[bucket]
    for view, weights in enumerate(outputs[bucket]):
        count = (len(features) - len(terms)) // shape.views
        seen = (rows[feature % shape.inputs] for feature in features[view * count :][:count])
        units = zip_longest(
            biases, pooled, *seen, *(term_rows[term ^ view] for term in terms), fillvalue=0
        )
        clipped = (min(max(sum(unit), 0), ONE - 1) for unit in units)
        total += sum(unit**2 // ONE * weight for unit, weight in zip(clipped, weights, strict=True))
    if shape.local:
        total += score_windows(local_rows, shape, features)
    return int(total * scale / ONE**2)


def positions_of(walk, game, network=None):
    """Each has the shape, the scale, the score, the bucket, and then the features."""
    stored = (network or model_of(game).network).weights
    printed = subprocess.run([walk, game], input=stored, capture_output=True, check=True).stdout
    lines = [[*map(int, line.split())] for line in printed.splitlines()]
    count = len(Shape._fields)
    return [(Shape(*line[:count]), *line[count:]) for line in lines]


def in_whole_numbers(weights, shape):
    return Layers(
        *(each.tolist() for each in Layers.of((weights * ONE).round().astype(int), shape))
    )


@pytest.mark.parametrize("game", GAMES)
def test_an_accumulator_that_follows_games_gives_the_plain_forward_pass(walk, game):
    positions = positions_of(walk, game)
    network = in_whole_numbers(from_network(model_of(game).network), positions[0][0])
    assert len({score for _, _, score, *_ in positions}) > 50
    for shape, scale, score, bucket, *features in positions:
        assert score == forward_pass(network, shape, scale, bucket, features)


def test_the_sums_of_a_crowded_board_may_pass_16_bits(walk):
    shipped = model_of("mnk").network
    weights = from_network(shipped)
    Layers.of(weights, shipped.shape).rows[:] *= 4
    network = in_whole_numbers(weights, shipped.shape)
    positions = positions_of(walk, "mnk", to_network(weights, shipped.shape))[::40]
    least = 0
    for shape, scale, score, bucket, *features in positions:
        assert score == forward_pass(network, shape, scale, bucket, features)
        rows = (
            network.rows[code % shape.inputs] for code in features if code < shape.first_line_code
        )
        least = min([least, *map(sum, zip(*rows, strict=True))])
    assert least < -(2**16)


def test_a_widened_network_scores_much_as_it_did(walk):
    positions = positions_of(walk, "mnk")[::10]
    narrow = positions[0][0]
    wide = narrow._replace(hidden=2 * narrow.hidden)
    network = in_whole_numbers(widened(from_network(model_of("mnk").network), wide), wide)
    old = [score for _, _, score, *_ in positions]
    new = [
        forward_pass(network, shape, scale, bucket, features)
        for shape, scale, _, bucket, *features in positions
    ]
    assert correlation(old, new) > 0.99


@pytest.mark.parametrize("game", GAMES)
def test_weights_stay_under_four_megabytes(game):
    assert (SHIPPED / f"{game}.model").stat().st_size < 4_000_000
