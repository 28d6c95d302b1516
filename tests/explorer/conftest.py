import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import bestmove
from bestmove import examples
from explorer.driver import Explorer
from support import ROOT
from support.server import PATIENCE_S, running_server


def require(found, reason):
    """A missing tool skips the test, except in CI, where a skip would hide it."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    return found


# Playwright keeps an event loop running, which must end before other packages' tests begin.
@pytest.fixture(scope="package")
def tab():
    """One tab serves every test, because a new one costs Chromium seconds."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    path = require(found, "there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path, chromium_sandbox=os.geteuid() != 0, args=["--disable-gpu"]
        )
        page = chromium.new_page(permissions=["clipboard-read", "clipboard-write"])
        page.set_default_timeout(PATIENCE_S * 1000)
        yield page
        chromium.close()


@pytest.fixture(scope="package")
def axe_source():
    path = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    require(path.exists(), "axe-core is not installed: run `npm ci`")
    return path.read_text(encoding="utf-8")


@pytest.fixture(scope="package")
def strict_server():
    """It wants a key, has one core and no queue, and offers a game written in Python."""
    games = "nim=bestmove.examples:Nim"
    with running_server(api_keys="sesame", cores=1, max_wait_ms=0, games=games) as running:
        yield running


@pytest.fixture(scope="package")
def full_server():
    """It offers every example. They are compiled first, so that it starts in good time."""
    for kind in examples.CLASSES.values():
        bestmove.position(getattr(examples, kind)())
    with running_server(games=",".join(examples.CLASSES), max_wait_ms=60_000) as running:
        yield running


@pytest.fixture
def explorer(tab, server):
    """A visit to the page, which must end with a clean console and no outside request."""
    with Explorer(tab, server) as visit:
        yield visit
    assert visit.faults == []


@pytest.fixture
def gallery(tab, full_server):
    """A visit to the page of the server that offers every example."""
    with Explorer(tab, full_server) as visit:
        yield visit
    assert visit.faults == []
