import re

import pytest
from playwright.sync_api import expect

import bestmove

MATE_IN_2 = "7k/8/8/8/8/8/8/RR4K1 w"
QUICK = {"time_ms": 100}
BOTH = {**QUICK, "side": "both"}


def expect_cell(explorer, name, holds):
    expect(explorer.cell(name)).to_have_accessible_name(re.compile(f"{name}, {holds}"))


def test_a_full_game_of_tic_tac_toe_by_the_best_moves_is_a_draw(explorer):
    page = explorer.open("games").page
    expect(page.locator("#analysis tbody tr", has_text="Proven draw")).to_have_count(9)
    expect(page.locator("#analysis")).to_contain_text("Plain minimax needs 255,168 comparisons")
    for played in (2, 4, 6, 8, 9):
        page.get_by_role("button", name=re.compile("Draw.*best")).click()
        expect(explorer.history).to_have_count(played)
    expect(explorer.status.locator("strong")).to_have_text("Draw")


def test_the_engine_takes_a_win_and_undo_takes_back_both_moves(explorer):
    explorer.open("games", position="XO./.O./X..")
    expect_cell(explorer, "a2", "empty, Win")
    expect_cell(explorer, "c1", "empty, Loss")
    explorer.select("c1")
    expect(explorer.status).to_contain_text("O wins")
    expect(explorer.history).to_have_text(["c1", "b3"])
    explorer.press("Undo")
    expect(explorer.field("position")).to_have_value("XO./.O./X..")
    expect(explorer.status).to_have_text("X to move")


@pytest.mark.parametrize(
    ("title", "cells", "move", "holds"),
    [
        ("k in a row", ["h8"], "h8", "X"),
        ("Connect Four", ["4"], "4", "X"),
        ("Othello", ["f5"], "f5", "Black"),
        ("Checkers", ["11", "15"], "11-15", "black man"),
        ("Chess", ["e2", "e4"], "e4", "white pawn"),
    ],
)
def test_the_engine_answers_a_move_in_each_game(explorer, title, cells, move, holds):
    explorer.open("games", **QUICK).pick(title).select(*cells)
    expect(explorer.history).to_have_text([move, re.compile(".")])
    expect_cell(explorer, cells[-1], holds)
    expect(explorer.settle().figure("Comparisons")).to_have_text(re.compile(r"[1-9][\d,]*"))


def test_a_promotion_asks_which_piece(explorer):
    explorer.open("games", game="chess", position="8/P6k/8/8/8/8/6P1/K7 w", **BOTH)
    explorer.select("a7", "a8")
    expect(explorer.page.locator("#choices button")).to_have_text(
        ["queen", "rook", "bishop", "knight"]
    )
    explorer.press("knight")
    expect_cell(explorer, "a8", "white knight")
    expect(explorer.history).to_have_text(["a8=N"])


def test_a_multi_jump_follows_the_squares_that_are_selected(explorer):
    explorer.open("games", game="checkers", position="B:W14,22,23,32:B9", **BOTH)
    explorer.select("9", "18", "25")
    expect(explorer.history).to_have_text(["9x18x25"])
    expect(explorer.field("position")).to_have_value("W:W23,32:B25")


def test_a_pass_is_a_button(explorer):
    explorer.open("games", game="othello", position="OX" + "-" * 62 + " X", **QUICK)
    expect(explorer.status).to_contain_text("The only move is pass.")
    explorer.press("pass")
    expect(explorer.history).to_have_text(["pass", "c1"])
    expect(explorer.status).to_have_text("White wins No move is left.")
    expect(explorer.page.locator(".seat")).to_have_text(["Black 0", "White 3"])


def test_playing_black_turns_the_board_and_the_engine_opens_at_its_level(explorer):
    page = explorer.open("games", game="chess", values="off", level=3, **QUICK).page
    explorer.field("side").select_option("Black")
    explorer.press("Let the engine move")
    expect(explorer.history).to_have_count(1)
    expect(page.locator("[data-cell]").first).to_have_attribute("data-cell", "h1")
    with page.expect_request("**/search") as request:
        explorer.press("New game")
    assert request.value.post_data_json == {"level": 3, "time_ms": 100}


def test_a_board_can_be_played_by_keyboard(explorer):
    explorer.open("games", game="checkers", **BOTH).cell("1").focus()
    explorer.keys("ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowDown", "Enter")
    expect(explorer.history).to_have_text(["10-14"])
    expect(explorer.cell("14")).to_be_focused()


def test_a_bad_position_is_explained_and_loses_neither_the_text_nor_the_game(explorer):
    explorer.expected_statuses = {422}
    text = explorer.open("games", move=["b2", "a1"]).field("position")
    text.fill("XXX/X../...")
    explorer.press("Set up the board")
    expect(text).to_have_accessible_description(re.compile("X has 4"))
    expect(explorer.settle().field("position")).to_have_value("XXX/X../...")
    expect(explorer.history).to_have_text(["b2", "a1"])

    explorer.paste("x..\r\n...\r\n...")
    expect(text).to_have_value("X../.../...")
    explorer.paste("X../.../...\nb2 c3")
    expect(text).to_have_value("X../.O./..X")
    expect(explorer.status).to_have_text("O to move Last move c3.")


def test_a_shared_link_restores_the_game_and_its_options(explorer):
    explorer.open("games", game="connect4", **BOTH).field("options.width").fill("5")
    explorer.keys("Enter")
    explorer.settle().select("5")
    explorer.follow(explorer.settle().copied("Copy link"))
    expect(explorer.page.locator("[data-cell]")).to_have_count(5)
    expect_cell(explorer, "5", "X from the bottom")
    expect(explorer.status).to_contain_text("O to move")


@pytest.mark.parametrize(
    ("link", "message"),
    [({"game": "go"}, 'no game "go"'), ({"game": "chess", "move": "e2e5"}, "e2e5")],
)
def test_a_broken_link_is_explained_and_a_new_game_mends_it(explorer, link, message):
    explorer.expected_statuses = {422}
    page = explorer.open("games", **link, **QUICK).page
    expect(page.locator(".error:visible")).to_contain_text(message)
    explorer.press("New game")
    expect(explorer.status).to_contain_text("to move")
    expect(page.locator(".error:visible")).to_have_count(0)


def test_the_figures_are_those_of_the_request_that_is_shown(explorer, server):
    page = explorer.open("games", game="connect4").page
    answer = server.post(*explorer.shown_request()).json()
    assert answer["stats"]["lookups"] > 0
    expect(explorer.figure("Depth")).to_have_text(str(answer["stats"]["depth"]))
    expect(explorer.figure("Comparisons")).to_have_text(
        f"{answer['comparisons']['with_pruning']:,}"
    )
    expect(page.locator("#analysis")).not_to_contain_text("alone")


def test_a_failed_analysis_leaves_no_figure_behind(explorer):
    explorer.expected_statuses = {422}
    page = explorer.open("games", game="chess", **BOTH).page
    expect(page.locator("#chances")).to_contain_text("White")
    explorer.field("algorithm").select_option("Minimax")
    expect(page.locator("#analysis")).to_contain_text("There is no analysis")
    expect(page.locator("#chances")).to_be_empty()


def test_a_depth_limit_adds_the_count_for_the_best_move_alone(explorer):
    explorer.open("games", game="chess", depth=3, time_ms=10000)
    for algorithm in ("engine", "alphabeta"):
        explorer.field("algorithm").select_option(algorithm)
        plain = bestmove.search("chess", depth=3, algorithm=algorithm).comparisons.with_pruning
        expect(explorer.settle().page.locator(".effort")).to_contain_text(f"takes {plain:,} comp")


def test_a_mate_is_named_and_the_check_and_the_ending_are_shown(explorer):
    page = explorer.open("games", game="chess", position=MATE_IN_2, depth=4, **BOTH).page
    expect(explorer.figure("Value for White")).to_have_text(re.compile("Mate in ≤?2"))
    expect(page.locator("#chances")).to_have_text("White 100%")
    expect(page.locator("td.line").first).to_have_text(re.compile(r"Kg8 R[ab]8#"))
    explorer.select("a1", "a7", "h8", "g8", "b1", "b8")
    expect(explorer.status).to_have_text("White wins Checkmate.")
    expect_cell(explorer, "g8", "black king, in check")
    explorer.paste("1. e4 f5 2. Qh5+")
    expect(explorer.status).to_have_text("Black to move Check. Last move Qh5+.")


@pytest.mark.parametrize(
    ("game", "moves", "winners"),
    [("tictactoe", "a1 a2 b2 a3 c3", 3), ("connect4", "1 2 1 2 1 2 1", 4)],
)
def test_the_winning_line_is_marked(explorer, game, moves, winners):
    page = explorer.open("games", game=game, move=moves.split()).page
    expect(page.locator(".winning")).to_have_count(winners)
    expect(explorer.status).to_have_text(f"X wins {winners} in a row.")


def test_a_draw_by_repetition_can_be_claimed(explorer):
    shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"]
    explorer.open("games", game="chess", move=shuffle, **BOTH)
    expect(explorer.page.get_by_role("button", name="Claim a draw")).to_be_hidden()
    explorer.open("games", game="chess", move=shuffle * 2, **BOTH).press("Claim a draw")
    expect(explorer.status).to_have_text("Draw Claimed by threefold repetition.")
    expect(explorer.page.locator("[data-marks~=playable]")).to_have_count(0)


def test_the_engine_waits_while_a_draw_that_the_readers_move_brings_about_is_claimed(explorer):
    explorer.open("games", game="chess", position="q6k/8/8/8/8/8/8/6K1 w - - 99 80", **QUICK)
    explorer.select("g1", "f1")
    expect(explorer.button("Let the engine move")).to_be_visible()
    explorer.press("Claim a draw")
    expect(explorer.status).to_have_text("Draw Claimed for too many moves without progress.")
    expect(explorer.settle().history).to_have_text(["Kf1"])


def test_the_rules_are_shown_and_a_jump_is_said_to_be_compulsory(explorer):
    page = explorer.open("games", game="checkers", move="11-15", values="off", **BOTH).page
    expect(page.get_by_role("region", name="Rules")).to_contain_text("Men move one square")
    expect(explorer.status).not_to_contain_text("compulsory")
    explorer.select("22", "18")
    expect(explorer.status).to_contain_text("A jump is compulsory.")


def test_the_engine_shows_its_line_while_it_thinks(explorer):
    page = explorer.page
    page.goto(explorer.link("games", game="chess", side="second", time_ms=10000))
    expect(page.locator("#thinking")).to_have_text(re.compile(r"Depth \d+: .* for White, by \w"))
    expect(page.locator("#chances")).to_have_text(re.compile(r"White \d\d%"))
    expect(explorer.status).to_have_text("White is thinking…")


def test_chess960_castles_by_the_king_and_then_the_rook(explorer):
    explorer.open("games", values="off", **BOTH).pick("Chess960").field("options.start").fill("3")
    explorer.keys("Enter")
    expect(explorer.field("position")).to_have_value(re.compile("^bqnnrkrb"))
    explorer.settle().select("f1", "g1")
    expect(explorer.history).to_have_text(["O-O"])


@pytest.mark.parametrize(("overlines", "status"), [("Yes", "X wins"), ("No", "O to move")])
def test_exactly_five_is_offered(explorer, overlines, status):
    explorer.open("games", game="mnk", values="off", **BOTH)
    explorer.field("options.overlines").select_option(overlines)
    explorer.settle().paste("a1 a3 b1 b3 c1 c3 e1 e3 f1 f3").select("d1")
    expect(explorer.status).to_contain_text(status)


def test_a_rating_is_offered_in_the_games_that_take_one(explorer):
    expect(explorer.open("games", side="second", values="off", **QUICK).field("elo")).to_be_hidden()
    explorer.pick("Chess").field("elo").fill("800")
    explorer.field("elo").blur()
    with explorer.settle().page.expect_request("**/search") as request:
        explorer.press("Let the engine move")
    assert request.value.post_data_json == {"elo": 800, "time_ms": 100}
    expect(explorer.history).to_have_count(1)
