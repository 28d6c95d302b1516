"""`bestmove tables`."""

from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from bestmove._core import games as core
from bestmove.errors import InvalidRequestError

MOST_PIECES = {
    name: most
    for game in core.describe_games()
    if (most := core.most_table_pieces(name := game["name"]))
}
DEFAULT_GAME = max(MOST_PIECES, key=MOST_PIECES.__getitem__, default=None)


@click.command("tables", epilog=f"The default GAME is {DEFAULT_GAME}, whose tables go furthest.")
@click.argument("game", type=click.Choice(list(MOST_PIECES), False), default=DEFAULT_GAME)
@click.option("--pieces", type=click.IntRange(min=2), help="[default: the most that GAME allows]")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="BESTMOVE_TABLES",
    show_envvar=True,
    required=True,
    help="Where the tables go. Searches use those in the folder that this variable names.",
)
def command(game: str, pieces: int | None, folder: Path) -> None:
    """Build a game's endgame tables, for up to so many pieces.

    Tables that are already in the folder are kept, so running the command again resumes it.
    """
    pieces = pieces or MOST_PIECES[game]
    if pieces > MOST_PIECES[game]:
        raise InvalidRequestError(f"Tables of {game} go up to {MOST_PIECES[game]} pieces.")
    folder = folder.expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidRequestError(f"Cannot make the folder {folder}: {error.strerror}.") from None

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=1)
        begun = set()

        def show(table: str, share: float) -> None:
            progress.update(task, description=table, completed=share)
            if not console.is_terminal and table not in begun:
                begun.add(table)
                click.echo(f"{share:4.0%} {table}", err=True)

        core.build_tables(game, pieces, folder, show)
    click.echo(f"The tables of {game} for up to {pieces} pieces are in {folder}.")
