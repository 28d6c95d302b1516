"""Clients generated with default settings pass a type check, and work against the service."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CLIENTS = Path(__file__).parent / "clients"
SCRIPTS = Path(sys.executable).parent


def run(folder, *command):
    variables = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def test_a_python_client(server, tmp_path):
    url = f"{server.url}/openapi.json"
    report = run(tmp_path, "openapi-python-client", "generate", "--url", url)
    assert "will not be generated" not in report
    assert "Unable to process" not in report
    project = tmp_path / "bestmove-client"
    shutil.copy(CLIENTS / "use.py", project)
    run(project, "mypy", "--strict", "--follow-imports", "silent", "use.py")
    run(project, "python", "use.py", server.url)


def test_a_typescript_client(server, tmp_path):
    if not (CLIENTS / "node_modules").exists() and not os.environ.get("CI"):
        pytest.skip("run npm ci --prefix tests/web/clients")
    (tmp_path / "node_modules").symlink_to(CLIENTS / "node_modules")
    for name in ("package.json", "use.ts"):
        shutil.copy(CLIENTS / name, tmp_path)
    tools = tmp_path / "node_modules" / ".bin"
    run(tmp_path, tools / "openapi-typescript", f"{server.url}/openapi.json", "-o", "bestmove.ts")
    run(tmp_path, tools / "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "use.ts")
    run(tmp_path, "node", "-e", f"import('./use.js').then(it => it.use('{server.url}'))")
