"""Matches each of the CHANGES to a game's selective search against the search as it is.

A change sets fields of Selectivity, as in `razoring=0` or `futility=60,late_moves=4`.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from training.network.arena import Arena
from training.network.courses import COURSES
from training.network.sprt import sprt

from bestmove.cores import available_cores

COUNT = click.IntRange(min=1)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(COURSES)))
@click.argument("changes", nargs=-1, required=True)
@click.option("--pairs", type=COUNT, default=5_000, help="The most pairs of games in a match.")
@click.option("--nodes", type=COUNT, default=5_000, help="Nodes for each move.")
@click.option("--cores", type=COUNT, default=available_cores())
def main(game: str, changes: tuple[str, ...], pairs: int, nodes: int, cores: int) -> None:
    weights = COURSES[game].shipped()
    with TemporaryDirectory() as folder:
        arena = Arena(game, Path(folder), cores)
        for change in changes:
            verdict = sprt(arena.match(weights, weights, pairs, nodes, change.split(",")))
            click.echo(f"{change}. {verdict}")


if __name__ == "__main__":
    main()
