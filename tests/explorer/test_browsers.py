"""A short pass of each view: in Firefox, by touch, and behind nginx under a path prefix."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from explorer.conftest import require
from explorer.driver import Explorer
from support.server import PATIENCE_S, running_behind_nginx

# What to select, and then where to find which words.
PASS = [
    (None, "#narration", "The root is worth 8"),
    ("#step-cut", "#narration", "at least 8 ≥ β = 7"),
    ("#tab-practice", "#verdict", "Your turn"),
    ("[data-path='0.0.0.0'] text", ".leaf.pruned", "10"),
    ("#check", "#verdict", "First mistake"),
    ("#tab-games", "#analysis", "Proven draw"),
    ("[data-cell='b2']", "#game-status", "X to move Last move"),
    ("#start-review", "#review-body", "Accuracy"),
    ("#see-search", ".node:has(.sketch)", "MAX at the root"),
]
LISTEN = "window.faults = []; addEventListener('error', (event) => faults.push(event.message))"


def make_pass(explorer, act):
    explorer.follow(f"{explorer.server.url}/")
    for target, place, words in PASS:
        if target:
            act(explorer.settle().page.locator(target))
        expect(explorer.page.locator(place).first).to_contain_text(words)
    assert explorer.faults == []


def test_each_view_works_by_touch(tab, server):
    with (
        tab.context.browser.new_context(has_touch=True, is_mobile=True) as phone,
        Explorer(phone.new_page(), server) as explorer,
    ):
        explorer.use_screen("light", 390)
        make_pass(explorer, lambda target: target.tap())


def test_each_view_works_behind_nginx_under_a_prefix(tab, server):
    require(shutil.which("nginx"), "there is no nginx on PATH")
    with (
        running_behind_nginx(server, prefix="/course/") as proxy,
        Explorer(tab, SimpleNamespace(url=f"{proxy.url}/course")) as explorer,
    ):
        make_pass(explorer, lambda target: target.click())


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    # The page is at an IP address, and Firefox's own services are not wanted.
    options.set_preference("network.dns.disabled", True)
    driver = shutil.which("geckodriver") or pytest.skip("there is no geckodriver on PATH")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_each_view_works_in_firefox(firefox, server):
    wait = WebDriverWait(firefox, PATIENCE_S, 0.05, [StaleElementReferenceException])

    def text_of(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector).get_property("textContent")

    firefox.get(server.url)
    firefox.execute_script(LISTEN)
    for target, place, words in PASS:
        wait.until_not(lambda _: firefox.find_elements(By.CSS_SELECTOR, "[aria-busy=true]"))
        if target:
            firefox.find_element(By.CSS_SELECTOR, target).click()
        wait.until(lambda _, place=place, words=words: words in text_of(place), words)
    assert firefox.execute_script("return faults") == []
