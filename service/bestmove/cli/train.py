"""`bestmove train`."""

from pathlib import Path
from typing import Any

import click

from bestmove.cli.games import GAME, HELP
from bestmove.learning.library import train


@click.command("train", context_settings={"show_default": True}, epilog=HELP)
@click.argument("game", type=GAME)
@click.option(
    "-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: GAME.model]"
)
@click.option("--minutes", type=float, default=10, help="About how long to take.")
@click.option("--workers", type=int, help="Games at once.  [default: one for each core]")
@click.option("--seed", type=int, help="Seeds the openings and the random moves.")
@click.option("--games", type=int, help="End self-play after this many.")
@click.option("--nodes", type=int, default=500, help="For each move of self-play.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder that keeps the games of self-play. Those already there are learned from too.",
)
@click.option("--afresh", is_flag=True, help="Start the fit from random weights.")
def command(game: str, out: Path | None, **fields: Any) -> None:
    """Learn a game from self-play, and write its model.

    Training goes on from the model at --out, or else from the game's own. A new network is kept
    only if it wins a match against that one.
    """
    out = out or Path(f"{game.rpartition(':')[2]}.model")
    answer = train(game, out, on_progress=lambda line: click.echo(line, err=True), **fields)
    holds = "a new network" if answer.improved else "no new network"
    click.echo(f"The model is in {out}, with {holds}.")
