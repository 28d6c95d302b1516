"""One generation: self-play, a fit, and a match that decides whether the new network is kept."""

from pathlib import Path

import click
import numpy as np
from training.network.arena import Arena
from training.network.courses import COURSES
from training.network.fit import error, fit
from training.network.sprt import sprt
from training.network.weights import from_source, to_source, widened

from bestmove.cores import available_cores

COUNT = click.IntRange(min=1)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(COURSES)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(min=0), default=50_000, help="Games to play.")
@click.option("--nodes", type=COUNT, default=1_000, help="Nodes for each of their moves.")
@click.option("--epochs", type=COUNT, default=8, help="Passes over all the folder's games.")
@click.option("--afresh", is_flag=True, help="Start the fit from random weights.")
@click.option("--pairs", type=COUNT, default=5_000, help="The most pairs of games in the match.")
@click.option("--match-nodes", type=COUNT, default=2_000, help="Nodes for each move of the match.")
@click.option("--cores", type=COUNT, default=available_cores())
@click.option(
    "--weights",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The network to improve, if not the game's own. A missing file scores everything 0.",
)
def main(
    game: str,
    folder: Path,
    games: int,
    nodes: int,
    epochs: int,
    afresh: bool,
    pairs: int,
    match_nodes: int,
    cores: int,
    weights: Path | None,
) -> None:
    course = COURSES[game]
    weights = weights or course.weights
    arena = Arena(game, folder, cores)
    old = from_source(weights.read_text(encoding="utf-8")) if weights.exists() else arena.blank
    if len(old) == arena.sizes._replace(hidden=arena.sizes.hidden // 2).weights:
        old = widened(old, arena.sizes)
    if len(old) != arena.sizes.weights:
        raise click.ClickException(f"{weights} is for a network of another size. Delete it first.")

    arena.self_play(old, games, nodes)
    if not arena.records():
        raise click.ClickException(f"{folder} holds no games of {game}.")
    samples = arena.samples(course.foresight)
    rows = np.arange(len(samples.table))
    held_out = rows // 2_000 % 40 == 0  # in long runs, since a game's positions are alike
    start = arena.blank if afresh else old
    new = fit(start, arena.sizes, samples, rows[~held_out], epochs, course.schedule)
    before, after = (error(each, arena.sizes, samples, rows[held_out]) for each in (old, new))
    click.echo(
        f"{len(rows):,} positions. The held-out error went from {before:.5f} to {after:.5f}."
    )

    verdict = sprt(arena.match(new, old, pairs, match_nodes))
    click.echo(verdict)
    if not verdict.accepted:
        raise SystemExit(1)
    weights.write_text(to_source(new), encoding="utf-8")


if __name__ == "__main__":
    main()
