"""`bestmove train`."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich import console, live, progress_bar, table

from bestmove.cli.games import GAME, HELP
from bestmove.cli.match import INTERRUPTED
from bestmove.cli.output import OUTPUT_PATH, check_output, check_plot, overwrite_option, writing
from bestmove.learning.answers import Strength, TrainAnswer
from bestmove.learning.library import prepare_training

if TYPE_CHECKING:
    from bestmove.learning.training import Training

_BARS = "▁▂▃▄▅▆▇█"


@click.command("train", context_settings={"show_default": True}, epilog=HELP)
@click.argument("game", type=GAME)
@click.option(
    "-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: GAME.model]"
)
@click.option("--minutes", type=float, default=10, help="About how long to take.")
@click.option("--workers", type=int, help="Games at once.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Play the games on this Dask cluster.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped, if there is one.")
@click.option("--plot", type=OUTPUT_PATH, help="Draw strength against time: .png, .svg or .pdf.")
@click.option("--seed", type=int, help="Seeds the openings and the random moves.")
@click.option("--games", type=int, help="End self-play after this many.")
@click.option("--nodes", type=int, help="For each move of self-play.  [default: chosen]")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder that keeps the games of self-play. Those already there are learned from too.",
)
@click.option("--afresh", is_flag=True, help="Start from random weights.")
@overwrite_option
def command(game: str, out: Path | None, plot: Path | None, overwrite: bool, **fields: Any) -> None:
    """Learn a game from self-play, and write its model.

    A network is kept only if it beats the untrained engine, and any model that is already at
    --out. Ctrl-C keeps the best so far.
    """
    out = out or Path(f"{game.rpartition(':')[2]}.model")
    if plot:
        check_plot(plot)
        check_output(plot, overwrite)
    screen = console.Console(
        stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True
    )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        training = prepare_training(game, out, screen.print, **fields)
        with _status(screen, training):
            answer = training.run()
    except KeyboardInterrupt:
        kept = f" The best model so far is in {out}, and --resume goes on." if out.exists() else ""
        click.echo(f"Stopped.{kept}", err=True)
        sys.exit(INTERRUPTED)
    click.echo(f"The model is in {out}. {_verdict(answer)}")
    if plot:
        from bestmove.cli.plot import save_strength

        with writing(plot):
            save_strength(answer.strength, game, plot)


def _verdict(answer: TrainAnswer) -> str:
    if answer.improved:
        return "It has a new network, which has beaten the engine that training began with."
    if answer.has_network:
        return "No new network was shown to be stronger, so it keeps the one that it had."
    why = "No network beat the untrained engine, so it" if answer.strength else "It"
    return f"{why} holds only the calibration."


def _status(screen: console.Console, training: "Training") -> live.Live:
    """A line that only a terminal shows."""

    def draw() -> table.Table:
        state, seconds, spent = training.state, training.time.seconds, training.time.spent()
        bar, left = progress_bar.ProgressBar(seconds, spent, width=20), max(0, seconds - spent)
        line = table.Table.grid(padding=(0, 2))
        clock = f"{left // 60:.0f}:{left % 60 // 1:02.0f} left"
        line.add_row(bar, clock, f"{state.games:,} games", _sparkline(state.strength))
        return line

    return live.Live(console=screen, get_renderable=draw, transient=True, refresh_per_second=2)


def _sparkline(strength: list[Strength]) -> str:
    if not strength:
        return ""
    ratings = [0, *(each.elo for each in strength[-30:])]
    low, span = min(ratings), max(ratings) - min(ratings) or 1
    bars = "".join(_BARS[round((elo - low) / span * (len(_BARS) - 1))] for elo in ratings)
    return f"{bars} {ratings[-1]:+.0f} Elo"
