import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

LECTURE_CUTS = [
    ((0, 1), (0, 1, 1), "at least 8 ≥ β = 7"),
    ((1, 0, 0), (1, 0, 0, 1), "at most 5 ≤ α = 7"),
    ((1, 1, 1), (1, 1, 1, 1), "at most 7 ≤ α = 8"),
]


# For each cross in view, the title of the node whose outline is nearest.
NEAREST_TO_CROSSES = """() => {
  const surface = document.getElementById("drawing").getBoundingClientRect();
  const path = document.querySelector("#drawing .cuts").getAttribute("d");
  const crosses = [...path.matchAll(/M(\\S+) (\\S+)l(\\S+) /g)].map(
    ([, x, y, size]) => [surface.x + +x + size / 2, surface.y + +y + size / 2]);
  return crosses.filter(([x]) => x > surface.left && x < surface.right).map(([x, y]) => {
    const distance = (node) => {
      const { left, right, top, bottom } = node.querySelector(".body").getBoundingClientRect();
      return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    };
    const nodes = [...document.querySelectorAll(".node")];
    return nodes.sort((a, b) => distance(a) - distance(b))[0].querySelector("title").textContent;
  });
}"""


def test_stepping_through_the_lecture_tree_evaluates_12_of_16_leaves_with_three_cuts(explorer):
    page = explorer.follow(explorer.server.url).page
    explorer.keys("Home")
    expect(explorer.figure("Comparisons")).to_have_text("0 of 16")
    sentences = []
    for _ in range(int(page.get_by_role("slider", name="Step").get_attribute("max"))):
        explorer.keys("ArrowRight")
        sentences.append(page.locator("#narration").text_content())

    leaves = [int(re.search(r"worth (\d+)", s)[1]) for s in sentences if s.startswith("Evaluate")]
    assert leaves == [10, 5, 7, 11, 12, 8, 5, 11, 12, 9, 8, 7]
    assert sum(sentence.startswith("Cut") for sentence in sentences) == 3
    expect(explorer.figure("Comparisons")).to_have_text("12 of 16")
    expect(explorer.figure("Cuts")).to_have_text("3")
    expect(explorer.figure("Value")).to_have_text("8")
    expect(explorer.figure("Best move")).to_have_text("1")
    expect(page.locator(".leaf.pruned text")).to_have_text(["9", "8", "12", "10"])


def test_each_cut_gives_its_reason_and_stepping_back_undoes_it(explorer):
    explorer.open("trees")
    for node, skipped, reason in LECTURE_CUTS:
        explorer.press("Next cut")
        expect(explorer.page.locator("#narration")).to_contain_text(reason)
        expect(explorer.node(*node)).to_have_attribute("aria-current", "step")
        expect(explorer.node(*skipped)).to_have_accessible_name(re.compile("pruned"))
        explorer.press("Step back")
        expect(explorer.node(*skipped)).not_to_have_accessible_name(re.compile("pruned"))
        explorer.press("Step forward")
    expect(explorer.node(1, 1, 1)).to_have_accessible_name("MIN [1, 1, 1], 7, α 8, β 7")


def test_play_runs_to_the_result(explorer):
    page = explorer.open("trees", tree="[3, 5]").page
    page.get_by_label("Speed").select_option("Fast")
    explorer.press("First step")
    expect(explorer.figure("Value")).to_have_text("?")
    explorer.press("Play")
    expect(explorer.figure("Value")).to_have_text("5")
    expect(page.locator("#step-play")).to_have_text("Play")


def test_algorithms_are_counted_side_by_side_and_follow_the_options(explorer):
    page = explorer.open("trees", tree="[[3, 3], [3, 1]]").page
    counts = page.locator("#algorithms .count")
    expect(counts.nth(0)).to_have_text("4")
    expect(counts.nth(1)).to_have_text("3")
    page.get_by_role("radio", name="Minimax").check()
    expect(explorer.figure("Comparisons")).to_have_text("4 of 4")
    page.get_by_label("Cut when").select_option("α > β")
    expect(counts.nth(1)).to_have_text("4")


def test_every_example_runs_with_every_algorithm_that_it_allows(explorer):
    page = explorer.open("trees").page
    examples = page.get_by_label("Example", exact=True)
    for title in examples.locator("option:enabled").all_text_contents():
        examples.select_option(title)
        explorer.settle()
        expect(examples).to_have_value(title)
        expect(page.locator("#narration")).to_contain_text("The root is worth")
        counts = page.locator("#algorithms .count").all_text_contents()
        assert counts.count("n/a") == (3 if "Chance" in title else 0)


def test_a_leaf_is_edited_in_place_by_keyboard(explorer):
    page = explorer.open("trees", tree="3 12 8 | 2 4 6").page
    explorer.node().focus()
    explorer.keys("ArrowDown", "ArrowDown", "Enter", "o", "Enter")
    expect(page.locator("#editor-error")).to_contain_text("Type a number")
    explorer.keys("Backspace", "1", "Enter")
    expect(explorer.figure("Value")).to_have_text("2")
    expect(explorer.field("tree")).to_have_value("1 12 8 | 2 4 6")
    expect(explorer.node(0, 0)).to_be_focused()


@pytest.mark.parametrize("root", ["max", "min"])
def test_editing_a_leaf_keeps_all_else_that_the_tree_says(explorer, server, root):
    def tree(leaf):
        twice = {"name": 'it\'s "B"', "player": "min", "value": 4, "children": [2**60, -0.1]}
        outcomes = [{"probability": "1/3", "children": [leaf, twice]}]
        return {"player": "chance", "children": [*outcomes, {"probability": "2/3", "value": 1}]}

    def normal_form(request):
        return server.post("/v1/trees/search", {**request, "include": ["tree"]}).json()["tree"]

    explorer.open("trees", tree=json.dumps(tree(5)), root=root).type_into((0, 0), "−7")
    _, request = explorer.settle().shown_request()
    assert normal_form(request) == normal_form({"tree": tree(-7), "root": root})


def test_a_shared_link_restores_a_generated_tree_its_options_and_the_step(explorer):
    page = explorer.open("trees").page
    page.get_by_role("radio", name="Generate").check()
    expect(explorer.field("random.seed")).to_have_value(re.compile(r"\d+"))
    explorer.field("root").select_option("MIN")
    page.get_by_role("radio", name="PVS").check()
    explorer.settle().press("Step back")
    link = explorer.copied("Copy link")
    expect(page).to_have_url(link)
    request, leaves = explorer.shown_request(), page.locator(".leaf text").all_text_contents()

    assert explorer.follow(link).shown_request() == request
    expect(page.locator("#narration")).to_contain_text("MIN at the root returns")
    expect(page.locator(".leaf text")).to_have_text(leaves)
    expect(page.get_by_role("radio", name="PVS")).to_be_checked()


def test_a_bad_paste_is_explained_beside_the_text_which_is_kept(explorer):
    explorer.expected_statuses = {422}
    text = explorer.open("trees").field("tree")
    text.fill("[[3, 5],\n [2, 9]")
    expect(text).to_have_accessible_description(re.compile("line", re.IGNORECASE))
    expect(text).to_have_attribute("aria-invalid", "true")
    expect(text).to_have_value("[[3, 5],\n [2, 9]")
    expect(explorer.page.locator("#canvas")).to_have_attribute("inert", "")
    text.fill("((3 5) (2 9))")
    expect(explorer.figure("Comparisons")).to_have_text("3 of 4")
    expect(explorer.page.locator("#tree-error")).to_be_hidden()


def test_a_bad_option_is_explained_beside_that_option(explorer):
    explorer.expected_statuses = {422}
    explorer.open("trees", alpha="9", beta="2")
    expect(explorer.field("alpha")).to_have_accessible_description(re.compile("below"))


def test_a_node_named_script_is_shown_as_text(explorer):
    hostile = "<img src=x onerror=alert(1)>"
    tree = [{"name": "<script>", "children": [3, 5]}, {"name": hostile, "children": [2, 9]}]
    page = explorer.open("trees", tree=json.dumps(tree)).page
    expect(page.locator("#drawing .name").first).to_have_text("<script>")
    expect(explorer.figure("Best move")).to_have_text("<script>")
    explorer.press("Next cut")
    expect(page.locator("#narration")).to_contain_text(hostile)
    expect(page.locator("main script, main img")).to_have_count(0)


def test_a_thousand_leaves_can_be_zoomed_into_and_dragged(explorer):
    shape = {"random.depth": 5, "random.branching": 4, "random.seed": 1}
    page = explorer.open("trees", source="random", **shape).page
    leaves = page.locator(".leaf")
    expect(leaves).to_have_count(0)
    explorer.press("Zoom in to the leaves")
    expect(explorer.node(0, 0, 0, 0, 0)).to_be_in_viewport()
    page.mouse.move(800, 200)
    page.mouse.down()
    page.mouse.move(100, 200, steps=3)
    page.mouse.up()
    expect(explorer.node(0, 0, 2, 0, 0)).to_be_in_viewport()
    explorer.press("Zoom out")
    expect(explorer.node(0, 0, 3, 0, 0)).to_be_in_viewport()
    explorer.press("Fit")
    expect(leaves).to_have_count(0)


def test_a_tree_too_large_to_draw_is_still_counted(explorer):
    shape = {"random.depth": 8, "random.branching": 4, "random.max": 10**9, "random.order": "best"}
    page = explorer.open("trees", source="random", **shape, **{"random.seed": 1}).page
    expect(page.locator("#stage-notice")).to_contain_text("too large to draw")
    expect(explorer.figure("Comparisons")).to_have_text(f"{2 * 4**4 - 1} of 65,536")


def test_the_picture_is_saved_as_svg(explorer):
    page = explorer.open("trees", tree="[[31, 52], [23, 94]]").page
    with page.expect_download() as download:
        explorer.press("Save as SVG")
    picture = ElementTree.parse(download.value.path()).getroot()
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert {"31", "52", "23", "94"} <= set(picture.itertext())


@pytest.mark.parametrize("change", ["leaf", "option", "text"])
def test_the_saved_picture_is_of_what_was_just_typed(explorer, change):
    page = explorer.open("trees", tree="[3, 5]", fail="hard").page
    if change == "leaf":
        explorer.node(0).click()
        page.keyboard.type("77")
    else:
        explorer.field("alpha" if change == "option" else "tree").fill("77")
    with page.expect_download() as download:
        explorer.press("Save as SVG")
    assert re.search("Value: (≤ )?77", download.value.path().read_text(encoding="utf-8"))


def test_a_strict_cut_is_worded_strictly(explorer):
    explorer.open("trees", tree="[[3], [2, 9]]", prune_on_equal="false").press("Next cut")
    expect(explorer.page.locator("#narration")).to_contain_text("at most 2 < α = 3")


def test_names_of_six_letters_are_whole_on_a_wide_screen(explorer):
    leaves = [{"name": name, "value": 1} for name in ("Winner", "Losing", "Stalls")]
    pair = [{"name": name, "children": leaves} for name in ("Charge", "Flanks")]
    tree = [{"name": name, "children": pair} for name in ("Attack", "Defend", "Parley")]
    names = explorer.open("trees", tree=json.dumps(tree)).page.locator("#drawing .name")
    assert [len(name) for name in names.all_text_contents()] == [6] * 27


@pytest.mark.parametrize(
    "params",
    [
        {"tree": "[[5, 6], [1, 2, 3, 4, 5, 6]]"},
        {"source": "game", "game": "tictactoe", "game.depth": 2},
    ],
    ids=["plain", "boards"],
)
def test_each_cross_is_nearest_to_the_node_that_it_cuts_off(explorer, params):
    explorer.open("trees", **params).press("Next cut")
    nearest = explorer.page.evaluate(NEAREST_TO_CROSSES)
    assert len(set(nearest)) == len(nearest) >= 4
    assert all("pruned" in title for title in nearest)


@pytest.mark.parametrize("algorithm", ["pvs", "mtdf", "sss"])
def test_the_saved_picture_shows_the_pages_values_and_windows(explorer, algorithm):
    page = explorer.open("trees", algorithm=algorithm).page
    with page.expect_download() as download:
        explorer.press("Save as SVG")
    groups = ElementTree.parse(download.value.path()).getroot().iterfind("{*}g")
    saved = [", ".join(group.itertext()).replace("=", " ") for group in groups]
    shown = page.locator(".node:not(.leaf, .pruned) title").all_text_contents()
    assert sorted(text for text in saved if "α" in text) == sorted(
        re.sub(r"^\w+ (at the root|\[.*\]), ", "", text).replace("−1", "-1") for text in shown
    )
    assert next(text for text in saved if "α" in text).startswith("8,")


def test_a_root_that_the_text_names_is_said_to_overrule_the_switch(explorer):
    note = explorer.open("trees", tree="A (MAX)\n  B: 3 5\n  C: 2 9").page.locator("#root-note")
    expect(note).to_be_hidden()
    explorer.field("root").select_option("MIN")
    expect(note).to_contain_text("The text makes the root MAX")


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"source": "random", "random.min": 30}, "“Least leaf” (30) is above “Greatest leaf” (20)"),
        ({"source": "random", "random.depth": ""}, "“Depth” needs a number"),
        ({"source": "random", "random.branching": ""}, "“Branching” needs a number"),
        ({"alpha": 9, "beta": 2}, "“Starting α” (9) must be below “Starting β” (2)"),
        ({"tree": "MIN to move\n3 5 | 2 9"}, 'Set “Root” to "min"'),
        ({"tree": "[[1,200, 2,500], [3, 4]]"}, "this comma may be part of a number"),
    ],
)
def test_an_error_names_the_pages_controls(explorer, params, words):
    explorer.expected_statuses = {422}
    expect(explorer.open("trees", **params).page.locator(".error:visible")).to_contain_text(words)


def test_a_seed_longer_than_a_double_is_sent_as_typed(explorer):
    seed = 2**63 - 1
    explorer.open("trees", source="random", **{"random.seed": seed})
    assert explorer.shown_request()[1]["random"]["seed"] == seed
