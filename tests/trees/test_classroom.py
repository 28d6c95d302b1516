"""Exercises, their sheets, blank and printed pictures, and `bestmove mark`."""

import csv
import json
import re
from pathlib import Path
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from matplotlib.image import imread

import bestmove
from bestmove.batch import evaluate
from bestmove.cli import main
from support.trees import TEXTBOOK

CLASS = [
    ["Student", "Value", "Best move", "Pruned"],
    ["Zoë", "3", "0", "1.1, 1.2"],
    ["Second", "3", "0", "none"],
    ["=Third", "", "0", "1.1 1.2"],
]
SVG = {"Accept": "image/svg+xml"}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def save(rows, encoding="utf-8", **dialect):
    with Path("class.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def svg_texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"depth": 3, "branching": 3, "min_cuts": 4},
        {"branching": [3, 2, 2], "root": "min", "fail": "hard", "min": -9, "max": 900},
        {"turns": 1, "max": 5},
    ],
)
def test_exercises_differ_have_their_cuts_and_one_key_under_both_rules_for_ties(fields):
    exercises = bestmove.exercises(seed=1, **fields)
    assert len({str(exercise.tree) for exercise in exercises}) == len(exercises) == 40
    for exercise in exercises:
        key = exercise.key
        for on_equal in (True, False):
            request = exercise.request | {"prune_on_equal": on_equal}
            solved = bestmove.reference.search_tree(**request, include=["pruned", "moves"])
            assert solved.stats.cutoffs >= fields.get("min_cuts", 1)
            assert [m.move for m in solved.moves if m.value == key["value"]] == [key["best_move"]]
            assert solved.pruned == key["pruned"]
            assert solved.comparisons.with_pruning == key["comparisons"]
            assert bestmove.mark(**request, **key).correct
        linked = dict(parse_qsl(exercise.link.partition("/#practice?")[2]))
        linked["branching"] = list(map(int, linked["branching"].split()))
        assert bestmove.mark(**linked, **key).correct


def test_a_seed_repeats_a_sheet_and_another_seed_shares_none_of_it():
    first, again, other = (bestmove.exercises(5, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert not any(one.tree == two.tree for one in first for two in other)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"depth": 1, "max": 2, "min_cuts": 0, "branching": 1}, "Only 2 of 40.*repeats"),
        ({"min_cuts": 99}, "Only 0 of 40.*too few cuts"),
        ({"depth": 12}, 'Only 0 of 40.*raise "max"'),
        ({"depth": 0}, "at least 1"),
        ({"depth": 20}, "at most 4,096 leaves"),
        ({"cuts": 2}, "min_cuts"),
        ({"url": "javascript:x"}, "https://"),
    ],
)
def test_exercises_that_cannot_be_made_are_refused(fields, words):
    with pytest.raises(bestmove.Error, match=words):
        bestmove.exercises(**fields)


def test_a_sheet_is_batch_rows_and_its_key_marks_as_right():
    run("exercises", "-o", "w.jsonl", "--count", 3, "--root", "min", "--url", "https://x.test/a/")
    sheet, key = (json_lines(Path(name).read_text()) for name in ("w.jsonl", "w-key.jsonl"))
    solved = evaluate(sheet, workers=1)
    assert [(row["id"], row["value"]) for row in solved] == [(k["id"], k["value"]) for k in key]
    assert key[0]["link"].startswith("https://x.test/a/#practice?")
    rows = [[k["id"], k["value"], k["pruned"], json.dumps(k["values"])] for k in key]
    rows[2][0] = "Exercise 3"
    save([["Exercise", "value", "pruned", "values"], *rows, [4, 1, "none", ""]])
    result = run("mark", "class.csv", "--exercises", "w.jsonl", status=1)
    assert result.stdout.splitlines() == [
        *(f"{number}: correct" for number in (1, 2, "Exercise 3")),
        '4: not marked (line 5). The sheet has no exercise "4".',
    ]
    assert "not its key" in run("mark", "class.csv", "--exercises", "w-key.jsonl", status=2).stderr


def test_a_sheet_in_tikz_has_no_answer_and_its_key_has_them_all():
    run("exercises", "-o", "w.tex", "--count", 3, "--seed", 4)
    sheet, key = (Path(name).read_text(encoding="utf-8") for name in ("w.tex", "w-key.tex"))
    values = [str(exercise.key["value"]) for exercise in bestmove.exercises(3, seed=4)]
    assert re.findall(r"Value: (\d+)", key) == values
    assert not re.search(r"Value: \d|dashed|\\alpha", sheet)
    assert sheet.count(r"\href{http://127.0.0.1:8000/\#practice?") == 3


def test_a_sheet_in_pdf_has_a_link_for_each_exercise_and_is_not_replaced_unasked():
    run("exercises", "-o", "w.pdf", "--count", 3, "--title", r"$\nothing$")
    sheet = Path("w.pdf").read_bytes()
    assert (sheet.count(b"#practice?tree="), sheet.count(b"/Type /Page ")) == (3, 2)
    Path("w.pdf").unlink()
    assert "w-key.pdf exists" in run("exercises", "-o", "w.pdf", status=2).stderr


def test_names_stay_text_in_tikz():
    tree = json.dumps([{"name": r"\input{x}%_$&#^~ " + "é\u0131Ш", "value": 1}])
    tikz = run("tree", "--tree", tree, "--format", "tikz").stdout
    label = next(line for line in tikz.splitlines() if "input" in line and "Best" not in line)
    shown = re.sub(r"\{\\mdseries\\ttfamily\\symbol\{(\d+)\}\}", r"<\1>", label)
    assert shown.endswith(
        r"{<92>input<123>x<125>\%<95><36>\&\#<94><126> \'{e}" + "\u0131[U+0428]};"
    )


def test_a_png_shows_the_best_line_and_the_cuts_unless_it_is_blank():
    def has_colours(*flags):
        run("tree", "--tree", TEXTBOOK, "-o", "t.png", *flags)
        pixels = (imread("t.png")[:, :, :3] * 255).round()
        return [(pixels == rgb).all(axis=2).any() for rgb in ((11, 138, 91), (209, 47, 47))]

    assert (has_colours(), has_colours("--blank")) == ([True, True], [False, False])


@pytest.mark.parametrize("kind", ["text", "svg", "dot", "tikz"])
def test_a_blank_picture_is_the_same_whatever_the_answer(kind):
    flags = ["--tree", TEXTBOOK, "--blank", "--format", kind]
    picture = run("tree", *flags).stdout
    assert picture == run("tree", *flags, "--alpha", 50, "--fail", "hard").stdout
    assert "14" in picture


def test_a_blank_picture_over_http(server):
    picture = server.post("/v1/trees/search?blank", {"tree": [[3, 5], [2, 9]]}, SVG).text
    assert svg_texts(picture) == ["Find the best move", "MAX", "MIN", "3", "5", "2", "9"]
    as_text = SVG | {"Content-Type": "text/plain"}
    assert server.post("/v1/trees/search?root=max&blank=1", b"3 5 | 2 9", as_text).text == picture
    assert "Value: 3" in server.post("/v1/trees/search?blank=false", b"3 5 | 2 9", as_text).text
    assert "pictures" in server.post("/v1/trees/search?blank", {"tree": 1}).problem()["detail"]
    game = "/v1/games/tictactoe/search?position=XO./.X./..O&algorithm=alphabeta&depth=2"
    assert "α" in server.get(game, SVG).text
    assert not re.search("α|Best|pruned", server.get(f"{game}&blank", SVG).text)


@pytest.mark.parametrize(
    ("before", "options"),
    [
        ([], {}),
        ([["Week 3: best move quiz"], []], {"delimiter": ";", "encoding": "cp1252"}),
        ([], {"delimiter": "\t", "encoding": "utf-16"}),
    ],
)
def test_a_class_is_marked_as_a_spreadsheet_saves_it(before, options):
    save([*before, *CLASS, ["", "", "", ""]], **options)
    result = run("mark", "class.csv", "--tree", TEXTBOOK)
    first, second, third = result.stdout.splitlines()
    assert (first, third) == ("Zoë: correct", "=Third: wrong. The value is blank.")
    assert second.startswith("Second: wrong. You kept Leaf [1, 1]")
    assert "1 of 3 correct" in result.stderr


def test_marks_are_saved_beside_the_answers_and_never_over_them():
    save(CLASS)
    flags = ["mark", "class.csv", "--tree", TEXTBOOK, "-o"]
    run(*flags, "marks.csv")
    rows = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    marks = [(row["Student"], row["correct"]) for row in rows]
    assert marks == [("Zoë", "true"), ("Second", "false"), ("'=Third", "false")]
    assert "--overwrite" in run(*flags, "marks.csv", status=2).stderr
    assert "is the input" in run(*flags, "class.csv", "--overwrite", status=2).stderr


def test_rows_have_their_own_trees_and_conventions_and_a_bad_one_spoils_no_other():
    header = ["tree", "prune_on_equal", "Pruned nodes", "Number of comparisions"]
    ties = "3 12 | 3 4"
    save(
        [header, [ties, "", "1.1", 3], [ties, "no", "1.1", 3], ["[3", "", "-", 1], [ties, "", 1.1]]
    )
    rows = json_lines(run("mark", "class.csv", "--json", status=1).stdout)
    assert [row.get("correct") for row in rows] == [True, False, None, False]
    assert rows[2]["error"]["code"] == "invalid_tree"


def test_neither_a_total_nor_a_column_about_one_node_is_taken_for_an_attempt():
    save([["Name", "Value of B", "Best move (0 or 1)"], ["Sum Li", 7, 1], ["Total", 7, 1]])
    lines = run("mark", "class.csv", "--tree", "[3, 5]", status=1).stdout.splitlines()
    assert lines[0] == "Sum Li, 7: correct"
    assert "The row is a total" in lines[1]


def test_a_count_of_pruned_nodes_is_not_taken_for_a_list_of_them():
    save([["Value", "Number of pruned nodes"], [3, 2]])
    assert run("mark", "class.csv", "--tree", TEXTBOOK).stdout == "2: correct\n"


def test_an_answer_that_a_spreadsheet_made_a_date_is_not_held_against_the_student():
    save([["value", "pruned"], ["7-Mar", "-"], [3, "01. Jan"], [3, "1/1/2001"], [3, "2001-01-01"]])
    assert run("mark", "class.csv", "--tree", TEXTBOOK, status=1).stdout.count("the date") == 4


def test_marks_can_be_marked_again():
    save([["value", "correct"], [3, "false"]])
    run("mark", "class.csv", "--tree", TEXTBOOK, "-o", "marks.csv")
    titles, cells = csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (cells[1], cells[titles.index("correct")]) == ("false", "true")


@pytest.mark.parametrize(
    ("header", "words"),
    [
        (["name", "tree"], "no header with a column named value"),
        (["name", "value"], "--tree"),
        (["tree", "value", "Value"], 'two columns for "value"'),
    ],
)
def test_a_table_that_cannot_be_marked_is_refused(header, words):
    save([header, [1] * len(header)])
    assert words in run("mark", "class.csv", status=2).stderr
