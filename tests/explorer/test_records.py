"""Whole games: pasting one, stepping through it, and its review."""

import re

import pytest
from playwright.sync_api import expect

TO_DEPTH = {"time_ms": 10000, "depth": 3}
SCHOLAR = ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]
PGN = """[Event "A lesson"]
[White "Pupil"]
[Black "<b>Novice"]
[Result "1-0"]

1. e4 e5 ; the usual start
2. Qh5 {early} Nc6 (2... d6) 3. Bc4 Nf6?? 4. Qxf7# 1-0
"""


def test_a_pgn_pasted_over_another_game_is_stepped_through_and_reviewed(explorer):
    page = explorer.open("games", move=["b2", "a1"], **TO_DEPTH).paste(PGN).page
    expect(page.get_by_role("radio", name="Chess", exact=True)).to_be_checked()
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
    expect(page.get_by_role("radio", name=title, exact=True)).to_be_checked()
    expect(explorer.back().history).to_have_text(["d4"])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (PGN.replace("Bc4", "Bc5"), r'^Read as Chess: [^[]*"Bc5"'),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPP/RNBQKBNR w KQkq - 0 1", "^Read as Chess: .*[Rr]ank"),
    ],
)
def test_a_text_with_a_slip_gets_its_own_games_error(explorer, text, error):
    explorer.expected_statuses = {422}
    page = explorer.open("games", move=["b2", "a1"]).paste(text).page
    expect(page.locator("#position-error")).to_have_text(re.compile(error))
    expect(explorer.history).to_have_text(["b2", "a1"])


@pytest.fixture
def reviewed(explorer):
    """At the blunder."""
    explorer.open("games", **TO_DEPTH).paste(PGN).press("Review")
    explorer.press("3… Nf6, blunder")
    return explorer.settle()


def expect_review(explorer):
    expect(explorer.page.locator("#review")).to_contain_text("Pupil – <b>Novice · 1-0")
    expect(explorer.page.locator("#review-note")).to_contain_text("Nf6 is a blunder")
    expect(explorer.history).to_have_count(len(SCHOLAR))


def test_the_bar_and_the_command_are_the_reviews(reviewed, server):
    (path, body), (search, _) = reviewed.shown_requests()
    assert (path, search) == ("/v1/games/chess/review", "/v1/games/chess/search")
    chance = server.post(path, body).json()["moves"][2]["win_chance"]
    reviewed.press("2. Qh5")
    expect(reviewed.status).to_contain_text("Last move Qh5")
    expect(reviewed.settle().page.locator("#chances")).to_have_text(f"White {chance:.0%}")


def test_the_better_line_is_stepped_through_and_left(reviewed):
    line = reviewed.page.locator("#better-line button")
    first, second = line.first.inner_text(), line.nth(1).inner_text()
    expect(reviewed.page.locator("#review-note")).to_contain_text(f"{first} was better")
    line.first.click()
    expect(reviewed.status).to_contain_text(f"Last move {first}.")
    reviewed.press("One move forward")
    expect(reviewed.status).to_contain_text(f"Last move {second}.")
    expect(line.nth(1)).to_have_attribute("aria-current", "step")
    expect(reviewed.page.locator("#seats")).not_to_contain_text("1-0")
    reviewed.press("Back to the game")
    expect_review(reviewed)


def test_a_review_outlasts_a_move_that_is_tried_the_search_back_a_reload_and_a_link(reviewed):
    reviewed.select("a2", "a3")
    expect(reviewed.page.locator("#review-note")).to_contain_text("went on with Qxf7#")
    expect_review(reviewed.settle().back())
    reviewed.field("depth").fill("1")
    reviewed.field("depth").blur()
    expect_review(reviewed.settle().tab("See the search").back())
    reviewed.press("New game")
    expect(reviewed.page.locator("#review")).to_be_hidden()
    expect_review(reviewed.settle().back())
    expect_review(reviewed.reload())
    expect_review(reviewed.follow(reviewed.copied("Copy link")))


def test_the_annotated_record_keeps_what_was_pasted(reviewed):
    with reviewed.page.expect_download() as download:
        reviewed.press("Download annotated")
    record = download.value.path().read_text(encoding="utf-8")
    assert all(part in record for part in ('[White "Pupil"]', "early", "(2... d6)", "[%eval #1]"))


def test_another_move_earlier_in_the_game_starts_a_line_that_back_takes_away(explorer):
    explorer.open("games", move=["b2", "a1", "c3"], side="both").keys("Home", "ArrowRight")
    explorer.settle().select("a1")
    expect(explorer.status).to_contain_text("Last move a1")
    explorer.select("c1")
    expect(explorer.history).to_have_text(["b2", "a1", "c1"])
    expect(explorer.back().history).to_have_text(["b2", "a1", "c3"])
    expect(explorer.status).to_contain_text("Last move a1")
