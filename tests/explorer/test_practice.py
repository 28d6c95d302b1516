import json
import re

import pytest
from playwright.sync_api import expect

import bestmove

TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
VALUES = {(0,): 3, (1,): "≤2", (2,): 2, (): 3}
PRUNED = [(1, 1), (1, 2)]
LECTURE_START = {(0, 0, 0): 5, (0, 0, 1): 7, (0, 0): 7, (0, 1, 0): 8}
GAMBLES = """[{"player": "chance", "children": [9, 8]}, {"player": "chance", "children": [1, 2]}]"""


def attempt(explorer, values, pruned, tree=TREE, **options):
    explorer.open("practice", **({"tree": tree} if tree else {}), **options)
    for path in pruned:
        explorer.ring(*path).click()
    for path, value in values.items():
        explorer.type_into(path, value)
    explorer.press("Check my work")
    return explorer.settle().verdict


def test_a_right_attempt_is_confirmed_and_survives_in_its_link(explorer):
    expect(attempt(explorer, VALUES, PRUNED)).to_contain_text("All correct")
    explorer.follow(explorer.copied("Copy link"))
    explorer.press("Check my work")
    expect(explorer.page.locator("#verdict")).to_contain_text("evaluates 7 leaves with 1 cut.")


@pytest.mark.parametrize(
    ("values", "pruned", "node", "why"),
    [
        (VALUES, [], (1, 1), "never visits it.*at most 2 ≤ α = 3"),
        (VALUES, [*PRUNED, (2, 2)], (2, 2), "visits it.*α = 3 and β = 5"),
        ({**VALUES, (0,): 12, (): 12}, [], (0,), r"You wrote 12, but MIN \[0\] returns 3"),
    ],
    ids=["a missed cut", "a cut too many", "a wrong value before a missed cut"],
)
def test_the_first_mistake_is_shown_with_its_reason(explorer, values, pruned, node, why):
    expect(attempt(explorer, values, pruned)).to_have_text(re.compile(f"First mistake.*{why}"))
    expect(explorer.node(*node)).to_have_attribute("aria-current", "step")


def test_an_unfinished_attempt_gives_nothing_away(explorer):
    verdict = attempt(explorer, {(0,): 3}, [])
    expect(verdict).to_have_text("Right so far MIN [1] needs a value.")
    expect(explorer.page.locator(".node.pruned, .window, dd:visible")).to_have_count(0)


def test_a_mistake_leads_to_its_step_and_back_to_the_attempt(explorer):
    attempt(explorer, VALUES, [])
    explorer.page.get_by_role("link", name="Watch the search").click()
    expect(explorer.page.locator("#narration")).to_have_text(re.compile(r"Cut MIN \[1\]"))
    explorer.page.get_by_role("link", name="Practice").click()
    expect(explorer.settle().node(1)).to_have_accessible_name("MIN [1], ≤2")


def test_an_exercise_can_be_done_by_keyboard_alone(explorer):
    explorer.open("practice", tree="[[3, 5], [2, [9, 1]]]").node().focus()
    explorer.keys("3", "Enter", "ArrowDown", "3", "Enter", "ArrowRight", "2", "Enter")
    explorer.keys("ArrowDown", "ArrowRight", "x", *["Tab"] * 7, "Enter")
    expect(explorer.page.locator("#verdict")).to_contain_text("All correct")


def test_the_ring_on_a_branch_prunes_and_restores_all_below_it(explorer):
    page = explorer.open("practice", tree=TREE).page
    ring = explorer.ring(1)
    ring.click()
    expect(page.locator(".leaf.pruned text")).to_have_text(["2", "4", "6"])
    ring.click()
    expect(page.locator(".leaf.pruned")).to_have_count(0)


def test_a_value_in_a_node_that_is_pruned_is_a_missed_cut(explorer):
    verdict = attempt(explorer, {**LECTURE_START, (0, 1, 1): 999}, [], tree=None)
    expect(verdict).to_have_text(re.compile(r"First mistake.*You kept MIN \[0, 1, 1\]"))


def test_a_bound_must_point_the_right_way(explorer):
    verdict = attempt(explorer, {**LECTURE_START, (0, 1): "≤8"}, [(0, 1, 1)], tree=None)
    expect(verdict).to_contain_text("You wrote ≤8, but MAX [0, 1] is worth at least 8")
    for path, text, heading in [((0, 1), ">= 8", "Right so far"), ((0, 0), "≥7", "exactly 7")]:
        explorer.type_into(path, text)
        explorer.press("Check my work")
        expect(verdict).to_contain_text(heading)


def test_text_that_is_no_value_is_never_called_correct(explorer):
    expect(attempt(explorer, VALUES, PRUNED)).to_contain_text("All correct")
    explorer.type_into((2,), "abc")
    expect(explorer.verdict).to_contain_text("Not checked")
    explorer.press("Check my work")
    expect(explorer.verdict).to_contain_text("Not checked")


@pytest.mark.parametrize(
    ("fail", "value", "why"),
    [
        ("hard", 8, "gives 8, which is above β.* returns β = 7.*Fail-soft"),
        ("soft", 7, "even past β = 7.*Fail-hard"),
    ],
)
def test_the_other_conventions_value_is_explained_by_beta(explorer, fail, value, why):
    values = {(0, 0): 7, (0, 1): value}
    verdict = attempt(explorer, values, [(0, 1, 1)], tree="[[[7], [8, 9]]]", fail=fail)
    expect(verdict).to_have_text(re.compile(why))


def test_chance_nodes_are_marked_by_star1_openly_or_by_expectiminimax(explorer):
    verdict = attempt(explorer, {(0,): 8.5, (1,): 1.5, (): 8.5}, [], tree=GAMBLES)
    task = explorer.page.locator(".task")
    expect(task).to_contain_text(re.compile("Run Star1 yourself.*from 1 to 9", re.DOTALL))
    expect(verdict).to_contain_text("First mistake")
    explorer.field("exercise").select_option("Minimax")
    explorer.press("Check my work")
    expect(task).to_contain_text("Run expectiminimax yourself")
    expect(verdict).to_contain_text("All correct")


def test_an_exercise_is_shared_blank_and_a_link_with_answers_says_so(explorer):
    attempt(explorer, VALUES, PRUNED, fail="hard")
    explorer.press("Copy link")
    expect(explorer.page.locator("#copy-link")).to_have_text("Copied, with your answers")
    explorer.follow(explorer.copied("Copy blank exercise")).press("Check my work")
    expect(explorer.verdict).to_contain_text("Nothing to check yet")
    assert explorer.shown_request()[1] == {"tree": json.loads(TREE), "fail": "hard"}


def test_an_exercises_link_opens_it_and_its_key_is_all_correct(explorer):
    fields = {"branching": [2, 3], "root": "min", "min": -5, "seed": 1}
    (exercise,) = bestmove.exercises(1, url=explorer.server.url, **fields)
    explorer.page.goto(exercise.link)
    for path in exercise.key["pruned"]:
        explorer.settle().ring(*path).click()
    for place, value in exercise.key["values"].items():
        explorer.type_into([] if place == "root" else [place], value)
    explorer.press("Check my work")
    expect(explorer.verdict).to_contain_text("All correct")


def test_a_mark_that_comes_late_is_not_shown_for_a_later_attempt(explorer):
    page, held = explorer.open("practice", tree="[3, 5]", values="0_5").page, []
    with page.route("**/mark", lambda route: held.append(route)):
        with page.expect_request("**/mark"):
            explorer.press("Check my work")
        with page.expect_event("requestfailed"):
            explorer.type_into((), 4)
    expect(explorer.settle().verdict).to_contain_text("Your turn")
