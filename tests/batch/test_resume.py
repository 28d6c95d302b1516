"""An output is never lost, doubled or mixed, however its job ends."""

import gzip
import hashlib
import json
import os
import random
import resource
import shutil
import signal
from pathlib import Path

import pytest

from support import run_cli
from support.jobs import (
    run_job,
    started_job,
    timeless,
    varied_rows,
    wait_for_size,
    wait_until,
    write_rows,
)

VERSION_1 = Path(__file__).with_name("version-1")
VERSION_2 = Path(__file__).with_name("version-2")


@pytest.fixture
def source(tmp_path):
    return write_rows(tmp_path / "in.jsonl", varied_rows(40))


def test_a_job_killed_twenty_times_ends_like_an_undisturbed_one(tmp_path):
    plain = write_rows(tmp_path / "in.jsonl", varied_rows(4000))
    source, output = tmp_path / "in.jsonl.gz", tmp_path / "out.csv"
    source.write_bytes(gzip.compress(plain.read_bytes()))
    undisturbed = run_job(source, tmp_path / "whole.csv")
    size = (tmp_path / "whole.csv").stat().st_size
    for moment in [0, *sorted(random.Random(1).sample(range(size * 3 // 4), 19))]:
        with started_job(source, "-o", output, "--resume", "--workers", 1):
            wait_for_size(output, moment)
    assert output.stat().st_size > size // 2
    resumed = run_job(source, output, "--resume")
    assert timeless(resumed.rows) == timeless(undisturbed.rows)
    assert resumed.said.endswith(undisturbed.said)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_torn_row_is_redone_and_whole_rows_are_kept(source, tmp_path, name):
    output = tmp_path / name
    undisturbed, whole = run_job(source, output), output.read_bytes()
    quoted_break = whole.find(b"\r\nof 40", len(whole) // 2) + 2
    for torn in (whole[:5], whole[:quoted_break], whole[:-1], whole[:3000] + b"\0" * 99 + b"\n"):
        output.write_bytes(torn)
        assert timeless(run_job(source, output, "--resume").rows) == timeless(undisturbed.rows)
    assert output.read_bytes()[:2500] == whole[:2500]


def test_a_full_disk_stops_the_job_and_it_can_be_resumed(source, tmp_path):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    output = tmp_path / "out.jsonl"
    stopped = run_cli("batch", source, "-o", output, preexec_fn=fill_disk)
    assert stopped.returncode == 2
    assert "cannot be written" in stopped.stderr
    assert "--resume" in stopped.stderr
    undisturbed = run_job(source, tmp_path / "whole.jsonl")
    assert timeless(run_job(source, output, "--resume").rows) == timeless(undisturbed.rows)


def test_a_job_stuck_on_a_row_keeps_its_lock_and_its_earlier_rows(tmp_path):
    endless = {"game": "connect4", "options": {"width": 8, "height": 7}, "solve": True}
    source = write_rows(tmp_path / "in.jsonl", [*[{"tree": 1}] * 50, endless, {"tree": 2}])
    output = tmp_path / "out.jsonl"
    with started_job(source, "-o", output, "--workers", 1, process_group=0) as job:
        wait_for_size(output, 1)
        wait_until(lambda: output.read_text().count("\n") == 50, "the quick rows")
        rival = run_job(source, output, "--overwrite")
        os.killpg(job.pid, signal.SIGINT)
        assert job.communicate()[1].startswith("Stopped after line 50. Add --resume")
    assert (job.returncode, rival.status) == (130, 2)
    assert "Another job" in rival.said
    *_, stuck, last = run_job(source, output, "--resume", "--row-timeout", 0.05).rows
    assert (stuck["line"], stuck["stop"], stuck["exact"], last["value"]) == (51, "time", False, 2)


def test_an_output_changes_only_when_that_is_asked_for_and_safe(source, tmp_path):
    output, state = tmp_path / "out.jsonl", tmp_path / "out.jsonl.resume"
    run_job(source, output, "--nodes", 9000)

    def refusal(*flags, target=output):
        before = target.read_bytes()
        job = run_job(source, target, *flags)
        assert (job.status, target.read_bytes()) == (2, before)
        return job.said

    same = ("--resume", "--nodes", 9000)
    assert "exists" in refusal("--nodes", 9000)
    assert "is the input" in refusal("--overwrite", target=source)
    assert "--nodes has changed from 9000 to none" in refusal("--resume")
    assert "--game has changed" in refusal(*same, "--game", "connect4")
    output.write_text("".join(reversed(output.read_text().splitlines(keepends=True))))
    assert "edited" in refusal(*same)
    source.write_text(source.read_text().replace('"seed": 39', '"seed": 38'))
    assert "input has changed" in refusal(*same)
    state.write_text(json.dumps({"version": 3}))
    assert "newer bestmove" in refusal(*same)
    state.unlink()
    assert "cannot be read" in refusal(*same)
    assert run_job(source, output, "--overwrite").rows[-1]["seed"] == 38


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_job_stored_as_version_1_can_be_resumed(tmp_path, name):
    """The files are a record of the format. They must never be regenerated."""
    folder = shutil.copytree(VERSION_1, tmp_path / "job")
    stored = (folder / name).read_bytes()
    job = run_job(folder / "in.csv", folder / name, "--resume", "--game", "connect4", "--depth", 2)
    assert "Resuming after line 5." in job.said
    assert "rows up to line 5 are kept from a job that bestmove 0.1.0 began" in job.said
    assert "5 rows: 4 answered, 1 failed." in job.said
    assert "met: 3 of 5" in job.said
    assert [(row["id"], str(row.get("value", ""))) for row in job.rows] == [
        ("met", "18"),
        ("missed", "3"),
        ("bad", ""),
        ("torn", "5"),
        ("last", "18"),
    ]
    assert (folder / name).read_bytes().startswith(stored[: stored.index(b"torn")])


@pytest.mark.parametrize("name", ["out.pgn", "out.jsonl"])
def test_a_job_whose_release_found_other_games_in_the_input_is_not_resumed(tmp_path, name):
    """The earlier release saw a game where this one sees none, so resuming would skip one."""
    source, output, state = (tmp_path / it for it in ("in.pgn", name, f"{name}.resume"))
    games = [f'[Event "{move}"]\n\n1. {move} *\n\n' for move in ("e4", "d4", "c4")]
    flags = ("--review", "--game=chess", "--depth=1", "--resume")
    source.write_text("".join(games[:2]))
    run_job(source, output, *flags)
    source.write_text(games[0] + "\n" * 4 + games[2])
    then = {"bestmove": "0.1.0", "input_sha256": hashlib.sha256(source.read_bytes()).hexdigest()}
    state.write_text(json.dumps(json.loads(state.read_text()) | then))
    stored = output.read_bytes()
    refused = run_cli("batch", source, "-o", output, *flags)
    assert (refused.returncode, output.read_bytes()) == (2, stored)
    assert "bestmove 0.1.0 read the input otherwise" in refused.stderr


def test_rows_that_version_1_made_of_comments_do_not_stop_a_resume(batch, tmp_path):
    flags = ("--game", "connect4", "--depth", 1, "--resume")
    batch("in.txt", "% a note\n4\n44\n", *flags)
    output, state = tmp_path / "out.jsonl", tmp_path / "out.jsonl.resume"
    output.write_text('{"line":1,"id":null,"error":{"detail":"illegal"}}\n')
    state.write_text(state.read_text().replace('"version": 2', '"version": 1'))
    assert [row["line"] for row in run_job(tmp_path / "in.txt", output, *flags).rows] == [1, 2, 3]


@pytest.mark.parametrize(
    ("name", "rows", "flags"),
    [
        ("out.pgn", "out.pgn", ()),
        ("out.csv", "out.csv", ("--each-move",)),
        ("out.parquet", "out.parquet.partial", ("--each-move", "--column", "moves=pgn")),
    ],
)
def test_a_job_stored_as_version_2_can_be_resumed(tmp_path, name, rows, flags):
    """The files are a record of the format. They must never be regenerated."""
    folder = shutil.copytree(VERSION_2, tmp_path / "job")
    source = folder / ("in.parquet" if "--column" in flags else "in.pgn")
    flags = (*flags, "--resume", "--review", "--game=chess", "--depth=1")
    stored = (folder / rows).read_bytes()
    job = run_job(source, folder / name, *flags)
    assert "Resuming after line" in job.said
    assert "4 rows: 3 answered, 1 failed." in job.said
    if name == "out.pgn":
        assert (folder / name).read_bytes().startswith(stored[: stored.index(b'[Event "torn')])
        assert [part[:12] for part in job.rows if "Event" in part] == [
            f'[Event "{event}' for event in ("kept", "torn", "last")
        ]
    else:
        assert [(row["extra.Event"], str(row["ply"] or "")) for row in job.rows] == [
            *[("kept", ply) for ply in "123"],
            ("bad", ""),
            *[("torn", ply) for ply in "123"],
            ("last", "1"),
        ]
    finished = run_job(source, folder / name, *flags)
    assert (finished.rows, finished.said[-200:]) == (job.rows, job.said[-200:])
    assert "exists" in run_job(source, folder / name, *flags[:-4], *flags[-3:]).said
