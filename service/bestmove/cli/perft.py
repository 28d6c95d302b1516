"""`bestmove perft`."""

from typing import Any

import click
import msgspec

from bestmove.cli.fields import PositionCommand, given, request_options
from bestmove.cli.games import GAME, HELP
from bestmove.games.library import perft_by_move
from bestmove.games.requests import GameRequest
from bestmove.reading.validation import convert


@click.command("perft", cls=PositionCommand, epilog=HELP)
@click.argument("game", type=GAME)
@click.argument("depth", type=int)
@click.argument("position", required=False)
@request_options(GameRequest, skip=["position"])
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
def command(game: str, depth: int, as_json: bool, **fields: Any) -> None:
    """Count the move paths of DEPTH plies, for each first move. The total is the last line."""
    paths = perft_by_move(game, depth, convert(given(fields), GameRequest, from_text=True))
    total = sum(paths.values()) if depth else 1
    if as_json:
        click.echo(msgspec.json.encode({"moves": paths, "total": total}))
        return
    for move, count in paths.items():
        click.echo(f"{move}: {count}")
    click.echo(total)
