"""The explorer as its reader sees it."""

import json
import re
import shlex
from urllib.parse import urlencode

from playwright.sync_api import expect

from support.server import wait_until

BLANK = "about:blank"
FORGET = "localStorage.clear(), sessionStorage.clear()"
TIDY_UP = "document.activeElement.blur(), scrollTo(0, 0), location.hash = '#trees?tree=0'"


class Explorer:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.faults = []
        self.expected_statuses = set()
        self._listeners = {
            "console": self._on_console,
            "request": self._on_request,
            "pageerror": lambda error: self.faults.append(error.stack),
        }

    def __enter__(self):
        self.use_screen("light", 1280)
        for event, listener in self._listeners.items():
            self.page.on(event, listener)
        return self

    def __exit__(self, *_):
        """The page stays loaded for the next visit, because loading it is most of a test's time."""
        self.page.evaluate(TIDY_UP)
        self.settle().page.evaluate(FORGET)
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def _on_console(self, message):
        # The browser itself logs each refusal, even one that the page goes on to explain.
        refusal = re.match(r"Failed to load resource: .* status of (\d+)", message.text)
        if not (refusal and int(refusal[1]) in self.expected_statuses):
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.server.url}/"):
            self.faults.append(f"a request to {request.url}")

    def link(self, view, **params):
        return f"{self.server.url}/#{view}?{urlencode(params, doseq=True)}"

    def use_screen(self, scheme, width):
        self.page.emulate_media(color_scheme=scheme)
        self.page.set_viewport_size({"width": width, "height": 800})

    def open(self, view, **params):
        self.page.goto(self.link(view, **params))
        return self.settle()

    def follow(self, link):
        """Loads a link afresh, as someone who has never seen the page."""
        if self.page.url != BLANK:
            self.page.evaluate(FORGET)
            self.page.goto(BLANK)
        self.page.goto(link)
        return self.settle()

    def settle(self):
        """Waits until the page has all its answers."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        return self

    def back(self):
        self.page.go_back()
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()
        return self.settle()

    def pick(self, game):
        self.page.get_by_role("radio", name=game, exact=True).check()
        return self.settle()

    def paste(self, text):
        self.field("position").fill(text)
        self.press("Set up the board")
        return self.settle()

    @property
    def status(self):
        return self.page.locator("#game-status")

    @property
    def history(self):
        return self.page.locator("#history li")

    @property
    def verdict(self):
        return self.page.locator("#verdict")

    def reload(self):
        self.page.reload()
        return self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def field(self, name):
        return self.page.locator(f".view:visible [name='{name}']")

    def figure(self, label):
        term = self.page.locator("dt:visible").get_by_text(label, exact=True)
        return term.locator("+ dd")

    def node(self, *path):
        return self.page.locator(f"[data-path='{'.'.join(map(str, path))}']")

    def ring(self, *path):
        """The handle on the branch to a node."""
        return self.page.locator(f"[data-branch='{self.node(*path).get_attribute('data-id')}']")

    def type_into(self, path, text):
        self.node(*path).click()
        self.page.keyboard.type(str(text))
        self.keys("Enter")

    def cell(self, name):
        return self.page.locator(f"[data-cell='{name}']")

    def select(self, *cells):
        """Selects cells of the board, each as soon as it can be."""
        for name in cells:
            self.cell(name).click()

    def copied(self, button):
        pressed = self.page.get_by_role("button", name=button, exact=True).element_handle()
        pressed.click()
        wait_until(lambda: pressed.text_content().startswith("Copied"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def shown_requests(self):
        """The path and the body in each curl command, as a shell would split it."""
        commands = self.page.locator(".request:visible pre").inner_text().split("\n\n")
        return [
            (words[1].removeprefix(self.server.url), json.loads(words[-1]))
            for words in map(shlex.split, commands)
        ]

    def shown_request(self):
        (only,) = self.shown_requests()
        return only
