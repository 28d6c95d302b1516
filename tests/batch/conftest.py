import pytest

from support.jobs import run_job


@pytest.fixture
def batch(tmp_path):
    """Runs a job on a file with this name and content."""

    def run(name, content, *flags, output="out.jsonl"):
        source = tmp_path / name
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_job(source, tmp_path / output, *flags)

    return run
