"""A game is compiled once, and afresh whenever anything that it rests on changes."""

import math
import os
import subprocess
import sys
import types

import numpy as np
import pytest

import bestmove

HELPERS = """
def bonus(n, extra=0):
    return n + extra + OTHER[0]
OTHER = [0]
"""
RULES = """
import types
import numpy as np
import bestmove
import math, pipes
from typing import NamedTuple

class Place(NamedTuple):
    row: int; column: int

class Link:
    size = 0
    @property
    def below(self): return Link()

PART, FIND, math.patched = slice(0, 0), {0: 0}.get, 0
NUMBER, TABLE, ROWS, NAMED = 0, np.zeros(2000, int), [[0], [0, 0]], {(1, 2): 0}

def adding(amount):
    return lambda: amount

class Base(bestmove.Game):
    shared, link = 0, Link()
    def inherited(self): return 0
    def start(self): return 0
    def to_move(self, state): return state % 2
    def moves(self, state): return [0]
    def play(self, state, move): return state + 1

@bestmove.compiled
class Sum(Base):
    def __init__(self):
        self.own, self.settings, self.closure = 0, types.SimpleNamespace(size=0), adding(0)
    @property
    def derived(self): return 0.0
    def outcome(self, state):
        if state:
            constants = NUMBER + TABLE[1000] + ROWS[1][1] + NAMED[1, 2] + pipes.bonus(0)
            constants += len(ROWS[1][PART]) + FIND(0, 0) + math.patched + Place(0, 1).row
            constants += self.link.below.size
            members = self.own + self.shared + self.settings.size + self.derived
            return constants + members + self.inherited() + self.closure() + 0
"""
CHANGES = {
    "a method": ("self.closure() + 0", "self.closure() + 1"),
    "an inherited method": ("inherited(self): return 0", "inherited(self): return 1"),
    "a property": ("return 0.0", "return 1.0"),
    "a number": ("NAMED = 0", "NAMED = 1"),
    "a nested list": ("[0, 0]]", "[0, 1]]"),
    "a dict": ("2): 0}", "2): 1}"),
    "the middle of an array": ("np.zeros(2000, int)", "np.eye(2000, dtype=int)[1000]"),
    "a class's attribute": ("link = 0", "link = 1"),
    "an attribute's attribute": ("size=0", "size=1"),
    "a closure": ("adding(0)", "adding(1)"),
    "another module's function": ("n + extra", "n + 1 + extra"),
    "a slice": ("slice(0, 0)", "slice(0, 1)"),
    "a dict's method": ("{0: 0}", "{0: 1}"),
    "a number in a library": (".get, 0", ".get, 1"),
    "the order of fields": ("row: int; column: int", "column: int; row: int"),
    "a property's object": ("    size = 0", "    size = 1"),
    "its default": ("extra=0", "extra=1"),
    "its constant": ("OTHER = [0]", "OTHER = [1]"),
}


def load(monkeypatch, old="", new=""):
    """The helpers' module has the name of one of Python's own."""
    monkeypatch.setattr(math, "patched", 0, raising=False)
    for name, source in (("pipes", HELPERS), ("rules", RULES)):
        module = types.ModuleType(name)
        module.__file__ = f"{name}.py"
        monkeypatch.setitem(sys.modules, name, module)
        exec(source.replace(old, new), vars(module))
    return module


def value(game):
    return bestmove.search(game, depth=1).value


@pytest.mark.parametrize("kind", CHANGES)
def test_a_change_to_the_source_is_noticed(kind, monkeypatch):
    assert value(load(monkeypatch).Sum()) == 0
    assert value(load(monkeypatch, *CHANGES[kind]).Sum()) == 1


def test_a_change_between_two_searches_is_noticed(monkeypatch):
    rules = load(monkeypatch)
    game = rules.Sum()
    assert value(game) == 0
    game.own = 1
    assert value(game) == 1
    rules.TABLE[1000] = np.int64(10)
    assert value(game) == 11


def test_a_user_with_no_home_folder_needs_no_cache(monkeypatch):
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert value(load(monkeypatch, "size=0", "size=7").Sum()) == 7


PROGRAM = """
import sys, bestmove
assert "numba" not in sys.modules and "numpy" not in sys.modules
from rules import Sum
value = bestmove.search(Sum(), depth=1).value
print(value, "bestmove.games.compiled.compiler" in sys.modules)
"""


def test_later_processes_load_it_and_a_bad_cache_only_costs_time(tmp_path):
    def run(cache, rules=RULES):
        (tmp_path / "pipes.py").write_text(HELPERS)
        (tmp_path / "rules.py").write_text(rules)
        variables = os.environ | {"XDG_CACHE_HOME": str(cache)}
        command = [sys.executable, "-B", "-c", PROGRAM]
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True).strip()

    cache = tmp_path / "cache"
    assert (run(cache), run(cache)) == ("0 True", "0 False")
    (file,) = (cache / "bestmove" / "compiled").iterdir()
    assert file.parent.stat().st_mode & 0o077 == 0
    whole = file.read_bytes()
    file.write_bytes(whole[:-100] + bytes(100))
    assert (run(cache), run(cache)) == ("0 True", "0 False")
    assert run(cache, RULES.replace(*CHANGES["a number"])) == "1 True"
    assert run(tmp_path / "rules.py" / "cannot be made") == "0 True"


def test_without_numba_the_error_names_the_extra():
    program = (
        "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None\n"
        "import bestmove\n"
        "bestmove.search(bestmove.compiled(bestmove.examples.Nim)(), depth=1)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "Install the extra: bestmove[numba]" in done.stderr
