"""Fits the `probe_error` of a game that uses ProbCut, to positions from its games in FOLDER."""

from pathlib import Path

import click
import numpy as np
from training.network.arena import Arena
from training.network.courses import COURSES

RECORD_FILES = 2


@click.command(help=__doc__)
@click.argument("game", type=click.Choice(["othello"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(game: str, folder: Path) -> None:
    arena = Arena(game, folder, cores=1)
    if not (records := arena.records()):
        raise click.ClickException(f"{folder} holds no games of {game}.")
    ply, gap, error = arena.probes(COURSES[game].shipped(), records[-RECORD_FILES:]).T
    # The mean size of a normal error is this much less than its standard deviation.
    deviations = np.abs(error) * np.sqrt(np.pi / 2)
    terms = np.column_stack([np.ones_like(ply), ply, gap])
    base, by_ply, by_gap = np.linalg.lstsq(terms, deviations)[0]
    click.echo(f"{base:.0f} + {by_ply:.1f} × ply + {by_gap:.0f} × (depth − probe depth)")


if __name__ == "__main__":
    main()
