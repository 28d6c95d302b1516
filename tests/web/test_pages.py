"""The pages' files, and the viewer in a real browser."""

import os
import shutil
from pathlib import Path
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

import bestmove.web

EXPLORER = Path(bestmove.web.__file__).parent / "explorer"
TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_pages_carry_security_headers(server, path):
    headers = server.get(path).headers
    assert headers.get_content_type() == "text/html"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("path", "page"),
    [("/docs/", "/docs"), ("/docs/index.html", "/docs")],
)
def test_another_address_for_a_page_leads_to_it_under_any_prefix(server, path, page):
    assert urljoin(f"/prefix{path}", server.get(path).headers["Location"]) == f"/prefix{page}"


def test_the_explorers_files_are_served_with_their_types(server):
    files = [path for path in EXPLORER.rglob("*") if path.suffix in TYPES]
    assert files
    for path in files:
        reply = server.get(f"/explorer/{path.relative_to(EXPLORER)}")
        assert reply.headers.get_content_type() == TYPES[path.suffix]
        assert reply.body == path.read_bytes()


def test_the_viewer_runs_each_content_type_without_errors_or_outside_requests(server):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    paths = server.get("/openapi.json").json()["paths"]
    errors, urls = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_page()
        page.on("console", lambda it: errors.append(it.text) if it.type == "error" else None)
        page.on("pageerror", errors.append)
        page.on("request", lambda request: urls.append(request.url))
        page.goto(f"{server.url}/docs")
        for operation in (item["post"] for item in paths.values() if "post" in item):
            block = page.locator(f".opblock[id$='-{operation['operationId']}']")
            block.get_by_text(operation["summary"], exact=True).click()
            contents = operation["requestBody"]["content"]
            shown = [media_type for media_type in contents if "examples" in contents[media_type]]
            for media_type in shown + shown[:1] * (len(shown) > 1):  # and back again
                block.get_by_label("Request content type").select_option(media_type)
                execute(page, block, media_type, contents[media_type]["examples"].values())
        expect(page.locator(".live-responses-table").first).to_contain_text('"with_pruning"')
        browser.close()
    assert errors == []
    assert [url for url in urls if not url.startswith((server.url, "data:"))] == []


def execute(page, block, media_type, examples):
    """Presses Execute, which must send an example as it stands."""
    with page.expect_response("**/v1/**") as sent:
        block.get_by_role("button", name="Execute").click()
    request = sent.value.request
    body = request.post_data_json if media_type == "application/json" else request.post_data
    assert request.headers["content-type"] == media_type
    assert body in [example["value"] for example in examples]
    assert sent.value.status == 200
