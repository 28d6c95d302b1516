"""Jobs on a real Dask scheduler and real worker processes, all on loopback."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from bestmove.batch import evaluate
from bestmove.examples import Nim
from support.jobs import (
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

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
ON_LOOPBACK = [f"--{name.replace('_', '-')}={value}" for name, value in LOOPBACK.items()]


@pytest.fixture
def cluster():
    with (
        distributed.LocalCluster(n_workers=0, processes=True, **LOOPBACK) as scheduler,
        distributed.Client(scheduler, set_as_default=False) as client,
    ):
        yield client


@contextlib.contextmanager
def workers(cluster, count, folder, **environment):
    command = [sys.executable, "-m", "dask", "worker", cluster.scheduler.address, "--no-nanny"]
    command += ["--nthreads=1", "--no-dashboard", f"--local-directory={folder}"]
    command += ON_LOOPBACK
    with contextlib.ExitStack() as stack:
        processes = []
        for _ in range(count):
            process = subprocess.Popen(command, env=os.environ | environment)
            stack.enter_context(process)
            stack.callback(process.kill)
            processes.append(psutil.Process(process.pid))
        cluster.wait_for_workers(count, timeout=90)
        yield processes


def test_a_job_survives_a_killed_worker_and_leaves_no_search_running(cluster, tmp_path):
    source = write_rows(tmp_path / "in.jsonl", varied_rows(1500, depth=7))
    endless = write_rows(tmp_path / "endless.jsonl", [{"game": "chess", "time_ms": 1e7}])
    output, on_cluster = tmp_path / "out.jsonl", ("--scheduler", cluster.scheduler.address)
    with workers(cluster, 2, tmp_path) as (victim, survivor):
        with started_job(source, "-o", output, *on_cluster) as job:
            wait_for_size(output, 1)
            wait_until(victim.children, "the victim to get work")
            victim.kill()
            assert output.read_text().count("\n") < 1500
            job.communicate()
        undisturbed = run_job(source, tmp_path / "whole.jsonl")
        assert timeless(read_rows(output)) == timeless(undisturbed.rows)

        (searcher,) = survivor.children()
        with started_job(endless, "-o", tmp_path / "never.jsonl", *on_cluster):
            wait_until(lambda: searcher.status() == psutil.STATUS_RUNNING, "the search to start")
        wait_until(lambda: is_gone(searcher), "the abandoned search to end")


def test_records_are_reviewed_on_a_cluster_as_they_are_here(cluster, tmp_path):
    source = Path(__file__).with_name("files") / "two-games.pgn"
    review, on_cluster = ("--review", "--depth=2"), ("--scheduler", cluster.scheduler.address)
    with workers(cluster, 1, tmp_path):
        for name, flags in [("out.pgn", review), ("out.parquet", (*review, "--each-move"))]:
            there = run_job(source, tmp_path / name, *flags, *on_cluster)
            assert (there.status, there) == (0, run_job(source, tmp_path / f"own-{name}", *flags))


def test_each_job_on_a_cluster_has_its_own_game_and_no_other(cluster, tmp_path):
    def answer(row, game):
        (output,) = evaluate([row], game=game, solve=True, scheduler=cluster.scheduler.address)
        return output

    with workers(cluster, 1, tmp_path):
        assert [answer({}, Nim([2, heap]))["outcome"] for heap in (2, 3)] == ["loss", "win"]
        assert answer({"game": "bestmove.examples.nim:nim"}, None)["error"]["status"] == 404


def test_a_cluster_without_workers_is_reported(cluster, batch):
    with dask.config.set({"distributed.comm.timeouts.connect": "1s"}):
        job = batch("in.jsonl", '{"tree": 1}', "--scheduler", cluster.scheduler.address)
    assert job.status == 2
    assert "no workers" in job.said


def test_a_worker_of_another_version_is_reported(cluster, batch, tmp_path):
    metadata = tmp_path / "other" / "bestmove-99.0.dist-info" / "METADATA"
    metadata.parent.mkdir(parents=True)
    metadata.write_text("Metadata-Version: 2.1\nName: bestmove\nVersion: 99.0\n")
    with workers(cluster, 1, tmp_path, PYTHONPATH=str(tmp_path / "other")):
        job = batch("in.jsonl", '{"tree": 1}', "--scheduler", cluster.scheduler.address)
    assert job.status == 2
    assert "has bestmove 99.0" in job.said


def test_a_lost_scheduler_is_reported(cluster, tmp_path):
    source = write_rows(tmp_path / "in.jsonl", [{"tree": 1}])
    output = tmp_path / "out.jsonl"
    with started_job(source, "-o", output, "--scheduler", cluster.scheduler.address) as job:
        wait_until(output.exists, "the job to connect")
        cluster.cluster.close()
        said = job.communicate(timeout=90)[1]
    assert job.returncode == 2
    assert "Error: The scheduler at" in said
    assert "was lost." in said


def test_a_chunk_that_dask_gives_up_on_is_sent_again(cluster, tmp_path):
    # By default Dask gives up when a fourth worker leaves. This makes it the first.
    cluster.run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    source = write_rows(tmp_path / "in.jsonl", [{"game": "chess", "time_ms": 1500}, {"tree": 7}])
    output = tmp_path / "out.jsonl"
    with started_job(source, "-o", output, "--scheduler", cluster.scheduler.address) as job:
        with workers(cluster, 1, tmp_path) as (leaver,):
            wait_until(leaver.children, "the worker to get work")
        with workers(cluster, 1, tmp_path):
            said = job.communicate(timeout=90)[1]
    assert said == "2 rows: 2 answered, 0 failed.\n"
    assert [row["line"] for row in read_rows(output)] == [1, 2]


def test_a_scheduler_that_is_killed_under_a_job_gives_only_the_message(tmp_path):
    source = write_rows(tmp_path / "in.jsonl", [{"game": "chess", "time_ms": 1e6}])
    known, output = tmp_path / "scheduler.json", tmp_path / "out.jsonl"
    command = [sys.executable, "-m", "dask", "scheduler", "--port=0", f"--scheduler-file={known}"]
    with subprocess.Popen([*command, "--no-dashboard", *ON_LOOPBACK]) as scheduler:
        try:
            client = distributed.Client(scheduler_file=known, set_as_default=False, timeout=90)
            with (
                workers(client, 1, tmp_path) as (worker,),
                started_job(source, "-o", output, "--scheduler", client.scheduler.address) as job,
            ):
                address = client.scheduler.address
                client.close()
                wait_until(worker.children, "the worker to get work")
                scheduler.kill()
                said = job.communicate(timeout=90)[1]
        finally:
            scheduler.kill()
    assert said.splitlines()[1:] == [f"Error: The scheduler at {address} was lost."]
