"""CSV in and out."""

import json

import pytest

CLEAN = "id,moves,time_ms,Café\na,121212,5000.5,é\nb,4453,,x\n"
SAVED = {
    "bom-crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode-text": CLEAN.replace(",", "\t").encode("utf-16"),
    "german": CLEAN.replace(",", ";").replace(".", ",").encode("cp1252"),
    "old-mac": CLEAN.replace("\n", "\r"),
    "sep-line": "sep=|\n" + CLEAN.replace(",", "|"),
    "titles": "Moves\nSaved on Monday,,,\n,,,\n" + CLEAN + ",,,\n\n",
    "title-with-a-field": "Game, third round\n" + CLEAN,
    "thousands": CLEAN.replace("5000.5", '"5.000,5"'),
    "typed": ' ID , Moves ,Time (ms),Café\na, "121212" ,5000.5,é\nb,="4453", ,x\n',
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(batch, saved):
    first, second = batch("in.csv", SAVED[saved], "--game", "connect4", "--depth", 1).rows
    assert (first["id"], first["best_move"], first["extra"]) == ("a", "1", {"Café": "é"})
    assert (second["id"], second["to_move"], second["extra"]) == ("b", "x", {"Café": "x"})
    assert second["position_after"].upper().count("X") == 3


def test_cells_hold_trees_lists_and_objects(batch):
    table = """\
tree,leaves,branching,random.depth,random.branching,random.seed,include,game,options,solve
"[[3,5],[2,9]]",,,,,,Pruned,,,
,3 5 2 9,2 2,,,,,,,
,,,2,3,7,,,,
,,,,,,,connect4,width=4 height=4,TRUE
,,,,,,,connect4,"{""width"": 4, ""height"": 4}",yes
"""
    tree, leaves, random, *boards = batch("in.csv", table).rows
    assert (tree["value"], tree["pruned"], leaves["value"]) == (3, [[1, 1]], 3)
    assert (random["seed"], random["comparisons"]["without_pruning"]) == (7, 9)
    assert [board["outcome"] for board in boards] == ["draw", "draw"]


def test_damaged_rows_name_their_cause_and_spoil_no_other(batch):
    damaged = {
        "2.25E+36,1": "Format the column as text",
        "2252576253462240000000000000000000000,1": "Format the column as text",
        '44,"1,000"': "thousands or decimals",
        "44,1,surplus": "more cells",
        '"44,1': "never closed",
    }
    lines = ["moves,nodes", *damaged, '"4453",100']
    *bad, good = batch("in.csv", "\n".join(lines), "--game", "connect4").rows
    for line, (row, cause) in enumerate(zip(bad, damaged.values(), strict=True), 2):
        assert row["line"] == line
        assert cause in row["error"]["detail"]
    assert (good["line"], good["to_move"]) == (7, "x")


def test_a_row_that_spans_lines_has_the_line_on_which_it_starts(batch):
    job = batch("in.csv", 'note,tree\n"one\ntwo",1\nthree,2\n')
    assert [(row["line"], row["extra"]["note"]) for row in job.rows] == [
        (2, "one\ntwo"),
        (4, "three"),
    ]


def test_a_misspelt_column_passes_through_with_a_warning(batch):
    job = batch("in.csv", "tree,algoritm\n1,minimax\n")
    assert job.rows[0]["extra"] == {"algoritm": "minimax"}
    assert 'Did you mean "algorithm"?' in job.said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("board,name\nx,y\n", "no header"),
        ("moves\n44\n", "--game"),
        ("game,moves,Moves\n", "two columns"),
        (b"PK\x03\x04rest", "Save it as CSV"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_whole(batch, content, cause):
    job = batch("in.csv", content)
    assert job.status == 2
    assert cause in job.said


def test_csv_output_keeps_formulas_as_text_and_numbers_as_numbers(batch):
    table = 'id,tree,=title,include\n=1+1,"[-5,-7]", @SUM(A1),moves\n+x,[],-2+3,\n'
    good, bad = batch("in.csv", table, output="out.csv").rows
    assert (good["id"], good["extra.=title"], good["value"]) == ("'=1+1", "'@SUM(A1)", "-5")
    assert (good["comparisons.with_pruning"], good["error.code"]) == ("2", "")
    assert json.loads(good["more"])["moves"] == [{"move": 0, "value": -5}, {"move": 1, "value": -7}]
    assert (bad["id"], bad["extra.=title"], bad["error.code"]) == ("'+x", "'-2+3", "invalid_tree")


def test_a_total_or_a_note_is_not_searched_as_the_start(batch):
    table = "id,moves,depth,note\nSubtotal,,,\nTotal,,2,\n,,,see above\nstart,,,\nfirst,,2,\n"
    rows = batch("in.csv", table, "--game", "connect4", "--depth", 1).rows
    assert ["Is it a total" in row["error"]["detail"] for row in rows[:3]] == [True] * 3
    assert [row["stats"]["depth"] for row in rows[3:]] == [1, 2]


def test_numbers_that_pass_through_stay_numbers(batch):
    numbers = ["-0.5", "+3", "-1,5", "-1.2e-3", "-.5", "-4%"]
    table = "tree;eval\n" + "".join(f"1;{text}\n" for text in [*numbers, "-1-1", "-A1", "-"])
    rows = batch("in.csv", table, output="out.csv").rows
    assert [row["extra.eval"] for row in rows] == [*numbers, "'-1-1", "'-A1", "'-"]


def test_a_tree_s_move_that_ties_with_the_best_is_met(batch):
    named = "(A (B 3 12) ('go right' 3 4) (D 1 9))"
    verdicts = {
        '"[[3,12],[3,4]]",,1': True,
        '"[[3,12],[3,4]]",,1.0': True,
        '"[[3,12],[2,4]]",,1': False,
        '"[[3,12],[2,4],[5,3]]",,1 2': True,
        '"[[inf],[inf]]",,1': True,
        f"{named},,go right": True,
        f"{named},,D": False,
        ",depth=2 branching=3 min=4 max=4,2": True,
        f"{named},,E": "illegal_move",
    }
    rows = batch("in.csv", "\n".join(["tree,random,expected_move", *verdicts])).rows
    assert [row.get("error", {}).get("code", row["met"]) for row in rows] == [*verdicts.values()]
    assert not any("moves" in row for row in rows)
