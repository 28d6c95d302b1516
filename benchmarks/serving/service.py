"""The service under real gunicorn on loopback: deadlines, throughput, overload and stopping.

The clients run on the same machine, so they compete with the server for its cores.
"""

import http.client
import math
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, NamedTuple

import psutil
from tests.support.server import Server, finish, running_server, wait_until

from benchmarks.report import Row
from benchmarks.serving.throughput import beside_echo
from bestmove.cores import available_cores

CORES = available_cores()
TIME_MS = 100
ON_TIME_MS = 110
TIMED = {"time_ms": TIME_MS, "lookup": False}
CONNECT4 = "/v1/games/connect4/search"


class Result(NamedTuple):
    """What became of a request: its status, or "unreachable" if it never connected, or "lost"."""

    status: int | str
    ms: float
    answer: Any = None


def run(scale: float) -> Iterator[Row]:
    yield from deadlines(max(2, round(300 * scale)))
    yield from beside_echo(scale)
    yield from overload(max(2.0, 60 * scale), "connect4")
    trials = max(1, round(10 * scale))
    yield _sigterm(trials)
    yield _sigkill(trials)
    yield _leaving(trials)


def deadlines(requests_per_client: int, examples: tuple[str, ...] = ()) -> Iterator[Row]:
    """In these example games, or else in the built-in ones."""
    with running_server(games=",".join(examples)) as server:
        for game in examples or [each["name"] for each in server.get("/v1/games").json()["games"]]:
            route = f"/v1/games/{game}/search"

            def client(route: str = route) -> list[Result]:
                return [_send(server, route, TIMED) for _ in range(requests_per_client)]

            results = _together([client] * CORES)
            yield _on_time(f"`time_ms` {TIME_MS}, {CORES} clients: {game}", results)


def _on_time(work: str, results: list[Result]) -> Row:
    share = statistics.fmean(it.status == 200 and it.ms <= ON_TIME_MS for it in results)
    ours = f"99th percentile {_p99(results):.1f} ms"
    result = f"{share:.1%} of {len(results):,} within {ON_TIME_MS} ms"
    return Row(work, ours, "", result, "99%", share >= 0.99)


def overload(seconds: float, game: str, **settings: str) -> Iterator[Row]:
    rate = 10 * CORES * 1000 // TIME_MS
    route, position = f"/v1/games/{game}/search", f"/v1/games/{game}/position"
    with running_server(**settings) as server, ThreadPoolExecutor(3) as pool:
        after = {
            move: server.post(position, {"moves": move}).json()["position"]
            for move in server.post(position, {}).json()["legal_moves"]
        }
        searching = pool.submit(_at_rate, rate, seconds, lambda: _send(server, route, TIMED))
        probing = pool.submit(_at_rate, 20, seconds, lambda: _send(server, "/healthz"))
        time.sleep(seconds / 3)
        early = _memory_mb(server)
        searches, probes = searching.result(), probing.result()
        late = _memory_mb(server)

    work = f"Ten times capacity ({rate} a second) for {seconds:.0f} s"
    admitted = [it for it in searches if it.status == 200]
    right = sum(after.get(it.answer["best_move"]) == it.answer["position_after"] for it in admitted)
    refused = sum(it.status == 503 for it in searches)
    others = len(searches) - right - refused
    ours = f"{right:,} legal moves, {refused:,} refusals"
    yield Row(f"{work}: replies", ours, "", f"{others} others", "0", others == 0 and right > 0)
    yield _on_time(f"{work}: admitted searches", admitted)
    healthy = all(it.status == 200 for it in probes) and _p99(probes) <= 50
    ours = f"{len(probes):,} probes"
    yield Row(f"{work}: `/healthz`", ours, "", f"99% in {_p99(probes):.1f} ms", "50 ms", healthy)
    ours = f"{early:.0f} MB a third of the way, {late:.0f} MB at the end"
    growth = late / early - 1
    yield Row(f"{work}: memory", ours, "", f"{growth:+.1%}", "flat, within 5%", growth <= 0.05)


def _sigterm(trials: int) -> Row:
    results: list[Result] = []
    for _ in range(trials):
        with running_server() as server:

            def client() -> Iterator[Result]:
                while (result := _send(server, CONNECT4, TIMED)).status != "unreachable":
                    yield result
                    if result.status == 503:
                        time.sleep(0.01)

            def stop() -> list[Result]:
                time.sleep(0.55)
                server.process.terminate()
                return []

            results += _together([stop, *[lambda: list(client())] * (4 * CORES)])
    lost = sum(it.status not in (200, 503) for it in results)
    ours = f"{len(results):,} requests in {trials} shutdowns"
    return Row("SIGTERM under load", ours, "", f"{lost} lost", "0", lost == 0)


def _sigkill(trials: int) -> Row:
    theirs = others = 0
    for _ in range(trials):
        with running_server() as server:
            connections = [
                server.start("POST", CONNECT4, TIMED | {"time_ms": 600}) for _ in range(8)
            ]
            time.sleep(0.1)
            victim = max(server.workers(), key=lambda worker: len(_client_ports(worker)))
            doomed = _client_ports(victim)
            victim.kill()
            for connection in connections:
                on_victim = connection.sock.getsockname()[1] in doomed
                failed = _outcome(connection, 0).status not in (200, 503)
                theirs += failed and on_victim
                others += failed and not on_victim
            others += _send(server, CONNECT4, TIMED).status != 200
    ours = f"{theirs} of its own requests lost in {trials} kills"
    return Row("SIGKILL of a worker", ours, "", f"{others} others lost", "0", others == 0)


def _client_ports(worker: psutil.Process) -> set[int]:
    return {it.raddr.port for it in worker.net_connections("tcp") if it.raddr}


def _leaving(trials: int) -> Row:
    delays = []
    with running_server(cores=1, max_wait_ms=0) as server:
        for _ in range(trials):
            with closing(server.start("POST", CONNECT4, TIMED | {"time_ms": 10_000})):
                time.sleep(0.3)
                if _send(server, CONNECT4, {"depth": 1}).status != 503:
                    raise RuntimeError("the long search was not holding the only core")
            left = time.perf_counter()
            wait_until(lambda: _send(server, CONNECT4, {"depth": 1}).status == 200)
            delays.append((time.perf_counter() - left) * 1000)
    ours, worst = f"{trials} trials", max(delays)
    result = f"its core is free in {worst:.0f} ms at worst"
    return Row("A client leaves a ten-second search", ours, "", result, "200 ms", worst <= 200)


def _send(server: Server, route: str, body: dict[str, Any] | None = None) -> Result:
    """One request on a new connection, timed from before connecting."""
    started = time.perf_counter()
    try:
        connection = server.start("GET" if body is None else "POST", route, body)
    except ConnectionError as error:
        return Result("unreachable" if isinstance(error, ConnectionRefusedError) else "lost", 0)
    return _outcome(connection, started)


def _outcome(connection: http.client.HTTPConnection, started: float) -> Result:
    try:
        reply = finish(connection)
    except (OSError, http.client.HTTPException):
        return Result("lost", math.inf)
    return Result(reply.status, (time.perf_counter() - started) * 1000, reply.json())


def _together(clients: list[Callable[[], list[Result]]]) -> list[Result]:
    with ThreadPoolExecutor(len(clients)) as pool:
        running = [pool.submit(client) for client in clients]
    return [result for client in running for result in client.result()]


def _at_rate(rate: int, seconds: float, send: Callable[[], Result]) -> list[Result]:
    """Sends on a fixed schedule, however slowly the replies come."""
    started, sent = time.perf_counter(), []
    with ThreadPoolExecutor(rate) as pool:
        for number in range(round(rate * seconds)):
            time.sleep(max(0, started + number / rate - time.perf_counter()))
            sent.append(pool.submit(send))
    return [request.result() for request in sent]


def _p99(results: list[Result]) -> float:
    return sorted(it.ms for it in results)[math.ceil(0.99 * len(results)) - 1]


def _memory_mb(server: Server) -> float:
    return sum(worker.memory_info().rss for worker in server.workers()) / 2**20
