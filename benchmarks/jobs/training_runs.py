"""Training as a job: on two cores, on a cluster, and killed again and again."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import distributed

import bestmove
from benchmarks.games.ready_made import breakthrough6
from benchmarks.matches.match import GAMES_AT_ONCE
from benchmarks.report import Row

LINES = ["cores", "cluster", "kills"]
MINUTES = 1
SPEED_UP = 1.8
KILLS = 10
NODES = 2000


def strength(work: str, model: Path) -> Row:
    players = ({"model": each, "nodes": NODES} for each in (model, None))
    answer = bestmove.match(breakthrough6(), *players, 100, seed=0, workers=GAMES_AT_ONCE)
    is_ahead = answer.share - answer.share_error > 0.5
    return Row(work, "its model", "untrained", str(answer), "over 50%", is_ahead)


def cores(folder: Path, minutes: float) -> Row:
    """Each run has a new process, so that neither finds the fit compiled."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        train = partial(pool.submit, bestmove.train, breakthrough6(), minutes=minutes, nodes=100)
        one, two = (train(folder / f"{n}.model", workers=n).result() for n in (1, 2))
    ratio = two.positions / one.positions
    ours, beside = f"two cores: {two.positions:,}", f"one: {one.positions:,}"
    return Row("Positions made", ours, beside, f"{ratio:.2f}×", f"{SPEED_UP}×", ratio >= SPEED_UP)


def cluster(folder: Path, minutes: float) -> Row:
    out = folder / "cluster.model"
    with distributed.LocalCluster(2, 1, host="127.0.0.1", dashboard_address=None) as workers:
        bestmove.train(breakthrough6(), out, minutes, scheduler=workers.scheduler_address)
    return strength("A run on two Dask workers", out)


def kills(folder: Path, minutes: float) -> Row:
    """Each kill comes after the run has saved its state, and later than the last."""
    out, state = folder / "killed.model", folder / "killed.model.training" / "state"
    command = [sys.executable, "-m", "bestmove", "train", f"{__name__}:breakthrough6"]
    command += [f"--out={out}", f"--minutes={minutes}", "--resume"]
    killed = 0
    for number in range(KILLS):
        started = time.time()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as job:
            while job.poll() is None and not (state.exists() and state.stat().st_mtime > started):
                time.sleep(0.01)
            time.sleep(0.2 * number)
            job.kill()
        killed += job.returncode < 0
    subprocess.run(command, check=True, capture_output=True)
    row = strength(f"A run killed {killed} times", out)
    return row._replace(met=row.met and killed == KILLS)


def run(scale: float, lines: list[str] | None = None) -> Iterator[Row]:
    trials = dict(zip(LINES, (cores, cluster, kills), strict=True))
    with tempfile.TemporaryDirectory() as folder:
        for line in lines or LINES:
            yield trials[line](Path(folder), MINUTES * scale)
