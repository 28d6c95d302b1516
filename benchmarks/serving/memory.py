"""The service's memory and probes, under the costliest requests that we know.

One server gets them all in turn, so that what each leaves behind counts against the next. The
kernel caps each worker's data at the documented bound. A peak is the sum of every process's own
highest resident size, which counts shared pages in each, so it is above what a container would see.
"""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import Any

import psutil
from tests.support.memory import bound_mb, forget_peak, memory_mb
from tests.support.server import FOREVER_MS, Reply, Server, finish, running_server, wait_until

from benchmarks.report import Row
from bestmove.web.settings import MEGABYTE, Settings

CORES = 2
TREES = "/v1/trees/search"
PROBE_MS = 250

Load = Callable[[Server], list[int]]
"""Sends some requests, and returns their statuses."""


def run(scale: float) -> Iterator[Row]:
    settings = {"cores": CORES, "max_body_mb": 256 * scale, "max_wait_ms": FOREVER_MS}
    bound = bound_mb(Settings(**settings), CORES)
    with running_server(**settings, max_time_ms=300_000) as server:
        wait_until(lambda: len(server.workers()) == Settings().workers)
        for worker in server.workers():
            worker.rlimit(psutil.RLIMIT_DATA, (int(bound * MEGABYTE),) * 2)
        yield _unread(server)
        for work, load in _loads(scale):
            yield _measure(server, work, load, bound)


def _loads(scale: float) -> Iterator[tuple[str, Load]]:
    size = int(250 * MEGABYTE * scale)
    yield "Chess on 128 threads", _at_once("/v1/games/chess/search", {"depth": 6}, clients=128)
    waiting = b'{"random": {"depth": 14, "branching": 4}}'.ljust(MEGABYTE)
    yield "128 bodies of 1 MB", _at_once(TREES, waiting, clients=128)

    tree = _list(b"0.123456789012345", size)
    yield "Two trees of 250 MB", _at_once(TREES, b'{"tree": %b}' % tree)
    yield "The same as `text/plain`", _at_once(TREES, tree, {"Content-Type": "text/plain"})
    del tree
    yield "Two of the costliest trees", _at_once(TREES, _costliest_tree(size, scale))

    for field, item in (("branching", b"1000"), ("include", b'"tree"')):
        body = b'{"leaves": [1], "%b": %b}' % (field.encode(), _list(item, size * 2 // 5))
        yield f"Two `{field}` lists of 100 MB", _at_once(TREES, body)
    row = b'{"game": "mnk", "position": %b}' % _list(b"[]", 15 * MEGABYTE)
    yield "Eight batch rows with a `position` of 15 MB", _at_once("/v1/batch", row, clients=8)

    for what, leaves in (("of 5 MB", 380_000), ("at the limit", 99_000)):
        outline = "A\n" + "".join(f"  n{leaf}: 1\n" for leaf in range(leaves))
        yield f"Two outlines {what}", _at_once(TREES, {"tree": outline})
    names = "".join(f"n{level} -> n{level + 1}, n{level + 1}\n" for level in range(18))
    yield "Two maps of half a million nodes", _at_once(TREES, {"tree": names + "n18 = 1"})

    deep = {"branching": [2] * 15 + [1] * 150, "seed": 1}
    yield (
        "Two of the longest traces",
        _at_once(TREES, {"random": deep, "include": ["trace", "pruned"]}),
    )
    wide = {"random": {"depth": 8, "branching": 4}, "include": ["trace", "pruned", "tree", "moves"]}
    yield "Two answers with every part", _at_once(TREES, wide)
    remembered = {"random": {"depth": 12, "branching": 9, "max": 10**6}, "algorithm": "sss"}
    yield "Two searches that fill SSS*'s memory", _at_once(TREES, remembered)
    drawn = {"random": {"depth": 11, "branching": 2}, "algorithm": "minimax"}
    yield "Two of the largest pictures", _at_once(TREES, drawn, {"Accept": "image/svg+xml"})


def _list(item: bytes, size: int) -> bytes:
    return b"[%b%b]" % ((item + b",") * (size // (len(item) + 1)), item)


def _costliest_tree(size: int, scale: float) -> bytes:
    """The most nodes, with names and chances, typed as text, and copied to be cut at a depth."""
    leaves = "0," * int(32_000_000 * scale)
    named = json.dumps({"name": "n" * 1000, "value": 0}) + ","
    names = named * ((size - len(leaves)) // (len(named) + 6))
    tree = f'{{"player": "chance", "children": [{leaves}{names}{{"value": 0, "children": [0]}}]}}'
    return json.dumps({"tree": tree, "depth": 1}).encode()


def _at_once(route: str, body: Any, headers: Any = None, clients: int = CORES) -> Load:
    def status(server: Server) -> int:
        connection = server.start("POST", route, body, headers)
        connection.sock.settimeout(None)  # The server has a longest time.
        return finish(connection).status

    def load(server: Server) -> list[int]:
        with ThreadPoolExecutor(clients) as pool:
            return list(pool.map(status, [server] * clients))

    return load


def _measure(server: Server, work: str, load: Load, bound: float) -> Row:
    workers = server.workers()
    processes = [psutil.Process(server.process.pid), *workers]
    for process in processes:
        forget_peak(process)
    done = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        probing = pool.submit(_slowest_probe_ms, server, done)
        try:
            statuses = Counter(load(server))
        finally:
            done.set()
    peak, slowest = sum(memory_mb(it, "VmHWM") for it in processes), probing.result()
    replies = ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))
    unharmed = server.workers() == workers and 500 not in statuses
    return Row(
        work,
        replies,
        "",
        f"{peak:,.0f} MB; `/healthz` in {slowest:.0f} ms",
        f"{bound:,.0f} MB; {PROBE_MS} ms",
        unharmed and peak <= bound and slowest <= PROBE_MS,
    )


def _slowest_probe_ms(server: Server, done: threading.Event) -> float:
    """Several connections are kept, which the server spreads, so that every worker is probed."""
    slowest = 0.0
    with ExitStack() as held:
        connections = [held.enter_context(closing(server.connect())) for _ in range(6)]
        while True:
            for connection in connections:
                started = time.perf_counter()
                connection.request("GET", "/healthz")
                if Reply.read(connection.getresponse()).status != 200:
                    raise RuntimeError("a probe failed")
                slowest = max(slowest, time.perf_counter() - started)
            if done.wait(0.02):
                return slowest * 1000


def _unread(server: Server) -> Row:
    request = {"random": {"branching": [2] + [1] * 1300, "seed": 1}, "include": ["trace"]}
    before = sum(map(memory_mb, server.workers()))
    with ExitStack() as held:
        sent = [
            held.enter_context(closing(server.start("POST", TREES, request))) for _ in range(16)
        ]
        sizes = [held.enter_context(connection.getresponse()).length for connection in sent]
        added = sum(map(memory_mb, server.workers())) - before
    ours = f"{min(sizes) / MEGABYTE:.1f} MB each"
    met = min(sizes) >= 10 * MEGABYTE and added < 250
    return Row("Sixteen replies left unread", ours, "", f"{added:.0f} MB more", "250 MB", met)
