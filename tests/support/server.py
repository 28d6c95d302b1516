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
FOREVER_MS = 3_600_000
SEARCH = "/v1/games/connect4/search"
ENDLESS = {"algorithm": "minimax"}
NGINX_CONF = Path(__file__).resolve().parents[2] / "deploy" / "nginx.conf"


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

    @contextmanager
    def stream(self, path, body):
        """The server-sent events of a POST, as (name, data), each as it arrives."""
        connection = self.start("POST", path, body, {"Accept": "text/event-stream"})
        with closing(connection), connection.getresponse() as response:
            assert response.headers.get_content_type() == "text/event-stream", response.read()
            yield _events(response)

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

    def cpu_seconds(self):
        return {worker: sum(worker.cpu_times()[:2]) for worker in self.workers()}

    def is_still(self):
        return not any(worker.cpu_percent(0.05) for worker in self.workers())

    def occupy(self, body=ENDLESS, route=SEARCH, headers=None):
        """Starts a long search. Returns its connection and its worker, once it is running."""
        before = self.cpu_seconds()
        connection = self.start("POST", route, body, headers)

        def searching():
            now = self.cpu_seconds()
            return [worker for worker in now if now[worker] - before.get(worker, 0) > 0.05]

        return connection, wait_until(searching, "the search to start")[0]

    def probe(self):
        """The reply to a tiny search."""
        return self.post("/v1/trees/search", {"tree": [1, 2]})

    def wait_for_status(self, status):
        wait_until(lambda: self.probe().status == status, f"a search to get {status}")


def _events(lines):
    for name, data, blank in zip(lines, lines, lines, strict=True):
        assert (name[:7], data[:6], blank) == (b"event: ", b"data: ", b"\n")
        yield name[7:-1].decode(), json.loads(data[6:])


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


@contextmanager
def running_behind_nginx(server, prefix="/"):
    """A client of deploy/nginx.conf, which is changed only in its addresses and its folder."""
    with socket.create_server((HOST, 0)) as free:
        proxy = Client(free.getsockname()[1])

    def answers():
        with suppress(ConnectionError):
            return proxy.get("/healthz")

    with tempfile.TemporaryDirectory() as folder:
        text = NGINX_CONF.read_text().replace("service:8000", f"{HOST}:{server.port}")
        text = text.replace("listen 8080", f"listen {HOST}:{proxy.port}")
        if prefix != "/":
            text = text.replace("location / {", f"location {prefix} {{")
            text = text.replace("http://bestmove;", "http://bestmove/;")
        config = Path(folder, "nginx.conf")
        config.write_text(text.replace("/tmp/", f"{folder}/"))
        command = ["nginx", "-e", "stderr", "-c", config]
        subprocess.run([*command, "-q", "-t"], check=True)
        with subprocess.Popen([*command, "-g", "daemon off; master_process off;"]) as process:
            try:
                wait_until(answers, "nginx")
                yield proxy
            finally:
                process.terminate()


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
