"""The manual's C++ game and its twin, in a copy of the checkout that has no other game."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from xml.etree import ElementTree

import pybind11
import pytest

from support import BUILT_IN, ROOT
from support.server import running_server

MANUAL = ROOT / "docs" / "adding-a-game.md"
FILE_IN_MANUAL = re.compile(r"^```\w+\n(?://|#) (\S+/\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
ROUTE = "/v1/games/sticks"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    left_out = shutil.ignore_patterns("*.so", "__pycache__", *(f"{game}*" for game in BUILT_IN))
    for folder in ("cpp", "service", "tests/conformance", "tests/support"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=left_out)
    for name in ("CMakeLists.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    for name, text in FILE_IN_MANUAL.findall(MANUAL.read_text()):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text)

    settings = {
        "SKBUILD": 2,
        "BESTMOVE_VARIANTS": "portable",
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_COMPILE_WARNING_AS_ERROR": "ON",
        "Python_EXECUTABLE": sys.executable,
        "pybind11_DIR": pybind11.get_cmake_dir(),
    }
    for arguments in (
        ["-B", "build", *(f"-D{name}={value}" for name, value in settings.items())],
        ["--build", "build", "--parallel", "2"],
        ["--install", "build", "--prefix", "service"],
    ):
        subprocess.run(["cmake", *arguments], cwd=copy, check=True)

    # An editable install's import hook would win over PYTHONPATH, so the copy gets its own Python.
    venv.create(copy / ".venv", symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": copy / ".venv"}))
    (packages / "copy.pth").write_text("\n".join([str(copy / "service"), *sys.path]))
    return copy


def python(checkout, *arguments):
    command = [checkout / ".venv/bin/python", *arguments]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)


def bestmove(checkout, *arguments):
    result = python(checkout, "-m", "bestmove", *arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def served(checkout):
    command = (checkout / ".venv/bin/python", "-m", "bestmove", "serve")
    with running_server(command=command, cores=1) as server:
        yield server


def test_it_is_served(served):
    (game,) = served.get("/v1/games").json()["games"]
    assert game["name"] == "sticks"
    answer = served.post(f"{ROUTE}/search", game["example"]).json()
    assert (answer["best_move"], answer["outcome"]) == ("2", "win")


def test_it_is_reviewed(served):
    """Whoever leaves a multiple of four wins."""
    review = served.post(f"{ROUTE}/review", {"moves": "1 1 3 1 1 3"}).json()
    assert [move["judgement"] for move in review["moves"]] == ["blunder", *[None] * 5]


def test_it_is_drawn(checkout, served):
    position = served.post(f"{ROUTE}/position", {"moves": "3", "include": ["board"]}).json()
    assert position["board"]["cells"] == {"heap": {"x": 0, "y": 0, "count": 7}}

    search = "bestmove.search('sticks', algorithm='alphabeta', depth=1, include=['search_tree'])"
    picture = python(checkout, "-c", f"import bestmove; print({search}._repr_svg_())").stdout
    labels = ElementTree.fromstring(picture).iterfind(".//{*}svg//{*}text")
    assert [label.text for label in labels] == ["10x", "9o", "8o", "7o"]


def test_it_is_cross_checked(checkout):
    report = bestmove(checkout, "crosscheck", "--game", "sticks", "--cases", "60")
    assert "Cases passed: 60" in report


def test_it_is_given_a_model_which_is_then_found_by_its_name(checkout):
    model = checkout / "service/bestmove/data/sticks.model"
    bestmove(checkout, "train", "sticks", "-o", model, "--minutes", "0.02")
    played = bestmove(
        checkout, "match", "sticks", f"model={model},depth=10", "level=1", "--games=20"
    )
    wins, losses = map(int, re.match(r"\+(\d+) =0 −(\d+)", played).groups())
    assert wins > losses

    model.write_bytes(model.read_bytes()[:-1])
    refusal = python(checkout, "-m", "bestmove", "search", "sticks").stderr
    model.unlink()
    assert "sticks.model is cut short" in refusal


def test_of_the_conformance_suite_it_fails_only_the_signature_for_want_of_a_line(checkout):
    files = [f"tests/conformance/test_{name}.py" for name in ("every_game", "signature")]
    report = python(checkout, "-m", "pytest", "-k", "sticks", *files).stdout
    assert re.findall(r"^(?:FAILED|ERROR) ([\w/.]+)", report, re.MULTILINE) == files[1:], report
    assert "== None" in report
