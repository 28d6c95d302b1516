"""What several test modules share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bestmove._core import games as core

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN = [game["name"] for game in core.describe_games()]


def suite(name):
    """The path of a public suite, kept outside the repository. Skips the test without it."""
    path = Path(os.environ.get("BESTMOVE_SUITES", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        pytest.skip(f"the public suite {name} is not in BESTMOVE_SUITES")
    return path


def run_cli(*arguments, stdin=None, **options):
    """Runs the real command line, in its own process."""
    return subprocess.run(
        [sys.executable, "-m", "bestmove", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
        **options,
    )
