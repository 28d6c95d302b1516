"""Worker processes, and rows that misbehave in them."""

import json
import os
import pty
import subprocess

import psutil

from support import run_cli
from support.jobs import (
    TROUBLE,
    is_gone,
    read_rows,
    run_job,
    started_job,
    timeless,
    varied_rows,
    wait_for_size,
    wait_until,
    write_rows,
)


def trouble(*positions):
    return [{"id": text, "game": "trouble", "position": text, "depth": 1} for text in positions]


def test_a_row_that_raises_dies_or_hangs_fails_alone(tmp_path):
    calm = ["behave"] * 20
    positions = [*calm, "raise", "print", *calm, "die", *calm, "sleep 1000", *calm]
    source = write_rows(tmp_path / "in.jsonl", trouble(*positions))
    job = run_cli("batch", source, "--row-timeout", 0.5, env=os.environ | TROUBLE)
    rows = [json.loads(line) for line in job.stdout.splitlines()]
    assert [row["id"] for row in rows] == positions
    assert {row["id"]: row["error"]["code"] for row in rows if "error" in row} == {
        "raise": "internal_error",
        "die": "internal_error",
        "sleep 1000": "limit_reached",
    }
    assert job.returncode == 1


def test_slow_rows_after_many_quick_ones_are_shared_among_the_workers(tmp_path):
    rows = trouble(*["behave"] * 200, *["sleep 0.3"] * 8)
    source = write_rows(tmp_path / "in.jsonl", rows)
    job = run_cli("batch", source, "--workers", 4, env=os.environ | TROUBLE)
    slow = [json.loads(line) for line in job.stdout.splitlines()[200:]]
    assert len(slow) == 8
    assert len({row["position_after"] for row in slow}) > 1


def test_a_worker_killed_from_outside_costs_no_row(tmp_path):
    source = write_rows(tmp_path / "in.jsonl", varied_rows(1500, depth=7))
    output = tmp_path / "out.jsonl"
    with started_job(source, "-o", output, "--workers", 1) as job:
        wait_for_size(output, 1)
        psutil.Process(job.pid).children()[0].kill()
        job.communicate()
    assert timeless(read_rows(output)) == timeless(run_job(source, tmp_path / "whole.jsonl").rows)


def test_workers_end_with_a_killed_job_even_in_a_search(tmp_path):
    endless = {"game": "connect4", "options": {"width": 8, "height": 7}, "solve": True}
    source = write_rows(tmp_path / "in.jsonl", [{"tree": 1}, endless, endless])
    with started_job(source, "-o", tmp_path / "out.jsonl", "--workers", 2) as job:
        wait_for_size(tmp_path / "out.jsonl", 1)
        workers = psutil.Process(job.pid).children()
    assert len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)), "the workers to end")


def test_a_row_from_a_pipe_is_answered_before_the_pipe_closes():
    with started_job("-", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        for value in range(3):
            print(json.dumps({"tree": value}), file=job.stdin, flush=True)
            assert json.loads(job.stdout.readline())["value"] == value
        assert job.communicate() == ("", "3 rows: 3 answered, 0 failed.\n")


def test_a_terminal_shows_the_progress_and_the_time_to_go(tmp_path):
    source = write_rows(tmp_path / "in.jsonl", trouble(*["sleep 0.1"] * 6))
    screen, terminal = pty.openpty()
    environment = os.environ | TROUBLE | {"TERM": "xterm"}
    with started_job(source, "-o", tmp_path / "out.jsonl", stderr=terminal, env=environment):
        shown = b""
        while b"answered" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"6/6" in shown
    assert b"to go" in shown
