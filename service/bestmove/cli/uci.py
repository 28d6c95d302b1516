"""`bestmove uci`, which is also the program `bestmove-uci`."""

import sys

import click

from bestmove.cli import BadInput
from bestmove.errors import Error
from bestmove.games.catalog import list_games
from bestmove.uci.session import Session


@click.command("uci", context_settings={"help_option_names": ["-h", "--help"]})
def command() -> None:
    """Speak UCI, for chess interfaces and match runners."""
    try:
        list_games()  # A bad setting stops the start. Later, it would only fail every command.
    except Error as error:
        raise BadInput(error.detail) from None
    lines = (line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer)
    Session(sys.stdout).run(lines)
