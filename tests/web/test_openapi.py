"""The OpenAPI document is true: its examples run, and Schemathesis cannot contradict it."""

import json
import os
import subprocess
import sys

import jsonschema
import pytest

from bestmove.web.routes import openapi
from support.server import running_server


@pytest.fixture(scope="module")
def document(server):
    return server.get("/openapi.json").json()


def examples(document):
    for path, item in document["paths"].items():
        if operation := item.get("post"):
            game = item.get("parameters", [{}])[0].get("example")
            for media_type, content in operation["requestBody"]["content"].items():
                for name, example in content.get("examples", {}).items():
                    yield path.format(game=game), operation, media_type, name, example["value"]


def untimed(answer):
    return answer | {"stats": answer.get("stats", {}) | {"time_ms": None}}


def test_every_example_runs_and_gives_the_answer_shown(server, document):
    compared = 0
    for route, operation, media_type, name, value in examples(document):
        body = (value if isinstance(value, str) else json.dumps(value)).encode()
        reply = server.post(route, body, {"Content-Type": media_type})
        assert reply.status == 200, (route, name, reply.text)
        assert not any("error" in row for row in reply.lines()), (route, name)
        promised = operation["responses"]["200"]["content"][reply.headers["Content-Type"]]
        if "$ref" in promised["schema"]:
            jsonschema.validate(reply.json(), promised["schema"] | document)
        if shown := promised.get("examples", {}).get(name):
            assert untimed(reply.json()) == untimed(shown["value"])
            compared += 1
    assert compared >= 2


def test_every_body_but_a_file_has_an_example(document):
    for item in document["paths"].values():
        for content in item.get("post", {}).get("requestBody", {}).get("content", {}).values():
            assert content.get("examples") or content["schema"]["format"] == "binary"


def test_every_example_is_answered_in_each_content_type(server, document):
    for route, operation, media_type, name, value in examples(document):
        for accepted in operation["responses"]["200"]["content"]:
            body = value.encode() if isinstance(value, str) else value
            reply = server.post(route, body, {"Content-Type": media_type, "Accept": accepted})
            if "games" in route and accepted == "image/svg+xml" and "algorithm" not in value:
                assert "alphabeta" in reply.problem()["detail"]
                continue
            assert (reply.status, reply.headers.get_content_type()) == (200, accepted), name
            assert "event: error" not in reply.text


def test_the_document_asks_for_a_key_only_where_one_is_needed(document):
    assert document["security"] == []
    guarded = openapi.document(keys_required=True)
    assert guarded["security"] == [{"key": []}]
    assert guarded["paths"]["/healthz"]["get"]["security"] == []


def test_schemathesis_finds_no_fault(tmp_path):
    checks = [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
        "response_schema_conformance",
    ]
    hooks = tmp_path / "hooks.py"
    hooks.write_text(
        "import schemathesis\nschemathesis.serializer.alias('application/x-ndjson', 'text/plain')"
    )
    with running_server(max_time_ms=20, cores=4, table_mb=1) as server:
        result = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
                *("--checks", ",".join(checks), "--phases", "examples,fuzzing"),
                *("--max-examples", "25", "--seed", "1", "--suppress-health-check", "all"),
            ],
            cwd=tmp_path,
            env=os.environ | {"SCHEMATHESIS_HOOKS": hooks.stem},
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        assert sum(line.get("status") == 200 for line in server.log()) > 25
