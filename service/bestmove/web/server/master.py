"""gunicorn's master process, and its options."""

import ctypes
import gc
import logging
import math
import os
import shutil
import signal
import tempfile
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from bestmove.web import metrics
from bestmove.web.admission import Admission, threads_per_worker
from bestmove.web.app import build_app
from bestmove.web.logs import JsonHandler
from bestmove.web.server.balance import Balance
from bestmove.web.server.worker import MAX_LINE_BYTES, STOP_SIGNALS, Worker
from bestmove.web.settings import MEGABYTE, Settings

KEEP_ALIVE_S = 75
"""Longer than common proxies keep an idle connection, so that they are the ones to close it."""
LAST_REPLIES_S = 10
"""After the last search has ended, the time that a stopping worker has to send its replies."""

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


def serve(settings: Settings) -> None:
    """Serves until a signal says to stop."""
    _keep_the_heap_small()
    scratch, master = tempfile.mkdtemp(prefix="bestmove-"), os.getpid()
    metrics.share_through(scratch)
    try:
        Server(settings).run()
    finally:
        if os.getpid() == master:  # Workers are forks, and leave through here too.
            shutil.rmtree(scratch, ignore_errors=True)


def _keep_the_heap_small() -> None:
    """By default glibc gives threads heaps of their own, and each keeps its largest request's."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 2 * MEGABYTE)
        mallopt(_M_TRIM_THRESHOLD, 8 * MEGABYTE)


def gunicorn_options(settings: Settings) -> dict[str, Any]:
    """The options that shape gunicorn's performance and limits."""
    host = settings.host.strip("[]")
    threads = threads_per_worker(settings)
    return {
        "bind": f"[{host}]:{settings.port}" if ":" in host else f"{host}:{settings.port}",
        "workers": settings.workers,
        "threads": threads,
        "worker_connections": threads + 1000,
        "keepalive": KEEP_ALIVE_S,
        "limit_request_line": MAX_LINE_BYTES,
        "control_socket_disable": True,
        "loglevel": settings.log_level,
    }


class Server(BaseApplication):  # type: ignore[misc]
    """Builds everything before forking: workers share it, and a bad game stops the start."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.admission = Admission(settings)
        self.shutdown = self.admission.shutdown
        self.balance = Balance(settings.workers)
        self._app = build_app(self.admission)
        super().__init__()

    def load_config(self) -> None:
        options = gunicorn_options(self.settings) | {
            "worker_class": Worker,
            "logger_class": _JsonLogger,
            "graceful_timeout": math.ceil(self.shutdown.longest_s) + LAST_REPLIES_S,
            "pre_fork": _give_seat,
            "proc_name": "bestmove",
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app

    def run(self) -> None:
        gc.freeze()  # Collections hold the GIL, and need not visit what is loaded now.
        _Master(self).run()


class _JsonLogger(Logger):  # type: ignore[misc]
    """Makes gunicorn's own messages, and everybody else's, JSON."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = [JsonHandler()]
        logging.basicConfig(handlers=[JsonHandler()], level=self.loglevel, force=True)


class _Master(Arbiter):  # type: ignore[misc]
    """Keeps one serving worker in each seat. Retired workers only finish what they have."""

    def handle_hup(self) -> None:
        self.log.info("Replacing the workers")
        for worker in self.WORKERS.values():
            worker.retired = True
        self.kill_workers(signal.SIGHUP)
        self.manage_workers()

    def manage_workers(self) -> None:
        while self.empty_seats():
            self.spawn_worker()

    def empty_seats(self) -> set[int]:
        taken = {worker.seat for worker in list(self.WORKERS.values()) if not worker.retired}
        return set(range(self.app.settings.workers)) - taken

    def spawn_worker(self) -> object:
        """A new worker starts with the master's handlers, which would swallow a signal to stop."""
        metrics.restore_folder()  # and with it the temporary folder, which gunicorn needs here
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            return super().spawn_worker()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)


def _give_seat(master: _Master, worker: Worker) -> None:
    worker.seat = min(master.empty_seats())
