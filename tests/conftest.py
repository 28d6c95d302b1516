import pytest

from support.server import running_server


@pytest.fixture(scope="session")
def server():
    """The service with its default settings, but patient, so that a slow machine fails no test."""
    with running_server(max_wait_ms=60_000, max_time_ms=300_000) as running:
        yield running
