"""Settings, and the count of cores."""

import os

import pytest

from bestmove.cores import available_cores
from bestmove.web.settings import SettingError, Settings, read_settings
from support import ROOT, run_cli
from support.server import environment


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("BESTMOVE_PORT", "tcp://10.0.0.1:80"),
        ("BESTMOVE_HOST", "two words"),
        ("BESTMOVE_CORES", "-7"),
        ("BESTMOVE_WORKERS", "1.5"),
        ("BESTMOVE_TABLE_MB", "64MB"),
        ("BESTMOVE_MAX_TIME_MS", "nan"),
        ("BESTMOVE_MAX_WAIT_MS", "-1"),
        ("BESTMOVE_LOG_LEVEL", "loud"),
        ("BESTMOVE_CORS_ORIGINS", "teach.example"),
        ("BESTMOVE_API_KEYS", ""),
        ("BESTMOVE_API_KEYS", "fine,sécret"),
        ("BESTMOVE_API_KEY", "misspelt"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_shown(variable, value):
    with pytest.raises(SettingError, match=f"^{variable} ") as raised:
        read_settings({variable: value})
    assert not value or value not in raised.value.detail


def test_settings_are_read_as_people_write_them():
    settings = read_settings(
        {
            "BESTMOVE_LOG_LEVEL": "WARNING\r",
            "BESTMOVE_CORES": " 3 ",
            "BESTMOVE_PORT": "",
            "BESTMOVE_API_KEYS": "One, two\n",
            "BESTMOVE_SERVICE_HOST": "set by Kubernetes",
            "PORT": "80",
        }
    )
    assert settings == Settings(log_level="warning", cores=3, api_keys=("One", "two"))
    assert (settings.host, settings.port) == ("127.0.0.1", 8000)


@pytest.mark.parametrize("setting", [{"cores": "many"}, {"games": "nim=no_such_module:Nim"}])
def test_a_bad_setting_stops_the_server(setting):
    result = run_cli("serve", "--port", 0, env=environment(**setting))
    assert result.returncode == 2
    assert f"BESTMOVE_{next(iter(setting)).upper()}" in result.stderr


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "deploy.md").read_text(encoding="utf-8")
    assert [
        it for it in Settings.__struct_fields__ if f"| `BESTMOVE_{it.upper()}`" not in page
    ] == []


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "250000 100000"}, 2),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 16),
        ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "800000 100000"}, 3),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
        (
            "4:memory:/\n3:cpu,cpuacct:/docker/id",
            {"cpu,cpuacct/cpu.cfs_quota_us": "400000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            4,
        ),
    ],
)
def test_cgroup_quotas_limit_the_cores(tmp_path, monkeypatch, membership, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert available_cores(tmp_path) == expected
