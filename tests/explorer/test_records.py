"""Whole games: pasting one, stepping through it, and its review."""

import re

import pytest
from playwright.sync_api import expect

TO_DEPTH = {"time_ms": 10000, "depth": 3}
SCHOLAR = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]
PGN = """[Event "A lesson"]
[Result "1-0"]

1. e4 e5 ; the usual start
2. Qh5 {early} Nc6 (2... d6) 3. Bc4 Nf6?? 4. Qxf7# 1-0
"""


@pytest.fixture(autouse=True)
def _readings_may_be_refused(explorer):
    """The page finds out what a text is by asking the server."""
    explorer.expected_statuses = {422}


def test_a_pgn_pasted_over_another_game_is_stepped_through_and_reviewed(explorer):
    page = explorer.open("games", move=["b2", "a1"], **TO_DEPTH).paste(PGN).page
    expect(page.get_by_role("radio", name="Chess")).to_be_checked()
    expect(explorer.history).to_have_text(SCHOLAR)

    explorer.press("Review")
    expect(page.get_by_role("row", name=re.compile(r"^Black \d+ \d \d 1$"))).to_be_visible()
    page.get_by_role("button", name="3… Nf6, blunder").click()
    expect(page.locator("#review-note")).to_contain_text("Nf6 is a blunder: Black")
    expect(explorer.figure("Value for White")).to_have_text("Mate in 1")
    explorer.keys("ArrowLeft")
    expect(explorer.status).to_have_text("Black to move Last move Bc4.")
    page.get_by_role("img", name="Winning chances").click(position={"x": 5, "y": 20})
    expect(explorer.status).to_have_text("White to move")
    expect(explorer.history).to_have_count(len(SCHOLAR))


@pytest.mark.parametrize(
    ("text", "title", "last"),
    [
        ('[FEN "7k/8/8/8/8/8/8/RR4K1 b - - 0 40"]\n40... Kg8 41. Ra7', "Chess", "41. Ra7"),
        ("7k/8/8/8/8/8/8/RR4K1 w - -\nRa7 Kg8", "Chess", "1… Kg8"),
        ("e4 e5 Nf3", "Chess", "2. Nf3"),
        ('[Event "x"]\n1. 11-15 23-19 2. 8-11 *', "Checkers", "2. 8-11"),
        ('[Event "x"]\n1. F5 D6\n2. C3', "Othello", "2. c3"),
        ("Piskvorky 20x20, 11:11, 0\n10,10,0\n20,20,0\n", "k in a row", "1… t20"),
    ],
)
def test_the_box_reads_each_kind_of_text_whatever_is_on_the_board(explorer, text, title, last):
    page = explorer.open("games", game="chess", move="d2d4", side="both", values="off").page
    expect(explorer.paste(text).history.last.get_by_role("button")).to_have_accessible_name(last)
    expect(page.get_by_role("radio", name=title)).to_be_checked()
    expect(explorer.back().history).to_have_text(["d4"])


def test_a_record_with_a_slip_is_refused_at_that_move(explorer):
    page = explorer.open("games", move=["b2", "a1"]).paste(PGN.replace("Bc4", "Bc5")).page
    expect(page.locator("#position-error")).to_have_text(re.compile(r'^[^[]*"Bc5"'))
    expect(explorer.history).to_have_text(["b2", "a1"])


def test_another_move_earlier_in_the_game_starts_a_line_that_back_takes_away(explorer):
    explorer.open("games", move=["b2", "a1", "c3"], side="both").keys("Home", "ArrowRight")
    explorer.settle().select("a1")
    expect(explorer.status).to_contain_text("Last move a1")
    explorer.select("c1")
    expect(explorer.history).to_have_text(["b2", "a1", "c1"])
    expect(explorer.back().history).to_have_text(["b2", "a1", "c3"])
    expect(explorer.status).to_contain_text("Last move a1")
