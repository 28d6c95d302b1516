"""Prometheus metrics."""

import fcntl
import itertools
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
    values,
)
from prometheus_client.multiprocess import MultiProcessCollector

from bestmove.batch.rows import Output
from bestmove.web.problems import OverloadedError
from bestmove.web.request import Request

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_never_failing = suppress(OSError, ValueError)  # a file cannot be opened, or is closed
_BY = ("route", "game")
_REQUESTS = Counter("bestmove_requests", "Requests answered.", (*_BY, "status"))
_NODES = Counter("bestmove_nodes", "Nodes searched.", _BY)
_REFUSALS = Counter("bestmove_refusals", "Requests refused with a 503.", _BY)
_BATCH_ROWS = Counter("bestmove_batch_rows", "Rows of batches.", ("result",))
_DURATION = Histogram(
    "bestmove_request_duration_seconds",
    "The time from a request's arrival to its answer.",
    _BY,
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.11, 0.25, 0.5, 1.1, 2.5, 5, 10, 30, 60),
)


class _Files:
    """The files through which a server's processes sum their metrics."""

    def __init__(self) -> None:
        self.folder = ""
        self._generations = itertools.count()
        self._generation = next(self._generations)
        self._check_at = 0.0

    def name(self) -> str:
        """prometheus_client opens new files whenever this changes."""
        return f"{os.getpid()}-{self._generation}"

    def restore(self) -> None:
        """Starts again from zero if the temporary folder has been cleaned."""
        if self.folder and not os.access(f"{self.folder}/counter_{self.name()}.db", os.F_OK):
            Path(self.folder).mkdir(mode=0o700, parents=True, exist_ok=True)
            self._generation = next(self._generations)

    def restore_now_and_then(self) -> None:
        """Looking gives up the GIL, which is too slow to do for every request."""
        if (now := time.monotonic()) >= self._check_at:
            self._check_at = now + 1
            self.restore()


_files = _Files()
restore_folder = _files.restore


def share_through(folder: str) -> None:
    """Sums the metrics over all processes forked from this one. Call it before counting."""
    os.environ[_FOLDER] = _files.folder = folder
    values.ValueClass = values.MultiProcessValue(_files.name)  # type: ignore[no-untyped-call]
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # systemd spares a locked folder


def count_request(request: Request, status: int, seconds: float) -> None:
    with _never_failing:
        _files.restore_now_and_then()
        requests, duration, nodes, refusals = _series(request.route, request.game, status)
        requests.inc()
        duration.observe(seconds)
        if request.nodes:
            nodes.inc(request.nodes)
        if request.code == OverloadedError.code:
            refusals.inc()


def count_batch_row(output: Output) -> None:
    with _never_failing:
        _BATCH_ROWS.labels(output["error"]["code"] if "error" in output else "answered").inc()


def render() -> bytes:
    restore_folder()
    if _FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@cache
def _series(route: str, game: str, status: int) -> tuple[Counter, Histogram, Counter, Counter]:
    """Cached, because finding a series by its labels costs more than counting in it."""
    by = (route, game)
    return (
        _REQUESTS.labels(*by, status),
        _DURATION.labels(*by),
        _NODES.labels(*by),
        _REFUSALS.labels(*by),
    )
