"""Small requests a second, beside a bare Flask echo or another installation of bestmove.

For the latter: python -m benchmarks.serving.throughput OTHER/.venv/bin/python
"""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from tests.support.server import Server, running_server

from benchmarks.report import HEADER, Row, as_markdown

CONNECTIONS = 16

SMALL_REQUESTS = {
    "a small tree": ("/v1/trees/search", {"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}),
    "a solved tic-tac-toe position": (
        "/v1/games/tictactoe/search",
        {"position": "X../.O./...", "solve": True},
    ),
}
CHESS_REQUESTS = {
    "chess at depth 1": ("/v1/games/chess/search", {"moves": "e4 e5 Nf3", "depth": 1}),
    "a chess position": ("/v1/games/chess/position", {"moves": "e4 e5 Nf3"}),
}


def beside_echo(scale: float) -> Iterator[Row]:
    command = (sys.executable, "-m", "benchmarks.serving.echo")
    return _race(SMALL_REQUESTS, "a Flask echo", command, 0.6, scale)


def beside_installation(python: str, scale: float) -> Iterator[Row]:
    command = (python, "-I", "-m", "bestmove", "serve")
    return _race(SMALL_REQUESTS | CHESS_REQUESTS, "the other", command, 0.9, scale)


def _race(
    requests: dict[str, Any], peer: str, command: tuple[str, ...], target: float, scale: float
) -> Iterator[Row]:
    if not shutil.which("wrk"):
        raise SystemExit("The service's benchmark needs wrk: apt-get install wrk")
    seconds, rounds = max(1, round(5 * scale)), 5 if scale >= 1 else 1
    with running_server() as server, running_server(command=command) as other:
        for name, request in requests.items():
            # In turns, so that a change in the machine's speed touches both alike.
            figures = [
                (*_wrk(server, *request, seconds), *_wrk(other, *request, seconds))
                for _ in range(rounds)
            ]
            ours, our_us, theirs, their_us = map(statistics.median, zip(*figures, strict=True))
            yield Row(
                f"Requests a second, {CONNECTIONS} connections: {name}",
                f"{ours:,.0f} ({our_us:.0f} µs of CPU each)",
                f"{peer}, {theirs:,.0f} ({their_us:.0f} µs)",
                f"{ours / theirs:.0%}",
                f"{target:.0%}",
                ours >= target * theirs,
            )


def _wrk(server: Server, route: str, body: dict[str, Any], seconds: int) -> tuple[float, float]:
    """Successful requests a second, and the workers' microseconds of CPU for each."""
    before = sum(server.cpu_seconds().values())
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(
            f'wrk.method = "POST"\nwrk.body = [==[{json.dumps(body)}]==]\n'
            'wrk.headers["Content-Type"] = "application/json"\n'
        )
        script.flush()
        options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "-s", script.name]
        report = subprocess.check_output(["wrk", *options, server.url + route], text=True)

    def figure(pattern: str) -> float:
        return sum(map(float, re.findall(pattern, report)))

    sent = figure(r"(\d+) requests in")
    answered = sent - figure(r"Non-2xx or 3xx responses: (\d+)")
    cpu_s = sum(server.cpu_seconds().values()) - before
    return figure(r"Requests/sec: +([\d.]+)") * answered / sent, cpu_s / answered * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.serving.throughput", description=__doc__
    )
    parser.add_argument(
        "python", nargs="?", help="the other installation's; the default is the echo"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the work to do")
    arguments = parser.parse_args()
    python, scale = arguments.python, arguments.scale
    print(HEADER, flush=True)
    for row in beside_installation(python, scale) if python else beside_echo(scale):
        print(as_markdown(row), flush=True)


if __name__ == "__main__":
    main()
