"""What the page does about the service: commands, keys, load, and answers that come late."""

import json
import re
import shutil
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support import ROOT
from support.server import running_server, wait_until

KEY = {"Authorization": "Bearer sesame"}


def give_key(explorer, key):
    explorer.expected_statuses |= {401, 503}
    explorer.page.get_by_label("API key").fill(key)
    explorer.keys("Enter")


@pytest.fixture
def locked(explorer, strict_server):
    explorer.server = strict_server
    explorer.expected_statuses = {401}
    return explorer.follow(strict_server.url)


@pytest.mark.skipif(not shutil.which("curl"), reason="there is no curl on PATH")
@pytest.mark.parametrize(
    ("view", "params", "field", "value"),
    [
        ("trees", {"tree": "A\n  it's $HOME: 3\n  `b`: 2"}, "best_move_name", "it's $HOME"),
        ("practice", {"tree": "[[3, 5], [2, 9]]", "root": "min"}, "value", 5),
        ("games", {"position": "XO./.O./X.."}, "best_move", "a2"),
    ],
)
def test_each_view_has_a_command_that_runs(explorer, view, params, field, value):
    command = explorer.open(view, **params).copied("Copy command")
    ran = subprocess.run(command, shell=True, capture_output=True, check=True)
    assert json.loads(ran.stdout)[field] == value


def test_a_key_is_asked_for_and_stays_out_of_links_and_commands(locked):
    banner = locked.open("trees").page.locator("#trouble")
    expect(banner).to_contain_text("This server wants a key")
    give_key(locked, "wrong")
    expect(banner).to_contain_text("refused that key")
    expect(locked.page.get_by_label("API key")).to_have_value("")
    give_key(locked, "sesame")
    expect(locked.figure("Value")).to_have_text("8")
    expect(banner).to_be_hidden()
    command = locked.page.locator(".request:visible pre").inner_text()
    assert "Bearer $API_KEY" in command
    assert "sesame" not in command + locked.copied("Copy link")


def test_the_key_box_leaves_the_focus_with_someone_who_is_typing(locked):
    text = locked.open("trees").field("tree")
    with locked.page.expect_response("**/search"):
        text.fill("[1, 2]")
    expect(locked.settle().page.locator("#trouble")).to_be_visible()
    expect(text).to_be_focused()


@pytest.mark.parametrize("kind", ["text/html", "application/json"])
@pytest.mark.parametrize("view", ["trees", "games"])
def test_a_reply_that_is_not_json_is_explained(explorer, view, kind):
    page = explorer.page
    page.route(
        "**/search", lambda route: route.fulfill(body="<p>Log in", content_type=kind), times=1
    )
    expect(explorer.open(view).page.locator("#trouble")).to_contain_text("cannot read its reply")
    explorer.press("Try again")
    expect(explorer.figure("Best move")).to_be_visible()


def test_a_server_that_hangs_is_reported_and_can_be_asked_again(explorer):
    page, held = explorer.page, []
    page.route("**/search", lambda route: held.append(route), times=1)
    page.goto(explorer.link("trees"))
    expect(page.locator("#trouble")).to_contain_text("has not answered yet")
    explorer.press("Try again")
    expect(explorer.figure("Value")).to_have_text("8")
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_busy_server_is_explained_and_asked_again(locked, strict_server):
    locked.open("trees")
    hog, _ = strict_server.occupy({"time_ms": 30_000}, "/v1/games/chess/search", KEY)
    with closing(hog):
        give_key(locked, "sesame")
        expect(locked.page.locator("#trouble")).to_contain_text("The server is busy")
    expect(locked.figure("Value")).to_have_text("8")
    expect(locked.page.locator("#trouble")).to_be_hidden()


def test_a_game_that_is_pasted_before_the_key_opens_after_it(locked):
    locked.open("games", values="off").paste("1. e4 e5")
    expect(locked.page.locator("#trouble")).to_contain_text("This server wants a key")
    expect(locked.field("position")).to_have_value("1. e4 e5")
    give_key(locked, "sesame")
    expect(locked.history).to_have_text(["e4", "e5"])


def test_a_python_game_with_a_board_is_played_by_clicks(explorer, server):
    folder = {"PYTHONPATH": str(ROOT / "tests")}
    with running_server(games="gridded=support.gridded:Gridded", env=folder) as explorer.server:
        explorer.follow(explorer.link("games", game="gridded", side="both", values="off"))
        explorer.select("a1", "b1", "a2")
        expect(explorer.cell("a2")).to_have_accessible_name("a2, O, last move")
        expect(explorer.history.last.get_by_role("button")).to_have_accessible_name("1… a2")
        explorer.settle().server = server
        explorer.follow(server.url)


def test_a_python_game_whose_method_gives_no_board_is_played_as_text(explorer, server):
    page, folder = explorer.page, {"PYTHONPATH": str(ROOT / "tests")}
    explorer.expected_statuses.add(422)
    with running_server(games="other=support.gridded:Unrelated", env=folder) as explorer.server:
        explorer.follow(explorer.link("games", game="other", side="both", values="off"))
        explorer.press("a1")
        expect(page.locator("#board")).to_have_text("X...")
        expect(explorer.status).to_contain_text("The second player to move")
        page.get_by_role("link", name="See the search").click()
        expect(explorer.figure("Value")).to_have_text("0")
        explorer.settle().server = server
        explorer.follow(server.url)


@pytest.mark.parametrize(
    ("view", "old", "new", "label", "value"),
    [
        ("trees", {"tree": "[1, 2]"}, {"tree": "[8, 9]"}, "Value", "9"),
        ("games", {"position": "XX./OO./..."}, {"position": "XO./.O./X.."}, "Best move", "a2"),
    ],
)
def test_a_late_answer_never_replaces_a_newer_one(explorer, view, old, new, label, value):
    page, held = explorer.page, []
    page.route("**/search", lambda route: held.append(route), times=1)
    with page.expect_request("**/search"):
        page.goto(explorer.link(view, **old))
    # Playwright runs the handler only during a call of its own.
    wait_until(lambda: page.title() and held)
    explorer.open(view, **new)
    expect(explorer.figure(label)).to_have_text(value)
    held[0].continue_()
    assert held[0].request.response() is None, "the page should have cancelled it"
    expect(explorer.settle().figure(label)).to_have_text(value)


def test_the_theme_that_is_chosen_outlasts_a_reload(explorer):
    page = explorer.open("trees").page
    explorer.press("Dark theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", re.compile(r"rgb\(\d\d, "))
    explorer.press("Dark theme")
