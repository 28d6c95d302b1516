"""`bestmove match`."""

import contextlib
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click
import msgspec
from rich import console, progress

from bestmove.cli.games import GAME, HELP
from bestmove.cli.output import OUTPUT_PATH, writing
from bestmove.errors import Error, InvalidRequestError
from bestmove.games.requests import GameRequest, SearchRequest
from bestmove.learning.answers import GameRecord
from bestmove.learning.export import FORMATS, Export, Format
from bestmove.learning.match import Match
from bestmove.learning.tally import GAIN, elo_at
from bestmove.reading.validation import convert

INTERRUPTED = 130
_STANDARD_OUTPUT = Path("-")


@click.command("match", epilog=HELP)
@click.argument("game", type=GAME)
@click.argument("first")
@click.argument("second")
@click.option(
    "--games",
    type=int,
    help="Each opening is played twice.  [default: 100, or as many as --sprt needs]",
)
@click.option(
    "--sprt",
    type=float,
    is_flag=False,
    flag_value=elo_at(0.5 + GAIN),
    metavar="[ELO]",
    help="Stop once it is clear whether FIRST is so much stronger, by default 14 Elo.",
)
@click.option("--seed", type=int, default=0, help="Seeds the openings, levels and variety.")
@click.option("--options", metavar="NAME=N,...", multiple=True, help="Such as the board's size.")
@click.option("--workers", type=int, help="Games at once.  [default: one for each core]")
@click.option(
    "-o",
    "--output",
    type=OUTPUT_PATH,
    help="Write the games: .pgn, .pdn, .jsonl or .parquet, or - for JSON Lines on standard output.",
)
@click.option("--each-move", is_flag=True, help="Write a row for each move, not for each game.")
@click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole answer, with every game.")
def command(
    game: str,
    first: str,
    second: str,
    options: tuple[str, ...],
    output: Path | None,
    each_move: bool,
    overwrite: bool,
    as_json: bool,
    **fields: Any,
) -> None:
    """Play a match, and say how FIRST did. Ctrl-C gives the result so far.

    A player is some fields of a search, with a model if wanted: model=my.model,time_ms=50. With
    model=none it is the untrained engine.
    """
    if each_move and not output:
        raise click.UsageError("--each-move needs -o.")
    if options:
        fields["options"] = convert({"options": [*options]}, GameRequest, from_text=True).options
    players = _read_player(first), _read_player(second)
    match, records = Match(game, *players, **fields), list[GameRecord]()
    is_piped = output == _STANDARD_OUTPUT
    with contextlib.ExitStack() as cleanup:
        listeners: list[Callable[[GameRecord], None]] = [records.append] if as_json else []
        if output:
            export = Export(match.arena, (first, second), _format_of(output), each_move)
            _check_output(output, overwrite, [p["model"] for p in players if "model" in p])
            listeners.append(cleanup.enter_context(_written(export, output)))
        if sys.stderr.isatty() and not (is_piped and sys.stdout.isatty()):
            total = fields["games"] if fields["sprt"] else match.games
            listeners.append(cleanup.enter_context(_progress(match, total)))
        stop = cleanup.enter_context(_stopping())
        for record in cleanup.enter_context(contextlib.closing(match.play(stop.is_set))):
            for listen in listeners:
                listen(record)
    answer = match.answer(records)
    click.echo(msgspec.json.encode(answer) if as_json else repr(answer), err=is_piped)
    if fields["sprt"] and not as_json:
        click.echo(_verdict(answer.stronger, fields["sprt"]), err=is_piped)
    if stop.is_set():
        click.echo(f"Stopped after {answer.wins + answer.draws + answer.losses:,} games.", err=True)
        sys.exit(INTERRUPTED)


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


def _format_of(output: Path) -> Format:
    if form := "jsonl" if output == _STANDARD_OUTPUT else FORMATS.get(output.suffix.lower()):
        return form
    raise Error(f"The output's name must end in one of {', '.join(FORMATS)}.")


def _check_output(output: Path, overwrite: bool, models: list[str]) -> None:
    with writing(output):
        if output == _STANDARD_OUTPUT or not output.is_file():
            return
        paths = (Path(model).expanduser() for model in models)
        if any(path.exists() and output.samefile(path) for path in paths):
            raise Error("The output is a player's model. Choose another file.")
        if output.stat().st_size and not overwrite:
            raise Error(f"{output} exists. --overwrite replaces it.")


@contextlib.contextmanager
def _written(export: Export, output: Path) -> Iterator[Callable[[GameRecord], None]]:
    # click ends quietly if the reader of standard output has seen enough.
    reporting = contextlib.nullcontext() if output == _STANDARD_OUTPUT else writing(output)
    with reporting, click.open_file(output, "wb") as file, export.to(file) as write:
        yield write


@contextlib.contextmanager
def _progress(match: Match, total: int | None) -> Iterator[Callable[[GameRecord], None]]:
    columns = (
        progress.BarColumn(bar_width=15),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}"),
    )
    screen = console.Console(stderr=True)
    with progress.Progress(*columns, console=screen, transient=True, refresh_per_second=2) as bar:
        task = bar.add_task("", total=total)
        yield lambda _: bar.update(task, advance=1, description=repr(match.answer([])))


@contextlib.contextmanager
def _stopping() -> Iterator[threading.Event]:
    """A first signal only sets this, so that no game is half written. A second one interrupts."""
    stop = threading.Event()

    def handle(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    with contextlib.ExitStack() as cleanup:
        for number in (signal.SIGINT, signal.SIGTERM):
            cleanup.callback(signal.signal, number, signal.signal(number, handle))
        yield stop


def _verdict(stronger: bool | None, elo: float) -> str:
    return {
        True: "The first player is stronger.",
        False: f"The first player is not {elo:.0f} Elo stronger.",
        None: "The games ended before the test could tell.",
    }[stronger]
