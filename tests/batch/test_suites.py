"""Inputs that state the answers they expect."""

import pytest

from support import suite
from support.jobs import run_job

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
MATED_NEXT = "k7/8/1K6/8/8/8/8/7R b - -"
# X takes the last square and the one O beside it, and so has all 64.
LAST_SQUARE = "-O" + "X" * 62 + " X"


def met(job):
    return [row.get("met") for row in job.rows]


def test_a_line_is_moves_or_a_position_with_or_without_a_score(batch):
    grid = "......./......./......./XO...../XO...../XO....."
    lines = [
        "# x wins with its fourth stone",
        "121212 18",
        "121212\t-3",
        f"{grid} +18",
        grid,
        "4 2",
    ]
    job = batch("in.txt", "\n".join(lines), "--game", "connect4", "--depth", 2)
    assert met(job) == [True, False, True, None, False]
    assert [row["best_move"] for row in job.rows[:4]] == ["1"] * 4
    assert job.rows[4]["to_move"] == "o"
    assert job.status == 1
    assert "met: 2 of 4" in job.said
    assert "line 3: expected value -3; got best_move 1, value 18" in job.said


def test_spaced_moves_are_not_taken_for_scores(batch):
    job = batch("in.txt", "4 4\n4 4 5\n4,4,5,3\n4 4 5 -2\n", "--game", "connect4", "--depth", 1)
    assert [row["to_move"] for row in job.rows] == ["x", "o", "x", "o"]
    assert [row.get("expected") for row in job.rows] == [None, None, None, {"value": -2}]


def test_a_bad_line_gets_the_error_for_what_it_resembles(batch):
    job = batch("in.txt", "4444444 1\nXX/OO\n2.25E+36\n", "--game", "connect4")
    codes = [row["error"]["code"] for row in job.rows]
    assert codes == ["illegal_move", "invalid_position", "invalid_request"]


def test_the_counters_of_a_fen_are_not_a_score(batch):
    job = batch("in.txt", f"{BACK_RANK} 0 1\ne4 e5\n", "--game", "chess", "--depth", 2)
    assert [(row["to_move"], row.get("met")) for row in job.rows] == [("white", None)] * 2


def test_score_and_move_columns_are_checked(batch):
    table = 'tree;Score;bm\n"[1.5,0]";1,5;0\n[1,2];1;\n[1,2];;0\n[1,2];1-0;\n[-1];(1);\n'
    assert met(batch("in.csv", table)) == [True, False, False, None, True]


def test_epd_moves_and_mates_are_checked(batch):
    operations = {
        'bm Ra8#; id "a; b"; c0 "a note";': True,
        "bm Ra2 a1a8;": True,
        "bm Ra2;": False,
        "am Ra8+;": False,
        "dm 1;": True,
        "bm #2;": True,
        "bm #-1;": False,
        "0 1; D1 16; D2 100": None,
    }
    lines = [f"{BACK_RANK} {text}" for text in operations] + [f"{MATED_NEXT} am Kb8;"]
    job = batch("suite", "\n".join([*lines, f"{BACK_RANK} bm Qh5;"]), "--depth", 3)
    assert met(job) == [*operations.values(), False, False]
    assert (job.rows[0]["id"], job.rows[0]["extra"]) == ("a; b", {"c0": "a note"})
    assert job.rows[7]["extra"] == {"D1": "16", "D2": "100"}
    assert job.rows[-1]["error"]["code"] == "illegal_move"


def test_obf_scores_and_best_moves_are_checked(batch):
    lines = [f"{LAST_SQUARE}; A1:+64;", f"{LAST_SQUARE}; A1:+62;", f"{LAST_SQUARE};"]
    assert met(batch("suite", "\n".join(lines), "--solve")) == [True, False, None]


@pytest.mark.parametrize(
    ("name", "flags", "rows", "least_met"),
    [
        ("connect4/end-easy.txt", "--game connect4 --solve", 1000, 1000),
        ("connect4/begin-hard.txt", "--game connect4 --depth 1", 1000, 0),
        ("othello/fforum-1-19.obf", "--solve", 19, 19),
        ("othello/fforum-20-39.obf", "--depth 1", 20, 0),
        ("chess/wac.epd", "--depth 2", 300, 50),
        ("chess/mates.epd", "--depth 2", 2000, 2),
        ("chess/perft.epd", "--depth 1", 174, None),
        ("chess/openings.tsv", "--game chess --depth 1", 300, None),
    ],
)
def test_public_suites_are_read_as_they_are(tmp_path, name, flags, rows, least_met):
    job = run_job(suite(name), tmp_path / "out.jsonl", *flags.split())
    assert f"{rows:,} answered, 0 failed" in job.said
    if least_met is None:
        assert met(job) == [None] * rows
    else:
        assert met(job).count(True) >= least_met
        assert f"met: {met(job).count(True):,} of {rows:,}" in job.said


def test_an_obf_line_without_a_board_is_never_searched_as_the_start(batch):
    lines = ["% FForum", "  %" + LAST_SQUARE, f"{LAST_SQUARE}; A1:+64.00; % easy", "; A1:+64"]
    lines += [f"{LAST_SQUARE}; A1:+6A;", f"{LAST_SQUARE}; J1:+64;"]
    rows = batch("suite.obf", "\n".join(lines), "--depth", 1).rows
    assert [(row["line"], row.get("met"), "error" in row) for row in rows] == [
        (3, True, False),
        *[(line, None, True) for line in (4, 5, 6)],
    ]


@pytest.mark.parametrize("score", ["l7", "#REF!", "18 or so", "inf"])
def test_a_score_that_is_no_number_is_an_error_row(batch, score):
    job = batch("in.csv", f"moves,score\n121212,{score}\n", "--game", "connect4", "--depth", 1)
    assert job.status == 1
    assert f'must be a number, not "{score}"' in job.rows[0]["error"]["detail"]


def test_a_fen_may_have_one_counter(batch):
    lines = [f"{BACK_RANK} 7", f"{BACK_RANK} 7 bm Ra8;", f"{BACK_RANK} ; 7", f"{BACK_RANK} 7 1 -3"]
    rows = batch("in.epd", "\n".join(lines), "--depth", 1).rows
    assert [row["position_after"].split()[4] for row in rows] == ["8", "8", "1", "8"]
    assert [row.get("expected") for row in rows] == [
        None,
        {"best_moves": ["Ra8"]},
        {"value": 7},
        {"value": -3},
    ]


def test_marks_and_numbers_may_stand_apart_from_an_expected_move(batch):
    lines = [
        f"{BACK_RANK} {text};" for text in ("bm Ra8 #", "bm 1. Ra8 + !!", "am Ra2 ?", "bm # 1")
    ]
    lines += [
        "7k/P7/7K/8/8/8/8/8 w - - bm a8 = Q +, a8=R;",
        "k7/8/8/3pP3/4K3/8/8/8 w - d6 bm Kxd5 exd6 e.p.",
    ]
    assert met(batch("in.epd", "\n".join(lines), "--depth", 3)) == [True] * 6
