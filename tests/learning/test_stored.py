"""Models and stopped runs of format version 1 must open in every later release."""

import shutil
from pathlib import Path

import pytest

import bestmove
from bestmove.examples import Hex, Kalah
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


def test_a_stopped_run_goes_on_with_its_games(tmp_path):
    shutil.copytree(VERSION_1 / "harvest.model.training", tmp_path / "harvest.model.training")
    out, said = shutil.copy(VERSION_1 / "harvest.model", tmp_path), []
    answer = bestmove.train(
        CompiledHarvest(rows=4),
        out,
        0.2,
        games=150,
        workers=1,
        resume=True,
        on_progress=said.append,
    )
    assert said[0] == "Going on from 00:09."
    assert (answer.positions, answer.has_network) == (2608, True)
