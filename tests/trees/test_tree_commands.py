"""`bestmove tree`, `lab` and `experiment`, and the pictures that they draw."""

import csv
import json
import pickle
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import bestmove
from bestmove.cli import main
from support import ROOT, run_cli
from support.trees import LECTURE, TEXTBOOK

HOSTILE = '<script>&amp; "x" \\N \\'
LAB_RESULT = """\
Depth: 2
Branch: 3
Terminal States (Leaf Nodes): 9
Maximum amount: 3
Comparisons: 9
Comparisons: 7
"""


def run(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def svg_texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def hostile_tree():
    return json.dumps([{"name": HOSTILE, "children": [{"name": "a\x1b[2J\nb\0", "value": 1}]}])


def test_the_text_picture_shows_bounds_windows_cuts_and_the_best_line():
    assert run_cli("tree", "-", stdin="(A (B 3 5) (C 2 9))").stdout.splitlines() == [
        "▲ MAX A = 3  α=3 β=∞  ★",
        "├─ ▼ MIN B = 3  α=−∞ β=3  ★",
        "│  ├─ 3  ★",
        "│  └─ 5",
        "└─ ▼ MIN C ≤ 2  α=3 β=2",
        "   ├─ 2",
        "   └✗ 9  pruned",
        "",
        "Best move: 0 (B)",
        "Value: 3",
        "Comparisons: 3 (4 without pruning)",
    ]


def test_the_lecture_tree_in_the_docs_is_current(tmp_path):
    """To renew it: bestmove tree --tree LECTURE -o docs/images/lecture-tree.svg"""
    run("tree", "--tree", LECTURE, "-o", tmp_path / "tree.svg")
    svg = (tmp_path / "tree.svg").read_bytes()
    assert svg == (ROOT / "docs" / "images" / "lecture-tree.svg").read_bytes()
    assert {"≥8", "≤5", "≤7"} <= set(svg_texts(svg))


def test_names_stay_text_in_svg_and_in_the_terminal():
    assert HOSTILE in svg_texts(run("tree", "--format", "svg", stdin=hostile_tree()).stdout)
    text = run("tree", "--include", "trace,moves,tree,pruned", stdin=hostile_tree()).stdout_bytes
    assert HOSTILE.encode() in text
    assert not set(text) & set(b"\x1b\0")


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_names_stay_text_through_graphviz():
    dot = run("tree", "--format", "dot", stdin=hostile_tree()).stdout_bytes
    assert HOSTILE in svg_texts(subprocess.check_output(["dot", "-Tsvg"], input=dot))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_are_read_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "tree.txt").write_text("A\r\n  café: 3\r\n  B: –1\r\n", encoding=encoding)
    assert (
        json.loads(run("tree", tmp_path / "tree.txt", "--json").stdout)["best_move_name"] == "café"
    )


def test_a_file_may_be_a_whole_request_and_flags_override_it():
    request = json.dumps({"tree": TEXTBOOK, "root": "min", "algorithm": "sss"})
    answer = json.loads(run("tree", "--json", "--algorithm", "minimax", stdin=request).stdout)
    assert (answer["value"], answer["comparisons"]["with_pruning"]) == (6, 9)


def test_a_tree_too_large_to_draw_still_gets_its_result():
    result = run("tree", "--random", "depth=4,branching=10,min=4,max=4,seed=1")
    assert "Comparisons: 199 (10,000 without pruning)" in result.stdout
    assert "Not drawn" in result.stderr


def test_compare_lists_every_algorithm_and_the_minimum_for_uniform_trees():
    rows = [row.split() for row in run("tree", "--compare", "--tree", TEXTBOOK).stdout.splitlines()]
    assert [row[0] for row in rows[1:6]] == ["minimax", "alphabeta", "pvs", "mtdf", "sss"]
    assert (rows[1][3], rows[2][3], rows[6]) == ("9", "7", ["Knuth–Moore", "minimum", "5"])
    for uneven in ("[[1, 2], [3]]", "[1, [2, 3]]", "((1 2) (max 3 4))", "(chance (1 2) (3 4))"):
        comparison = json.loads(run("tree", "--compare", "--json", "--tree", uneven).stdout)
        assert comparison["knuth_moore"] is None
    assert comparison["algorithms"]["pvs"]["error"]["code"] == "invalid_request"


@pytest.mark.parametrize(
    "text",
    [
        "1\n3\n1 20\n3 12 8 2 4 6 14 5 2\n",
        "\ufeff1 # turns\r\n\r\n3#branches\r\n1, 20 # range\r\n[3,12,8,2,4,6,14,5,2]",
        "Sample input 1\n1\n3\n1-20\n3 12 8\n2 4 6\n14 5 2",
    ],
)
def test_the_lab_exercise(text):
    assert run("lab", stdin=text.encode()).output == LAB_RESULT


def test_a_random_lab_shows_a_seed_and_leaves_that_repeat_it():
    first = run("lab", stdin="2\n3\n1 20")
    seed, leaves = (line.partition(": ")[2] for line in first.stderr.splitlines())
    assert run("lab", "--seed", seed, stdin="2\n3\n1 20").output == first.output
    assert run("lab", stdin=f"2\n3\n1 20\n{leaves}").stdout == first.stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1\n3", "three lines"),
        ("1.5\n3\n1 20", "line 1"),
        ("1\n0\n1 20", "line 2"),
        ("1\n3\n20 1", "line 3"),
        ("1\n3\n1 20\n1 2 3", "9 leaves, not 3"),
        ("50\n9\n1 20", "at most"),
    ],
)
def test_a_bad_lab_file_says_what_is_wrong(text, words):
    assert words in run("lab", stdin=text, status=2).stderr


def test_an_experiment_finds_the_means_that_theory_gives():
    flags = "--depth 2 --branching 2 --algorithm alphabeta --seeds 2000 --csv"
    rows = csv.DictReader(run("experiment", *flags.split()).stdout.splitlines())
    means = {row["order"]: float(row["mean"]) for row in rows}
    assert means == {"random": pytest.approx(11 / 3, abs=0.04), "best": 3, "worst": 4}


def test_an_experiment_prints_a_table_and_saves_a_plot(tmp_path):
    flags = "--depth 2-3 --order best --algorithm minimax,alphabeta --seeds 2"
    table = run("experiment", *flags.split(), "--plot", tmp_path / "plot.svg").stdout
    assert table.splitlines()[2].split() == ["best", "3", "27.00", "11.00", "11"]
    assert "mean comparisons" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_a_root_that_pvs_searched_in_full_is_exact_in_the_trace_and_the_picture():
    answer = bestmove.search_tree(LECTURE, algorithm="pvs", include=["trace"])
    assert (answer.trace[-1].value, answer.trace[-1].bound) == (8, "exact")
    values = [text for text in svg_texts(answer._repr_svg_()) if text.lstrip("≥≤").isdigit()]
    assert values[0] == "8"


def test_an_answer_draws_its_own_tree_in_a_notebook():
    answer = bestmove.search_tree(random={"depth": 2, "branching": 3, "max": 10**6})
    assert f"Value: {answer.value}" in answer._repr_svg_()
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert bestmove.search_tree(random={"depth": 8, "branching": 3})._repr_svg_() is None
