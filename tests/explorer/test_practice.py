import re

import pytest
from playwright.sync_api import expect

TREE = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
VALUES = {(0,): 3, (1,): "≤2", (2,): 2, (): 3}
PRUNED = [(1, 1), (1, 2)]


def attempt(explorer, values, pruned):
    explorer.open("practice", tree=TREE)
    for path in pruned:
        explorer.node(*path).click()
    for path, value in values.items():
        explorer.type_into(path, value)
    explorer.press("Check my work")
    return explorer.page.locator("#verdict")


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
    expect(explorer.settle().node(1)).to_have_accessible_name("MIN [1], 2")


def test_an_exercise_can_be_done_by_keyboard_alone(explorer):
    explorer.open("practice", tree="[[3, 5], [2, [9, 1]]]").node().focus()
    explorer.keys("3", "Enter", "ArrowDown", "3", "Enter", "ArrowRight", "2", "Enter")
    explorer.keys("ArrowDown", "ArrowRight", "x", *["Tab"] * 5, "Enter")
    expect(explorer.page.locator("#verdict")).to_contain_text("All correct")


def test_the_ring_on_a_branch_prunes_and_restores_all_below_it(explorer):
    page = explorer.open("practice", tree=TREE).page
    ring = page.locator(f"[data-branch='{explorer.node(1).get_attribute('data-id')}']")
    ring.click()
    expect(page.locator(".leaf.pruned text")).to_have_text(["2", "4", "6"])
    ring.click()
    expect(page.locator(".leaf.pruned")).to_have_count(0)
