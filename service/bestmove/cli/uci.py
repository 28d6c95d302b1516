"""`bestmove uci`, which is also the program `bestmove-uci`."""

import sys

import click

from bestmove.uci.session import Session


@click.command("uci", context_settings={"help_option_names": ["-h", "--help"]})
def command() -> None:
    """Speak UCI, for chess interfaces and match runners."""
    lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
    Session(sys.stdout).run(lines)
