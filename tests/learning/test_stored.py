"""Models and stopped runs of format version 1 must open in every later release."""

import shutil
from pathlib import Path

import pytest

import bestmove
from bestmove.examples import Hex, Kalah
from bestmove.games.model.finding import model_of
from support.harvest import CompiledHarvest, Harvest

VERSION_1 = Path(__file__).with_name("version-1")


@pytest.mark.parametrize(
    ("name", "game", "opening", "value"),
    [
        ("checkers", "checkers", ["11-15", "23-19"], 6),
        ("hex", Hex(), ["f6", "a1"], 0.175),
        ("mancala", Kalah(), ["1"], 13.82),
        ("harvest", Harvest(rows=4), ["0", "1"], 12.14),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_model_still_gives_its_values(name, game, opening, value):
    player = {"model": VERSION_1 / f"{name}.model", "depth": 1}
    (record,) = bestmove.match(game, player, player, games=1, openings=[opening]).records
    assert record.turns[0].value == pytest.approx(value, rel=0.01)


@pytest.mark.parametrize(
    ("game", "shape"),
    [
        ("chess", (3072, 128, 2, 8, 0, 0, 0, 2186, 32, 0, 0)),
        ("checkers", (256, 256, 1, 8, 0, 0, 0, 0, 0, 0, 0)),
        ("othello", (65273, 32, 1, 64, 0, 0, 0, 0, 0, 0, 0)),
        ("mnk", (2002, 32, 1, 1, 16, 7, 7, 0, 0, 88, 242)),
    ],
)
def test_a_built_in_network_keeps_the_shape_that_stored_models_have(game, shape):
    assert model_of(game).network.shape == shape


@pytest.mark.parametrize("kind", [CompiledHarvest, Harvest])
def test_a_stopped_run_goes_on_with_its_games_compiled_or_not(kind, tmp_path):
    shutil.copytree(VERSION_1 / "harvest.model.training", tmp_path / "harvest.model.training")
    out, said = shutil.copy(VERSION_1 / "harvest.model", tmp_path), []
    answer = bestmove.train(
        kind(rows=4),
        out,
        0.2,
        games=150,
        workers=1,
        resume=True,
        on_progress=said.append,
    )
    assert said[0].startswith("Going on from")
    assert (answer.positions, answer.has_network) == (2608, True)
    assert answer.strength  # It makes no more games, so only those that it kept can teach it.
