"""The real service, under gunicorn, on a free loopback port."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HOST = "127.0.0.1"
PATIENCE_S = 60


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @classmethod
    def read(cls, response):
        return cls(response.status, response.headers, response.read())

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)

    def lines(self):
        return [json.loads(line) for line in self.body.splitlines()]

    def problem(self):
        """The body, which must be a whole RFC 9457 problem."""
        assert self.headers["Content-Type"] == "application/problem+json", self.text
        problem = self.json()
        assert problem["status"] == self.status
        assert all(problem[name] for name in ("title", "code", "detail"))
        return problem

    def refusal(self):
        return self.status, self.problem()["code"]


@dataclass
class Client:
    """Sends each request on a connection of its own."""

    port: int

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def connect(self):
        return http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE_S)

    def start(self, method, path, body=None, headers=None):
        """Sends a request, for `finish`: a dict as JSON, bytes as such, an iterator in chunks."""
        headers = dict(headers or {})
        if isinstance(body, dict):
            body = json.dumps(body).encode()
            headers.setdefault("Content-Type", "application/json")
        connection = self.connect()
        connection.request(method, path, body, headers)
        return connection

    def request(self, method, path, body=None, headers=None):
        return finish(self.start(method, path, body, headers))

    def send_raw(self, data, *, then_close=False):
        """Sends these very bytes, and reads one reply."""
        with socket.create_connection((HOST, self.port), PATIENCE_S) as raw:
            raw.sendall(data)
            if then_close:
                raw.shutdown(socket.SHUT_WR)
            with http.client.HTTPResponse(raw) as response:
                response.begin()
                return Reply.read(response)

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, body, headers=None):
        return self.request("POST", path, body, headers)


@dataclass
class Server(Client):
    process: subprocess.Popen
    log_path: Path

    def log(self):
        """The whole lines logged so far."""
        return [json.loads(line) for line in self.log_path.read_text().split("\n")[:-1]]

    def workers(self):
        return psutil.Process(self.process.pid).children()


def finish(connection):
    with closing(connection):
        return Reply.read(connection.getresponse())


def wait_until(condition, what="the condition"):
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


def environment(**settings):
    """This environment with these settings (`cores=1` is BESTMOVE_CORES) and no others."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("BESTMOVE_") or name == "BESTMOVE_PORTABLE"
    }
    return kept | {f"BESTMOVE_{name.upper()}": str(value) for name, value in settings.items()}


@contextmanager
def running_server(*, env=None, command=(sys.executable, "-m", "bestmove", "serve"), **settings):
    """Runs the service with these settings, and `env` for other variables such as PYTHONPATH."""
    variables = environment(**{"host": HOST, "port": 0, "drain_ms": 0, **settings}) | (env or {})
    with tempfile.NamedTemporaryFile(prefix="bestmove-log-") as log:
        process = subprocess.Popen(command, env=variables, stderr=log, start_new_session=True)
        try:
            path = Path(log.name)
            server = Server(wait_until(lambda: _port(process, path), "a port"), process, path)
            server.get("/healthz")
            yield server
        finally:
            _stop(process)


def _port(process, log_path):
    if process.poll() is not None:
        raise RuntimeError(f"the server did not start:\n{log_path.read_text()}")
    sockets = psutil.Process(process.pid).net_connections("tcp")
    return next((each.laddr.port for each in sockets if each.status == "LISTEN"), None)


def _stop(process):
    process.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
