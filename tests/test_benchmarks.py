"""The benchmarks' command starts, and prints its table. Their figures are not for tests."""

import subprocess
import sys
from pathlib import Path

import pytest
from benchmarks.__main__ import ALL, BY_NAME, main


def test_a_small_run_prints_a_row_for_each_line():
    command = [sys.executable, "-m", "benchmarks", "trees", "--scale", "0.01"]
    table = subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True)
    assert [line.count("|") for line in table.splitlines()] == [7] * 4


@pytest.mark.parametrize("name", ALL + BY_NAME)
def test_each_benchmark_loads_and_refuses_an_unknown_line(name, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["benchmarks", name, "--lines", "unknown"])
    try:
        with pytest.raises(SystemExit):
            main()
    except ModuleNotFoundError as missing:
        if missing.name not in ("bitbully", "pexpect"):
            raise
        pytest.skip(f"needs the peer {missing.name}")
    assert f"the lines of {name} are: " in capsys.readouterr().err
