"""Every example's board, and each record format on every board."""

import random
import re

import pytest
from playwright.sync_api import expect

from bestmove import examples
from explorer.test_accessibility import OVERFLOW, RUN_AXE

BOTH = {"side": "both", "values": "off"}
GGF = "(;GM[Othello]PB[Ann]PW[Bob]TY[8]B[F5//1.5]W[d6/0.00/2.0];)"
ON_THE_BAR = "XGID=------E------------e--a--A:0:0:1:31:0:0:0:0:10"
ALL_HOME = "XGID=-----BB------------e------:0:0:1:65:0:0:0:0:10"

# Each with its game, and its moves.
RECORDS = [
    ('[Event "x"]\n1. e4 e5 *', "chess", ["e4", "e5"]),
    ('[Event "x"]\n1. 11-15 23-19 *', "checkers", ["11-15", "23-19"]),
    ('[Event "x"]\n1. F5 D6', "othello", ["f5", "d6"]),
    (GGF, "othello", ["f5", "d6"]),
    ("Piskvorky 9x9, 11:11, 0\n5,5,0\n9,9,0\n", "mnk", ["e5", "i9"]),
    ('[Variant "kalah"]\n1. 3 1. 6 *', "kalah", ["3", "6"]),
]


def random_game(name):
    game, choose = getattr(examples, examples.CLASSES[name])(), random.Random(1).choice
    state, moves = game.start(), []
    while game.outcome(state) is None:
        move = choose(list(game.moves(state)))
        moves.append(game.write_move(state, move))
        state = game.play(state, move)
    return moves


def play_by_clicks(explorer, choose):
    """Plays a move of the position that is shown."""
    path, body = explorer.settle().shown_request()
    ways = explorer.server.post(path, body | {"include": ["board"]}).json()["board"]["moves"]
    move = choose(list(ways))
    explorer.select(*ways[move])
    if not ways[move] or list(ways.values()).count(ways[move]) > 1:
        explorer.press(move)
    expect(explorer.history.nth(len(body.get("moves", [])))).to_have_text(move)


@pytest.mark.parametrize("name", examples.CLASSES)
def test_an_example_is_opened_and_ended_by_clicks(gallery, name):
    gallery.open("games", game=name, **BOTH)
    for _ in range(2):
        play_by_clicks(gallery, lambda moves: moves[0])
    *moves, last = random_game(name)
    gallery.open("games", game=name, move=moves, **BOTH)
    play_by_clicks(gallery, lambda _: last)
    expect(gallery.status.locator("strong")).to_have_text(re.compile("wins$|^Draw$"))


def test_each_record_format_opens_on_each_board(gallery):
    page = gallery.open("games", **BOTH).page
    names = [game["name"] for game in gallery.server.get("/v1/games").json()["games"]]
    for name in names:
        for text, game, moves in RECORDS:
            page.locator(f"#games [value={name}]").dispatch_event("click")
            gallery.field("position").fill(text)
            gallery.button("Set up the board").dispatch_event("click")
            expect(gallery.field("position")).not_to_have_value(text)
            expect(page.locator(f"#games [value={game}]")).to_be_checked()
            expect(gallery.history).to_have_text(moves)


def test_kalah_shows_its_rules_its_score_and_an_extra_turn(gallery):
    page = gallery.open("games", game="kalah", **BOTH).page
    expect(page.get_by_role("region", name="Rules")).to_contain_text("earns another turn")
    gallery.select("South 3")
    expect(gallery.status).to_have_text("South moves again Last move 3.")
    expect(page.locator(".seat")).to_have_text(["South 1", "North 0"])
    expect(gallery.cell("South 4")).to_have_accessible_name("South 4, holds 5")


def test_a_die_is_rolled_and_shown_and_can_be_chosen_instead(gallery):
    page = gallery.open("games", game="pig", **BOTH).page
    gallery.press("roll")
    expect(gallery.history).to_have_text(["roll", re.compile("^[1-6]$")])
    expect(page.locator(".die circle")).to_have_count(int(gallery.history.last.inner_text()))
    gallery.settle().press("One move back")
    gallery.press("5")
    expect(page.get_by_role("img", name="Rolled 5")).to_be_visible()


@pytest.mark.parametrize(
    ("roll", "cells", "move"),
    [
        ("31", "8 5 6 5", "8/5 6/5"),
        ("31", "6 5 8 5", "8/5 6/5"),
        ("31", "13 10 10 9", "13/9"),
        ("31", "8 5 5 4", "8/4"),
        ("31", "8 7 7 4", "8/4"),
        ("66", "13 7 24 18 24 18 13 7", "24/18(2) 13/7(2)"),
    ],
)
def test_a_turn_of_backgammon_is_clicked_in_any_order_and_by_any_route(gallery, roll, cells, move):
    page = gallery.open(
        "games", game="backgammon", position=f"4HPwATDgc/ABMA x {roll}", **BOTH
    ).page
    expect(page.locator(".die circle")).to_have_count(sum(map(int, roll)))
    gallery.select(*cells.split())
    expect(gallery.history.first).to_have_text(move)


@pytest.mark.parametrize(
    ("game", "position", "cells", "move"),
    [
        ("morris", "xx./oo./.../....../.../.../... x 7 7", "g7,b6", "g7xb6"),
        ("draughts", "W:W32:B5,17,27", "32,12", "32x12"),
        ("backgammon", ON_THE_BAR, "x bar,22,6,5", "bar/22* 6/5"),
        ("backgammon", ALL_HOME, "5,x off,6,x off", "6/off 5/off"),
    ],
)
def test_captures_entries_and_bearing_off_are_clicked(gallery, game, position, cells, move):
    gallery.open("games", game=game, position=position, **BOTH).select(*cells.split(","))
    expect(gallery.history.first).to_have_text(move)


def test_a_man_on_the_bar_is_the_only_one_that_can_move(gallery):
    page = gallery.open("games", game="backgammon", position=ON_THE_BAR, **BOTH).page
    expect(page.locator("[data-marks~=playable]")).to_have_attribute("data-cell", "x bar")


def test_a_review_with_no_scale_of_chances_does_not_call_a_worse_move_as_good(gallery):
    page = gallery.open("games", game="kalah", move="1", depth=2, **BOTH).page
    gallery.press("Review")
    expect(page.locator("#review-note")).to_have_text(re.compile(r"prefers \d to 1\. 1\.$"))


@pytest.mark.parametrize("name", ["hex", "kalah", "backgammon"])
def test_axe_finds_nothing_and_nothing_overflows(gallery, axe_source, name):
    gallery.use_screen("dark", 320)
    page = gallery.open("games", game=name, side="both", depth=1).page
    page.evaluate(axe_source)
    assert page.evaluate(RUN_AXE) == []
    assert page.evaluate(OVERFLOW) <= 0


def test_a_paste_replaces_a_position_that_changed_under_the_cursor(gallery):
    page = gallery.open("games", game="kalah", **BOTH).page
    box = gallery.field("position")
    box.focus()
    before = box.input_value()
    gallery.cell("South 3").dispatch_event("click")
    expect(box).not_to_have_value(before)
    page.keyboard.insert_text("1. e4")
    expect(box).to_have_value("1. e4")
