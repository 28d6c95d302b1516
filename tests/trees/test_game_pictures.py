"""A game's search, drawn with a board at each node."""

from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import bestmove
from bestmove.cli import main
from bestmove.examples import Nim
from support import BUILT_IN

TEXTBOOK = {"algorithm": "alphabeta", "include": ["search_tree"]}


def boards(picture):
    return [title.text for title in ElementTree.fromstring(picture).iterfind(".//{*}svg/{*}title")]


@pytest.mark.parametrize("game", [*BUILT_IN, Nim()])
def test_an_answer_draws_the_position_after_each_move(game):
    start = bestmove.position(game)
    after = [bestmove.position(game, moves=[move]).position for move in start.legal_moves]
    picture = bestmove.search(game, depth=1, **TEXTBOOK)._repr_svg_()
    assert boards(picture) == [start.position, *after]


def test_only_an_answer_with_its_tree_draws_itself():
    assert bestmove.search("tictactoe", depth=1)._repr_svg_() is None


def test_the_command_saves_the_picture_and_a_refusal_leaves_the_file(tmp_path):
    file = tmp_path / "search.svg"
    flags = ["--algorithm", "alphabeta", "-o", str(file)]
    assert CliRunner().invoke(main, ["search", "tictactoe", "XO./.X./..O", *flags]).exit_code == 0
    refused = CliRunner().invoke(main, ["search", "chess", "--depth", "3", *flags])
    assert refused.exit_code == 2
    assert "of 2 would fit" in refused.stderr
    answer = bestmove.search("tictactoe", "XO./.X./..O", compare=True, **TEXTBOOK)
    counts = answer.comparisons
    assert f"Best move: {answer.best_move} " in file.read_text(encoding="utf-8")
    caption = f"Comparisons: {counts.with_pruning} ({counts.without_pruning} without pruning)"
    assert caption in file.read_text(encoding="utf-8")
