"""One generation: self-play, a fit, and a match that decides whether the new network is kept."""

from pathlib import Path

import click
from training.network.arena import CPP, Arena
from training.network.fit import Network, fit
from training.network.sprt import sprt

from bestmove.cores import available_cores

WEIGHTS = {
    "five": CPP / "games/mnk/five/weights.inc",
}
COUNT = click.IntRange(min=1)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(WEIGHTS)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--games", type=COUNT, default=50_000, help="Games by the present network.")
@click.option("--nodes", type=COUNT, default=2_000, help="Nodes for each of their moves.")
@click.option("--epochs", type=COUNT, default=10, help="Passes over all the folder's games.")
@click.option("--pairs", type=COUNT, default=5_000, help="The most pairs of games in the match.")
@click.option("--match-nodes", type=COUNT, default=10_000, help="Nodes for each move of the match.")
@click.option("--cores", type=COUNT, default=available_cores())
@click.option(
    "--weights",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The network to improve, if not the game's own. A missing file starts from nothing.",
)
def main(
    game: str,
    folder: Path,
    games: int,
    nodes: int,
    epochs: int,
    pairs: int,
    match_nodes: int,
    cores: int,
    weights: Path | None,
) -> None:
    weights = weights or WEIGHTS[game]
    arena = Arena(game, folder, cores)
    old = Network.blank(arena.sizes)
    if weights.exists():
        old = Network.from_source(weights.read_text(encoding="utf-8"), arena.sizes)

    arena.self_play(old, games, nodes)
    samples = arena.samples()
    new = fit(old, samples, epochs)
    losses = f"{old.loss(samples):.5f} to {new.loss(samples):.5f}"
    click.echo(f"The loss on {len(samples.labels):,} positions went from {losses}.")

    verdict = sprt(arena.match(new, old, pairs, match_nodes))
    click.echo(verdict)
    if not verdict.accepted:
        raise SystemExit(1)
    weights.write_text(new.to_source(), encoding="utf-8")


if __name__ == "__main__":
    main()
