"""Nothing that the reader does destroys a tree, an attempt or a game for good."""

import re

import pytest
from playwright.sync_api import expect

OUTLINE = "A  # mine\n  B: 3 12\n  C: 2 9"
ATTEMPT = {"tree": "[[3, 5], [3, 9]]", "values": "1_3", "cut": "6"}
BOTH = {"time_ms": 100, "side": "both", "depth": 1}


def pick_example(explorer, title):
    explorer.page.get_by_label("Example", exact=True).select_option(title)
    return explorer.settle()


def expect_attempt(explorer):
    expect(explorer.node(0)).to_have_accessible_name("MIN [0], 3")
    expect(explorer.node(1, 1)).to_have_accessible_name(re.compile("pruned"))


def test_an_example_keeps_the_conventions_and_back_restores_the_typed_tree(explorer):
    explorer.open("trees", fail="hard", prune_on_equal="false").field("tree").fill(OUTLINE)
    explorer.field("tree").blur()
    _, request = pick_example(explorer, "A deep cut").shown_request()
    assert request == {"tree": [5, [[[3, 9], 7], 8]], "fail": "hard", "prune_on_equal": False}
    expect(explorer.back().field("tree")).to_have_value(OUTLINE)


def test_editing_a_leaf_keeps_the_text_around_it_and_can_be_undone(explorer):
    text = explorer.open("trees").field("tree")
    text.fill(OUTLINE[:-1])
    text.press("9")
    expect(explorer.figure("Best move")).to_have_text("B")
    explorer.type_into((1, 0), 7)
    expect(explorer.figure("Best move")).to_have_text("C")
    expect(text).to_have_value(OUTLINE.replace("2 9", "7 9"))
    text.press("Control+z")
    expect(text).to_have_value(OUTLINE)
    expect(explorer.figure("Best move")).to_have_text("B")
    text.press("Control+Shift+z")
    expect(explorer.figure("Best move")).to_have_text("C")


def test_editing_a_leaf_of_a_map_changes_that_leaf_and_back_restores_the_map(explorer):
    names = "A: B C\nC: 1 2\nB: 1 2"
    explorer.open("trees", tree=names).type_into((0, 0), 0)
    expect(explorer.figure("Best move")).to_have_text("C")
    expect(explorer.back().field("tree")).to_have_value(names)


def test_an_attempt_outlives_a_change_of_options_of_example_and_of_a_leaf(explorer):
    explorer.open("practice", **ATTEMPT).field("prune_on_equal").select_option("α > β")
    expect_attempt(explorer.settle())
    explorer.tab("Trees").type_into((0, 1), 6)
    expect_attempt(explorer.settle().tab("Practice"))
    expect(pick_example(explorer, "Three by three").node(0)).to_have_accessible_name("MIN [0]")
    explorer.type_into((0,), 4)
    pick_example(explorer, "A deep cut")
    expect(pick_example(explorer, "Three by three").node(0)).to_have_accessible_name("MIN [0], 4")


@pytest.mark.parametrize("button", ["Start again", "New exercise"])
def test_back_restores_an_attempt(explorer, button):
    explorer.open("practice", **ATTEMPT).press(button)
    expect(explorer.settle().node(0)).to_have_accessible_name("MIN [0]")
    expect_attempt(explorer.back())


def paste_tree(explorer, text):
    explorer.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    explorer.field("tree").focus()
    explorer.keys("Control+a", "Control+v")
    explorer.field("tree").blur()
    return explorer.settle()


def test_back_restores_a_tree_that_was_pasted_over(explorer):
    explorer.open("trees", tree=OUTLINE).field("tree").press("Control+End")
    explorer.keys("1")
    expect(paste_tree(explorer, "[7, 8]").figure("Value")).to_have_text("8")
    expect(explorer.back().field("tree")).to_have_value(f"{OUTLINE}1")


@pytest.mark.parametrize("tree", ["[[8, 6], [1, 7]]", "[[3, 5], [3, 8]]"])
def test_a_pasted_tree_of_the_same_shape_starts_with_no_answers(explorer, tree):
    paste_tree(explorer.open("practice", **ATTEMPT), tree)
    expect(explorer.node(0)).to_have_accessible_name("MIN [0]")
    expect(explorer.page.locator(".node.pruned")).to_have_count(0)
    expect_attempt(explorer.back())


def test_undo_in_a_nodes_box_never_reaches_the_trees_text(explorer):
    text = explorer.open("practice", tree="[[1, 2], [3, 4]]").field("tree")
    text.press("Control+End")
    explorer.keys("ArrowLeft", "ArrowLeft", "5")
    expect(explorer.node(1, 1)).to_have_accessible_name(re.compile("45"))
    explorer.settle().node(0).click()
    explorer.keys("7", *["Control+z"] * 3)
    expect(explorer.settle().field("tree")).to_have_value("[[1, 2], [3, 45]]")


def test_a_box_that_closes_gives_up_the_keys_at_once(explorer):
    explorer.open("practice", **ATTEMPT).node(1).click()
    press_enter = """box => {
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        return box === document.activeElement;
    }"""
    expect(box := explorer.page.locator("#editor-input")).to_be_focused()
    assert not box.evaluate(press_enter)


def test_in_practice_undo_takes_back_an_answer_and_keeps_the_exercise(explorer):
    explorer.open("practice", tree="[1, 2]").open("practice", **ATTEMPT).type_into((1,), 4)
    explorer.keys(*["Control+z"] * 3)
    expect(explorer.settle().node(1)).to_have_accessible_name("MIN [1]")
    expect_attempt(explorer)
    explorer.press("Redo")
    expect(explorer.node(1)).to_have_accessible_name("MIN [1], 4")
    explorer.press("Start again")
    explorer.press("Undo")
    expect_attempt(explorer)


def test_a_button_undoes_a_change_of_the_tree(explorer):
    explorer.open("trees", tree="[3, 5]").type_into((0,), 9)
    expect(explorer.figure("Value")).to_have_text("9")
    explorer.press("Undo")
    expect(explorer.figure("Value")).to_have_text("5")
    expect(explorer.field("tree")).to_have_value("[3, 5]")


def test_each_game_keeps_its_own_board_even_over_a_reload(explorer):
    page = explorer.open("games", move=["b2", "a1"], **BOTH).page
    page.get_by_role("radio", name="Tic-tac-toe").press("ArrowRight")
    explorer.settle().select("h8")
    expect(explorer.history).to_have_text(["h8"])
    expect(page).to_have_url(re.compile("move=h8"))
    page.reload()
    expect(explorer.settle().pick("Tic-tac-toe").history).to_have_text(["b2", "a1"])
    expect(explorer.back().history).to_have_text(["h8"])


@pytest.mark.parametrize("button", ["New game", "Undo"])
def test_back_restores_a_game(explorer, button):
    explorer.open("games", move="b2", **BOTH).press(button)
    expect(explorer.history).to_have_count(0)
    expect(explorer.back().history).to_have_text(["b2"])


def test_a_width_waits_for_a_new_game_which_back_takes_away(explorer):
    explorer.expected_statuses = {422}
    width = explorer.open("games", game="connect4", move="4", **BOTH).field("options.width")
    width.fill("30")
    width.press("Enter")
    explorer.press("New game with these options")
    expect(width).to_have_accessible_description(re.compile("“Width” must be from 4 to 9"))
    explorer.select("3")
    expect(explorer.history).to_have_text(["4", "3"])
    expect(width).to_have_value("7")
    width.press("ArrowDown")
    expect(explorer.settle().history).to_have_text(["4", "3"])
    explorer.press("New game with these options")
    expect(explorer.page.locator("[data-cell]")).to_have_count(6)
    expect(explorer.history).to_have_count(0)
    expect(explorer.back().history).to_have_text(["4", "3"])


def test_a_double_click_on_a_promotion_only_promotes(explorer):
    page = explorer.open("games", game="chess", position="8/P6k/8/8/8/8/8/K7 w", **BOTH).page
    explorer.select("a7")
    explorer.cell("a8").dblclick()
    page.get_by_role("button", name="rook").dblclick(delay=80)
    expect(explorer.settle().history).to_have_text(["a8=R"])
    expect(explorer.status).to_contain_text("Black to move")


def test_a_double_click_plays_one_move_and_takes_back_one(explorer):
    explorer.open("games", game="connect4", move="1", **BOTH).cell("4").dblclick(delay=150)
    expect(explorer.settle().history).to_have_text(["1", "4"])
    explorer.button("Play 2").dblclick(delay=150)
    expect(explorer.settle().history).to_have_text(["1", "4", "2"])
    explorer.button("Undo").dblclick(delay=150)
    expect(explorer.settle().history).to_have_text(["1", "4"])


def test_changing_sides_or_turning_the_board_plays_no_move_even_after_a_reload(explorer):
    page = explorer.open("games", time_ms=100, values="off").paste("1. e4 e5").page
    corner = page.locator("[data-cell]").first
    explorer.press("Turn the board")
    expect(corner).to_have_attribute("data-cell", "h1")
    explorer.press("Turn the board")
    explorer.field("side").press("ArrowDown")
    expect(corner).to_have_attribute("data-cell", "h1")
    expect(page).to_have_url(re.compile("side=second"))
    expect(explorer.reload().history).to_have_text(["e4", "e5"])
    explorer.press("Let the engine move")
    expect(explorer.history).to_have_count(3)


def test_back_restores_the_board_of_the_game_that_a_paste_switched_to(explorer):
    explorer.open("games", game="chess", move="d2d4", values="off", **BOTH).pick("Tic-tac-toe")
    expect(explorer.paste("1. e4 e5").history).to_have_text(["e4", "e5"])
    expect(explorer.back().history).to_have_text(["d4"])
    expect(explorer.back().status).to_have_text("X to move")
    expect(explorer.pick("Chess").history).to_have_text(["d4"])
