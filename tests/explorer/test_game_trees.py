"""A game's search in the stepper."""

import re

from playwright.sync_api import expect

import bestmove

FIVE_EMPTY = "XO./.X./..O"


def see_the_search(explorer, **params):
    return explorer.open("games", time_ms=100, **params).tab("See the search")


def test_a_tic_tac_toe_search_is_stepped_through_to_a_cut(explorer):
    answer = bestmove.search("tictactoe", FIVE_EMPTY, algorithm="alphabeta", compare=True)
    counts = answer.comparisons
    page = see_the_search(explorer, position=FIVE_EMPTY).page
    expect(explorer.figure("Best move")).to_have_text(answer.best_move)
    expect(explorer.figure("Comparisons")).to_have_text(
        f"{counts.with_pruning} of {counts.without_pruning}"
    )
    explorer.keys("Home", "ArrowRight", "ArrowRight")
    expect(explorer.node(0)).to_have_accessible_name(re.compile(r"MIN c1.*XOX/\.X\./\.\.O"))
    expect(explorer.node(0).locator(".piece")).to_have_count(5)
    explorer.press("Next cut")
    expect(page.locator("#narration")).to_contain_text("its other children are pruned")
    expect(page.locator(".node.pruned .sketch").first).to_be_in_viewport()
    assert min(board.bounding_box()["width"] for board in page.locator(".sketch").all()) >= 36
    expect(explorer.back().field("position")).to_have_value(FIVE_EMPTY)


def test_a_games_search_is_saved_with_its_boards_and_unfolds(explorer):
    page = see_the_search(explorer, game="chess", depth=1).page
    with page.expect_download() as download:
        explorer.press("Save as SVG")
    assert download.value.path().read_text(encoding="utf-8").count("♚") == 2 * 21
    explorer.open("trees", source="game", game="tictactoe", **{"game.depth": 2})
    expect(explorer.node(1, 0)).to_have_count(0)
    explorer.press("Whole tree")
    explorer.press("Zoom in to the leaves")
    expect(explorer.node(1, 0)).to_be_in_viewport()


def test_a_search_opens_at_the_top_and_names_its_moves_and_mates_as_players_do(explorer):
    explorer.use_screen("light", 390)
    page = see_the_search(explorer, game="chess", position="7k/R7/8/8/8/8/8/1R4K1 w", depth=1).page
    expect(explorer.figure("Best move")).to_be_in_viewport()
    expect(explorer.figure("Best move")).to_have_text("Rb8#")
    expect(explorer.figure("Value")).to_have_text("M1")
    explorer.press("Step back")
    expect(page.locator("#narration")).to_contain_text("M1")
    expect(page.locator("#lectern")).not_to_contain_text("99999")
    with page.expect_download() as download:
        explorer.press("Save as SVG")
    picture = download.value.path().read_text(encoding="utf-8")
    assert "Best move: Rb8#" in picture
    assert "99999" not in picture


def test_a_search_that_is_too_large_names_the_depth_that_fits(explorer):
    explorer.expected_statuses = {413, 422}
    explorer.open("trees", source="game", game="chess", **{"game.depth": 9})
    expect(explorer.field("game.depth")).to_have_accessible_description(re.compile(r"\b3\b"))
