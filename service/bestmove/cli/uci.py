"""bestmove uci"""

import sys

import click

from bestmove.uci.session import Session


@click.command("uci")
def command() -> None:
    """Speak UCI, for chess interfaces and match runners."""
    lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
    Session(sys.stdout).run(lines)
