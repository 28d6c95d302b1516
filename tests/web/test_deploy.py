"""The files in deploy/, each checked by its own tool, and nginx run in front of the service."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from bestmove.web.settings import Settings, read_settings
from support import ROOT
from support.memory import bound_mb
from support.server import running_behind_nginx, running_server, wait_until

DEPLOY = ROOT / "deploy"
SCRIPTS = Path(sys.executable).parent


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def output_of(*command):
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def longest_stop_s(settings):
    return (settings.drain_ms + settings.max_time_ms) / 1000 + 10


def test_the_compose_file_is_valid_and_publishes_only_nginx():
    compose = (tool("docker-compose"), "-f", DEPLOY / "compose.yaml", "--profile", "*")
    services = json.loads(output_of(*compose, "config", "--format", "json"))["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]
    assert services["worker"]["profiles"] == ["cluster"]
    assert float(services["service"]["stop_grace_period"][:-1]) > longest_stop_s(Settings())


def test_the_kubernetes_manifests_are_valid():
    manifests = sorted(set((DEPLOY / "kubernetes").iterdir()) - set(DEPLOY.rglob("kustomization*")))
    report = output_of(SCRIPTS / "kubernetes-validate", "--strict", *manifests)
    assert report.count("passed for resource") == len(manifests) == 4


def test_kustomize_builds_a_deployment_that_fits_the_service():
    built = yaml.safe_load_all(output_of(tool("kubectl"), "kustomize", DEPLOY / "kubernetes"))
    (pod,) = [it["spec"]["template"]["spec"] for it in built if it["kind"] == "Deployment"]
    (container,) = pod["containers"]
    assert container["image"] == f"bestmove:{version('bestmove')}"
    settings = read_settings({it["name"]: it["value"] for it in container["env"] if "value" in it})
    assert pod["terminationGracePeriodSeconds"] > longest_stop_s(settings)


def test_a_pod_may_use_the_memory_that_the_manual_states():
    deployment = yaml.safe_load((DEPLOY / "kubernetes" / "deployment.yaml").read_text())
    resources = deployment["spec"]["template"]["spec"]["containers"][0]["resources"]
    bound = bound_mb(Settings(), cores=int(resources["requests"]["cpu"]))
    assert f"**{bound:,.0f}**" in (ROOT / "docs" / "deploy.md").read_text()
    assert int(resources["limits"]["memory"].removesuffix("Gi")) * 1024 >= bound


def test_the_systemd_unit_is_valid_and_confined(tmp_path):
    unit = tmp_path / "bestmove.service"
    unit.write_text((DEPLOY / unit.name).read_text().replace("/opt/bestmove/bin", str(SCRIPTS)))
    assert unit.name not in output_of(tool("systemd-analyze"), "verify", unit)
    output_of(tool("systemd-analyze"), "security", "--offline=yes", "--threshold=20", unit)


def test_the_images_health_check_tells_a_live_service_from_none():
    check = re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", (DEPLOY / "Dockerfile").read_text(), re.S)

    def passes(port):
        command = [sys.executable, *json.loads(check[1])[1:]]
        variables = {"BESTMOVE_PORT": str(port)}
        return not subprocess.run(command, env=variables, capture_output=True).returncode

    with running_server() as server:
        assert passes(server.port)
    assert not passes(server.port)


@pytest.fixture
def proxy(server):
    tool("nginx")
    with running_behind_nginx(server) as running:
        yield running


@pytest.mark.parametrize(
    ("head", "refusal"),
    [
        (f"GET /v1/games/mnk/search?moves={'a1' * 5000} HTTP/1.1", (414, "too_large")),
        (f"GET / HTTP/1.1\r\nCookie: {'c' * 10_000}", (431, "too_large")),
        ("POST /v1/batch HTTP/1.1\r\nContent-Length: -1", (400, "malformed_request")),
        ("POST /v1/batch HTTP/1.1\r\nTransfer-Encoding: gzip", (400, "malformed_request")),
        ("GET /../x HTTP/1.1", (400, "malformed_request")),
        ("GET /.problem/url HTTP/1.1", (404, "not_found")),
    ],
    ids=["URL", "header", "length", "encoding", "path", "internal"],
)
def test_what_nginx_refuses_is_a_problem_too(proxy, head, refusal):
    assert proxy.send_raw(f"{head}\r\nHost: test\r\n\r\n".encode()).refusal() == refusal


def test_nginx_passes_events_on_as_they_come(proxy):
    route, body = "/v1/games/connect4/search", {"time_ms": 3_600_000, "depth": 99}
    with proxy.stream(route, body) as events:
        assert next(events)[0] == "progress"


def test_the_service_works_behind_nginx():
    tool("nginx")
    trees, search = "/v1/trees/search", "/v1/games/connect4/search"
    settings = {"cores": 1, "max_time_ms": 3_600_000, "max_wait_ms": 1000}
    with running_server(**settings) as server, running_behind_nginx(server) as proxy:
        large = proxy.post(trees, b'{"tree": [[3, 5], [2, 9]]}'.ljust(2**22), {"X-Request-ID": "a"})
        assert (large.json()["value"], large.headers["X-Request-ID"]) == (3, "a")
        assert proxy.get("/metrics").refusal() == (404, "not_found")
        assert proxy.get("/v1/games/go/search").refusal() == (404, "unknown_game")
        oversized = proxy.post(trees, b"", {"Content-Length": str(10**10)})
        assert oversized.refusal() == (413, "too_large")

        rows = b'{"tree": 7}\n{"game": "connect4", "algorithm": "minimax"}\n'
        with closing(proxy.start("POST", "/v1/batch", rows)) as batch, batch.getresponse() as reply:
            assert json.loads(reply.readline())["value"] == 7

        with closing(proxy.start("POST", search, {"algorithm": "minimax"})):
            wait_until(lambda: proxy.post(search, {"time_ms": 10}).status == 503, "overload")
        wait_until(lambda: proxy.post(trees, {"tree": 7}).status == 200, "the search to stop")

        server.process.terminate()
        server.process.wait(30)
        assert proxy.get("/healthz").refusal() == (503, "overloaded")
