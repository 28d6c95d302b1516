"""`bestmove match`."""

import re
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from bestmove.cli.games import GAME, HELP
from bestmove.errors import InvalidRequestError
from bestmove.games.requests import GameRequest, SearchRequest
from bestmove.learning.library import match
from bestmove.reading.validation import convert


@click.command("match", context_settings={"show_default": True}, epilog=HELP)
@click.argument("game", type=GAME)
@click.argument("first")
@click.argument("second")
@click.option("--games", type=int, default=100, help="Each opening is played twice.")
@click.option("--seed", type=int, default=0, help="Seeds the openings, levels and variety.")
@click.option("--options", metavar="NAME=N,...", multiple=True, help="Such as the board's size.")
@click.option("--workers", type=int, help="Games at once.  [default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print the whole answer, with every game.")
def command(
    game: str, first: str, second: str, options: tuple[str, ...], as_json: bool, **fields: Any
) -> None:
    """Play a match, and say how FIRST did.

    A player is some fields of a search, with a model if wanted: model=my.model,time_ms=50. With
    model=none it is the untrained engine.
    """
    if options:
        fields["options"] = convert({"options": [*options]}, GameRequest, from_text=True).options
    players = _read_player(first), _read_player(second)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Games", total=fields["games"])
        answer = match(game, *players, on_progress=lambda _: progress.advance(task), **fields)
    click.echo(msgspec.json.encode(answer) if as_json else repr(answer))


def _read_player(text: str) -> dict[str, Any]:
    """A separator counts only before a name, since a model's path may hold any."""
    before, *parts = re.split(r"(?:^|[,;\s])\s*(\w[\w-]*)\s*=", text)
    names = [name.lower().replace("-", "_") for name in parts[::2]]
    if before.strip() or not names or len(set(names)) < len(names):
        raise InvalidRequestError(
            f'Write the player "{text[:100]}" like model=my.model,time_ms=50, with each field once.'
        )
    texts = dict(zip(names, (value.strip(" ,;") for value in parts[1::2]), strict=True))
    model = {"model": texts.pop("model")} if "model" in texts else {}
    request = convert(texts, SearchRequest, from_text=True)
    return {name: getattr(request, name) for name in texts} | model
