"""No command replaces its input, and only an earlier picture is replaced unasked."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure

from bestmove.cli import main

TREE = "tree --tree [[3,5],[2,9]] -o"
SEARCH = "search tictactoe XO./.X./..O --algorithm alphabeta -o"
PLOT = "experiment --depth 1 --order best --algorithm minimax --seeds 1 --plot"
JOB = "--game connect4 --depth 1 --workers 1"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def refusal(line, kept):
    before = Path(kept).read_bytes()
    result = run(line)
    assert (result.exit_code, Path(kept).read_bytes()) == (2, before)
    return result.stderr


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("tree", "out.txt"),
        (f"batch {JOB}", "out.csv"),
        (f"batch {JOB}", "out.parquet"),
        (f"review {JOB}", "out.pgn"),
    ],
)
def test_the_input_is_not_replaced_under_any_name(command, name, link):
    source = "in.txt" if link else name
    Path(source).write_text("44\n")
    if link:
        link(Path(name), source)
    flags = "" if command == "tree" else "--format lines"
    assert "is the input" in refusal(f"{command} {source} -o {name} --overwrite {flags}", source)


@pytest.mark.parametrize("suffix", [".resume", ".partial", ".unfinished"])
def test_nor_is_an_input_that_has_the_name_of_a_file_beside_the_output(suffix):
    Path(source := f"out.parquet{suffix}").write_text("44\n")
    assert "is the input" in refusal(f"batch {source} -o out.parquet --overwrite {JOB}", source)


def test_nor_is_standard_input():
    Path("t.txt").write_text("[3, 5]")
    with Path("t.txt").open() as file:
        command = [sys.executable, "-m", "bestmove", "tree", "-o", "t.txt", "--overwrite"]
        done = subprocess.run(command, stdin=file, capture_output=True, text=True, check=False)
    assert ("is the input" in done.stderr, Path("t.txt").read_text()) == (True, "[3, 5]")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *[(TREE, name) for name in ("t.svg", "t.dot", "t.txt", "t.tex", "t.pdf")],
        *[(TREE.replace("-o", "--blank -o"), name) for name in ("t.svg", "t.dot", "t.txt")],
        *[(SEARCH, name) for name in ("s.svg", "s.tex", "notes")],
        *[(PLOT, name) for name in ("p.png", "p.svg", "p.pdf")],
    ],
)
def test_only_an_earlier_picture_is_replaced_unasked(command, name):
    Path(name).write_text('<svg xmlns="http://www.w3.org/2000/svg">\n<title>My logo</title></svg>')
    assert "--overwrite" in refusal(f"{command} {name}", name)
    assert run(f"{command} {name} --overwrite").exit_code == 0
    assert b"My logo" not in Path(name).read_bytes()
    assert run(f"{command} {name}").exit_code == 0


@pytest.mark.parametrize("name", ["p.png", "p.svg", "p.pdf"])
def test_a_plot_of_the_user_s_own_is_no_earlier_picture(name):
    Figure().savefig(name)
    assert "--overwrite" in refusal(f"{PLOT} {name}", name)


def test_an_earlier_answer_is_no_picture():
    assert run(f"{TREE} t.json").exit_code == 0
    assert "--overwrite" in refusal(f"{TREE} t.json", "t.json")


def test_training_replaces_nothing_but_a_model_of_its_game():
    Path("games.pgn").write_text("1. e4 *")
    assert "is not a model" in refusal("train tictactoe -o games.pgn", "games.pgn")


@pytest.mark.parametrize("name", ["t.html", "t.JPG", "t.pdf --format svg"])
def test_a_picture_in_a_format_that_there_is_not_is_refused(name):
    result = run(f"{TREE} {name}")
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert "SVG (.svg), TikZ (.tex), PDF (.pdf), PNG (.png)" in result.stderr
