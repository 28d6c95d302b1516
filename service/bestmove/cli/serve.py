"""`bestmove serve`: the HTTP service."""

import os

import click

from bestmove.web.server.master import serve
from bestmove.web.settings import read_settings


@click.command("serve")
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The port; 0 picks a free one.  [default: 8000]"
)
def command(host: str | None, port: int | None) -> None:
    """Answer over HTTP. BESTMOVE_* variables hold the other settings."""
    flags = {"BESTMOVE_HOST": host, "BESTMOVE_PORT": port}
    given = {name: str(value) for name, value in flags.items() if value is not None}
    serve(read_settings({**os.environ, **given}))
