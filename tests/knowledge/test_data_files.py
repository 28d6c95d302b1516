"""Building tables, and what comes of files that are damaged, wrong or old."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import bestmove
from support import data_files, run_cli
from support.data_files import SHIPPED

KINGS = "checkers-KvK.table"
KING_AGAINST_KING = 0x0100_0100


def with_tables(folder, *arguments, **options):
    return run_cli(*arguments, env=os.environ | {"BESTMOVE_TABLES": str(folder)}, **options)


def assert_as_shipped(folder, count):
    built = [*folder.glob("*.table"), *folder.glob("*.dtz")]
    assert len(built) == 2 * count
    assert all(file.read_bytes() == (SHIPPED / file.name).read_bytes() for file in built)


def test_the_shipped_tables_of_three_men_are_remade_byte_for_byte(tmp_path):
    result = with_tables(tmp_path / "new", "tables", "Chess", "--pieces", 3)
    assert result.returncode == 0
    assert "KPvK" in result.stderr
    assert_as_shipped(tmp_path / "new", 5)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("absent", ("search", "chess", "--depth=1")),
        ("absent", ("serve", "--port=0")),
        ("absent", ("batch", "-")),
        ("absent", ("uci",)),
        ("a file", ("search", "chess", "--depth=1")),
        ("~no-such-user/tables", ("search", "chess", "--depth=1")),
    ],
)
def test_a_setting_that_names_no_folder_stops_the_start(tmp_path, name, command):
    (tmp_path / "a file").touch()
    result = with_tables(name, *command, cwd=tmp_path, stdin='{"game": "chess", "depth": 1}\n')
    assert (result.returncode, result.stdout) == (2, "")
    assert f"Error: BESTMOVE_TABLES: cannot read {tmp_path / name}." in result.stderr


def test_a_build_that_is_killed_resumes_to_the_same_tables(tmp_path):
    command = [sys.executable, "-m", "bestmove", "tables", "--pieces", "4", "--folder", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
        next(line for line in first.stderr if "KKMvM" in line)
        first.send_signal(signal.SIGKILL)
    done = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*.table")}
    assert 9 < len(done) < 23
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    assert done == {file: file.stat().st_mtime_ns for file in done}
    assert_as_shipped(tmp_path, 23)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--pieces", 6], "up to 5 pieces"),
        (["chess", "--pieces", 5], "up to 4 pieces"),
        (["othello"], "checkers"),
        (["--folder", "/dev/null/tables"], "Cannot make the folder"),
    ],
)
def test_a_build_that_cannot_be_done_is_refused(tmp_path, arguments, cause):
    result = with_tables(tmp_path, "tables", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-8],
    "lengthened": lambda data: data + b"\0",
    "one bit changed": lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:],
    "another version": lambda data: data[:8] + b"\2" + data[9:],
    "another table": lambda data: (SHIPPED / "chess-KRvK.table").read_bytes(),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    ("name", "search"),
    [
        ("connect4.book", ["connect4"]),
        ("chess-KQvK.table", ["chess", "8/8/8/4k3/8/8/8/1Q2K3 w"]),
        ("chess-KQvK.dtz", ["chess", "8/8/8/4k3/8/8/8/1Q2K3 w - - 95 90"]),
    ],
)
def test_a_damaged_file_is_named(tmp_path, name, search, damage):
    (tmp_path / name).write_bytes(DAMAGE[damage]((SHIPPED / name).read_bytes()))
    result = with_tables(tmp_path, "search", *search)
    assert (result.returncode, result.stdout) == (2, "")
    assert name in result.stderr
    assert "altered" in result.stderr


@pytest.mark.parametrize(
    ("name", "search"),
    [
        ("checkers-KKvK.table", ["checkers", "B:WK1:BK29,K32"]),
        ("chess-KQvK.table", ["chess", "8/8/8/4k3/8/8/8/1Q2K3 w"]),
    ],
)
def test_a_table_of_format_version_1_still_opens(tmp_path, name, search):
    shutil.copy(Path(__file__).with_name("version-1") / name, tmp_path)
    answer = json.loads(with_tables(tmp_path, "search", *search, "--nodes", 1, "--json").stdout)
    assert (answer["outcome"], answer["exact"]) == ("win", True)


def test_a_folder_of_tables_without_distances_to_a_reset_gains_only_those(tmp_path):
    for file in SHIPPED.glob("checkers-?*v?.table"):
        if len(file.stem) <= len("checkers-KKvK"):
            shutil.copy(file, tmp_path)
    before = {file: file.stat().st_mtime_ns for file in tmp_path.iterdir()}
    assert with_tables(tmp_path, "tables", "--pieces", 3).returncode == 0
    assert before == {file: file.stat().st_mtime_ns for file in before}
    assert_as_shipped(tmp_path, len(before))


@pytest.mark.parametrize(
    ("position", "nodes", "outcome"),
    [
        ("B:WK1:BK29,K32", 1, "win"),
        ("B:WK1:BK29,K32:H76", 10_000, "draw"),
        ("B:W21,9:B13,22", 10_000, "win"),
        ("B:W21,9:B13,22", 1, None),
    ],
)
def test_tables_without_distances_to_a_reset_prove_what_they_can(
    tmp_path, position, nodes, outcome
):
    """The package has both files for these endings, so the search is kept from its folder."""
    for file in SHIPPED.glob("checkers-*.table"):
        (tmp_path / file.name).symlink_to(file)
    program = f"""
import bestmove, bestmove._core
bestmove._core.games.set_data_folders([{str(tmp_path)!r}])
answer = bestmove.search("checkers", {position!r}, nodes={nodes})
assert answer.outcome == {outcome!r} and (answer.outcome or 300 < answer.value < 600), answer
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def true_king_codes():
    """By index: the mover's square from its own side, and then the other king's from its side."""
    codes = []
    for ours in range(1, 33):
        for theirs in range(32, 0, -1):
            answer = ours != theirs and bestmove.search(
                "checkers", f"B:WK{theirs}:BK{ours}", nodes=1
            )
            codes.append(answer.plies_to_end + 1 if answer and answer.plies_to_end else 0)
    return codes


def test_the_cross_check_catches_one_wrong_entry_in_a_table(tmp_path):
    row = '{"game": "checkers", "position": "B:WK1:BK32", "lookup": true}'
    codes = true_king_codes()
    data_files.write_checkers_table(tmp_path / KINGS, KING_AGAINST_KING, codes)
    assert with_tables(tmp_path, "crosscheck", "-", stdin=row).returncode == 0
    codes[31 * 32 + 31] = 8
    data_files.write_checkers_table(tmp_path / KINGS, KING_AGAINST_KING, codes)
    result = with_tables(tmp_path, "crosscheck", "-", stdin=row)
    assert result.returncode == 1
    assert "('win', 7), which should be ('draw', 0)" in result.stdout


def test_the_cross_check_catches_a_wrong_distance_to_a_reset(tmp_path):
    row = '{"game": "checkers", "position": "B:WK1:BK32", "lookup": true}'
    codes = [0] * 1024
    codes[31 * 32 + 31] = 8
    name = tmp_path / "checkers-KvK.dtz"
    data_files.write_checkers_table(name, KING_AGAINST_KING, codes)
    result = with_tables(tmp_path, "crosscheck", "-", stdin=row)
    assert result.returncode == 1
    assert "reset" in result.stdout
    assert "('win', 4), which should be ('draw', 0)" in result.stdout


def test_the_cross_checks_own_samples_catch_a_wrong_entry_in_the_book(tmp_path):
    settings, starts, entries = data_files.read(SHIPPED / "connect4.book", "iIQ")
    empty_board = data_files.mix(0x01_0101_0101_0101) << 16 & data_files.MASK
    (place,) = (i for i, entry in enumerate(entries) if entry >> 16 << 16 == empty_board)
    entries[place] = empty_board  # a draw
    data_files.write(tmp_path / "connect4.book", [settings, starts, entries])
    result = with_tables(tmp_path, "crosscheck", "--game", "connect4", "--cases", 1)
    assert result.returncode == 1
    assert "('draw', 0), which should be ('win', 41)" in result.stdout
