"""The manual's examples give the answers shown, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from support import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return [pytest.param(page, id=page.stem) for page in PAGES if blocks(page, language)]


def commands(block):
    """Each `$ ` command, with any continuation lines or here-document, and its output."""
    pattern = r"\A(.*?<<'?(\w+)'?.*\n(?:.*\n)*?\2\n|(?:.*\\\n)*.*\n)((?:.*\n)*)"
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, output = re.match(pattern, step).groups()
        yield command, output


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {"__name__": "docs"}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_examples(page, tmp_path, server):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in commands("".join(blocks(page, "console"))):
        printed = subprocess.run(
            ["bash", "-c", command.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")],
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
            check=False,
        ).stdout
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), (command, printed)


def test_the_bot_plays_a_whole_game():
    (program,) = blocks(ROOT / "docs" / "bots.md", "python")
    assert len(program.splitlines()) < 30
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    *turns, result = run.stdout.splitlines()
    assert all(re.fullmatch(r"(white|black): \S+ \(\d+%\)", turn) for turn in turns)
    assert re.fullmatch(r"Result: (white|black|draw) by \w+", result)


def test_the_changelog_starts_with_this_release_and_names_each_once():
    releases = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    numbers = [tuple(map(int, release.split("."))) for release in releases]
    assert releases[0] == version("bestmove")
    assert numbers == sorted(set(numbers), reverse=True)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), anchor
