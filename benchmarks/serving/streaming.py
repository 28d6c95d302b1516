"""Server-sent events: how soon the first one comes, and what they cost the search."""

import statistics
import time
from collections.abc import Iterator

from tests.support.server import Client, running_behind_nginx, running_server

from benchmarks.report import Row

GAMES = ("checkers", "chess", "connect4", "mnk", "othello")
TIMED = {"time_ms": 200, "lookup": False}
FIRST_MS = 50


def run(scale: float) -> Iterator[Row]:
    rounds = max(1, round(20 * scale))
    with running_server() as server, running_behind_nginx(server) as proxy:
        yield _first_event("directly", server, rounds)
        yield _first_event("through nginx", proxy, rounds)
        for game in GAMES:
            yield _cost(server, game, 2 * rounds)


def _first_event(way: str, client: Client, rounds: int) -> Row:
    delays = []
    for game in GAMES * rounds:
        started = time.perf_counter()
        with client.stream(f"/v1/games/{game}/search", TIMED) as events:
            names = (name for name, _ in events)
            if next(names) != "progress":
                raise RuntimeError(f"{game} reported no progress")
            delays.append((time.perf_counter() - started) * 1000)
            list(names)
    work, worst = f"The first `progress` event, {way}: {len(delays)} searches", max(delays)
    ours = f"a median of {statistics.median(delays):.1f} ms"
    return Row(work, ours, "", f"{worst:.1f} ms at worst", f"{FIRST_MS} ms", worst <= FIRST_MS)


def _cost(client: Client, game: str, rounds: int) -> Row:
    """In turns, so that a change in the machine's speed touches both alike."""
    route, pairs = f"/v1/games/{game}/search", []
    for _ in range(rounds):
        with client.stream(route, TIMED) as events:
            streamed = list(events)[-1][1]
        pairs.append(
            (streamed["stats"]["nodes"], client.post(route, TIMED).json()["stats"]["nodes"])
        )
    ours, plain = map(statistics.median, zip(*pairs, strict=True))
    cost = 1 - statistics.median(with_events / without for with_events, without in pairs)
    work = f"Nodes in {TIMED['time_ms']} ms, streamed: {game}"
    return Row(
        work, f"{ours:,.0f}", f"as JSON, {plain:,.0f}", f"{cost:.1%} fewer", "3%", cost < 0.03
    )
