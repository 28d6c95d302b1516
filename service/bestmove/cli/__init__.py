"""The `bestmove` command. Each subcommand is a module here that defines `command`."""

import importlib

import click

from bestmove import _core
from bestmove.errors import Error

COMMANDS = [
    "serve",
    "tree",
    "lab",
    "experiment",
    "exercises",
    "mark",
    "search",
    "review",
    "perft",
    "uci",
    "batch",
    "train",
    "match",
    "tables",
    "crosscheck",
]


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Imports only the subcommand that runs, and reports bad input with exit status 2."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Error as error:
            raise BadInput(error.detail) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bestmove", message=f"bestmove %(version)s ({_core.VARIANT})")
def main() -> None:
    """Find the best move in a game tree or a game position."""
