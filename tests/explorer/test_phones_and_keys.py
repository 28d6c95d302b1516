import itertools
import json
import math

import pytest
from playwright.sync_api import expect

PHONE = 390
OUTLINE = "Alpha\n  Beta\n    E: 4 5\n    F: 7 1\n  Gamma\n    G: 1 3\n    H: 9 2\n  Delta: 6 5"
WIDE = "WWWWWW\n  MMMMMM\n    WM: -888 8888\n    MW: 7 1\n  WWWW: 1 3\n  MMMM: 6 5"
BOTH = {"time_ms": 100, "side": "both", "depth": 1}

# At each step: the labels that lie on one another, or that the controls or the edges hide.
CLASHES = """() => {
  const clashes = [], step = document.getElementById("step");
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const boxOf = (element) => element.getBoundingClientRect();
  for (let at = 0; at <= step.max; at++) {
    step.value = at;
    step.dispatchEvent(new Event("input"));
    const parts = [...document.querySelectorAll(".labels > g, .zoom")];
    parts.forEach((one, i) => parts.slice(i + 1).forEach((other) => {
      if (meet(boxOf(one), boxOf(other))) clashes.push([at, one.textContent, other.textContent]);
    }));
    const hasWindow = document.querySelector(".node[aria-current]:not(.leaf)");
    if (hasWindow && !document.querySelector(".labels .window")) clashes.push([at, "no α"]);
  }
  return clashes;
}"""

# The texts that are wider than the patch or the leaf behind them.
OVERFLOWS = """() => [...document.querySelectorAll(".labels > g, .node.leaf")].flatMap((group) => {
  const { width } = group.querySelector("rect, .body").getBBox();
  const texts = [...group.querySelectorAll("text")];
  return texts.filter((it) => it.getComputedTextLength() > width).map((it) => it.textContent);
})"""


@pytest.mark.parametrize(
    "params", [{}, {"tree": OUTLINE}, {"tree": WIDE}], ids=["lecture", "named", "wide"]
)
def test_on_a_phone_no_label_is_hidden_or_printed_over(explorer, params):
    explorer.use_screen("light", PHONE)
    page = explorer.open("trees", **params).page
    expect(page.locator(".labels .window", has_text="α").first).to_be_visible()
    assert page.evaluate(CLASHES) == []
    assert page.evaluate(OVERFLOWS) == []


@pytest.mark.parametrize("params", [{}, {"tree": "1 2 3 4 | 5 6 7 8 | 1 2 3 4 | 5 6 7 8"}])
def test_on_a_phone_no_ring_reaches_another(explorer, params):
    explorer.use_screen("light", PHONE)
    targets = explorer.open("practice", **params).page.locator(".handle circle:first-child")
    rings = targets.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")
    assert len(rings) >= 20
    for one, other in itertools.combinations(rings, 2):
        centres = [(r["x"] + r["width"] / 2, r["y"] + r["height"] / 2) for r in (one, other)]
        assert math.dist(*centres) > (one["width"] + other["width"]) / 2 - 0.5 > 12


def test_on_a_phone_no_ring_displaces_a_probability(explorer):
    gamble = {"player": "chance", "children": [[1, 2], [3, 4]]}
    explorer.use_screen("light", PHONE)
    page = explorer.open("practice", tree=json.dumps([gamble, gamble])).page
    expect(page.locator(".labels .branch", has_text="1/2")).to_have_count(4)


# In a saved picture: the texts that leave it, or that lie on one another.
PICTURE_CLASHES = """(source) => {
  const parsed = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const picture = document.body.appendChild(parsed), { width } = picture.viewBox.baseVal;
  const texts = [...picture.querySelectorAll("text")].map((it) => [it.textContent, it.getBBox()]);
  picture.remove();
  const meet = (a, b) => Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1
    && Math.abs(a.y - b.y) < 10;
  return texts.filter(([, box], i) => box.x < 0 || box.x + box.width > width
    || texts.slice(i + 1).some(([, other]) => meet(box, other))).map(([text]) => text);
}"""


@pytest.mark.parametrize("name", ["Mammoth", "COMMAND-HQ", "mummum-wow", "ШИРОКИЙ-ЩИТ", "88888888"])
def test_a_saved_picture_has_room_for_its_text(explorer, server, name):
    leaves = [{"name": f"{name}{n}", "value": 8888.125 + n} for n in range(3)]
    body = {"tree": {"name": name, "children": [*leaves, {"name": name, "children": leaves}]}}
    picture = server.post("/v1/trees/search", body, {"Accept": "image/svg+xml"}).text
    assert name in picture
    assert explorer.open("trees").page.evaluate(PICTURE_CLASHES, picture) == []


def test_on_a_phone_results_and_errors_appear_on_the_screen(explorer):
    explorer.expected_statuses = {422}
    explorer.use_screen("light", PHONE)
    page = explorer.open("trees").page
    explorer.field("fail").scroll_into_view_if_needed()
    explorer.field("root").select_option("MIN")
    expect(page.get_by_text("Value 10, best move 0")).to_be_in_viewport(ratio=1)
    explorer.field("tree").fill("[[3, 5]")
    expect(page.locator("#tree-error")).to_be_in_viewport(ratio=0.9)

    explorer.open("practice", cut=1).press("Check my work")
    expect(explorer.verdict).to_be_in_viewport(ratio=0.9)

    explorer.open("games").paste("XXX/X../...")
    expect(page.locator("#position-error")).to_be_in_viewport(ratio=0.9)
    expect(explorer.paste("XO./.../...").page.locator("#board")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("press_ms", [0, 150])
def test_the_first_click_after_typing_counts(explorer, press_ms):
    page = explorer.open("trees").page
    explorer.field("tree").fill("[[3, 5], [2, 9]]")
    page.get_by_role("button", name="Next cut").click(delay=press_ms)
    expect(page.locator("#narration")).to_contain_text("at most 2 ≤ α = 3")
    explorer.field("alpha").fill("1")
    explorer.node(0, 1).click(delay=press_ms)
    expect(page.locator("#editor-input")).to_be_focused()

    explorer.open("games", game="checkers", **BOTH).field("depth").fill("2")
    explorer.cell("11").click(delay=press_ms)
    explorer.settle().select("15")
    expect(explorer.history).to_have_text(["11-15"])
    explorer.open("games", game="connect4", **BOTH).field("options.width").fill("5")
    explorer.cell("2").click(delay=press_ms)
    expect(explorer.history).to_have_text(["2"])
    expect(page.locator("[data-cell]")).to_have_count(5)


def test_each_list_of_moves_is_one_tab_stop(explorer):
    page = explorer.open("games", game="mnk", move=["h8", "h9", "a1"], **BOTH).page
    explorer.history.last.get_by_role("button").focus()
    explorer.keys("Tab", "Tab", "Tab", "ArrowDown")
    expect(page.locator("#analysis button").nth(1)).to_be_focused()
    explorer.keys("Tab")
    expect(explorer.field("side")).to_be_focused()
