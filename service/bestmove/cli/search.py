"""`bestmove search`."""

import contextlib
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import msgspec

from bestmove.cli.fields import PositionCommand, given, request_options
from bestmove.cli.games import GAME, HELP
from bestmove.cli.output import OUTPUT_PATH, check_output, overwrite_option, write_output
from bestmove.cli.pictures import ENDINGS, KINDS, blank_option, draw, ending
from bestmove.games.answers import MoveValue, SearchAnswer
from bestmove.games.pictures.searches import draw_search, scene_of_search
from bestmove.games.requests import SearchRequest
from bestmove.games.run import OnProgress, run_search
from bestmove.reading.validation import convert

STOPS = {
    "solved": "solved",
    "depth": "at the depth limit",
    "nodes": "at the node limit",
    "time": "out of time",
    "game_over": "the game is over",
}


@click.command("search", cls=PositionCommand, epilog=HELP)
@click.argument("game", type=GAME)
@click.argument("position", required=False)
@request_options(SearchRequest, skip=["position"])
@click.option("--json", "as_json", is_flag=True, help="Print the answer as HTTP gives it.")
@click.option(
    "-o",
    "--output",
    type=OUTPUT_PATH,
    metavar="FILE",
    help="Draw the search there instead. It needs --algorithm alphabeta or minimax.",
)
@blank_option
@overwrite_option
def command(
    game: str, as_json: bool, blank: bool, output: Path | None, overwrite: bool, **fields: Any
) -> None:
    """Search a position of GAME, by default its start."""
    request = convert(given(fields), SearchRequest, from_text=True)
    if output or blank:
        kind = KINDS.get(ending(output) or ".svg")
        if as_json or not kind:
            raise click.UsageError(f"A picture does not go with --json, and is one of: {ENDINGS}.")
        check_output(output, overwrite)
        if kind == "svg":
            write_output(output, draw_search(game, request, blank=blank).encode())
        else:
            write_output(output, draw(scene_of_search(game, request, blank=blank)[0], kind))
        return
    with _progress_line() as on_progress:
        answer = run_search(game, request, on_progress=on_progress)
    click.echo(msgspec.json.encode(answer) if as_json or answer.search_tree else _describe(answer))


@contextlib.contextmanager
def _progress_line() -> Iterator[OnProgress | None]:
    """On a terminal, one line shows the search so far, and is wiped at its end."""
    if not sys.stderr.isatty():
        yield None
        return

    def show(text: str) -> None:
        click.echo(f"\r\x1b[K{text[: shutil.get_terminal_size().columns - 1]}", nl=False, err=True)

    try:
        yield lambda so_far: show(
            f"depth {so_far.stats.depth}  value {so_far.value}  {' '.join(so_far.pv_text)}"
        )
    finally:
        show("")


def _describe(answer: SearchAnswer) -> str:
    stats, comparisons = answer.stats, answer.comparisons
    unpruned = comparisons.without_pruning
    lines = {
        "Best move": _with_text(answer.best_move or "none", answer.best_move_text),
        "Value": f"{answer.value} for {answer.to_move} ({_certainty(answer)})",
        "Win chance": ""
        if answer.outcome or answer.win_chance is None
        else f"{answer.win_chance:.0%}",
        "Draw chance": ""
        if answer.outcome or not answer.draw_chance
        else f"{answer.draw_chance:.0%}",
        "Line": " ".join(answer.pv),
        "Comparisons": f"{comparisons.with_pruning:,}"
        + (f" ({unpruned:,} without pruning)" if unpruned else ""),
        "Search": f"depth {stats.depth}, {stats.nodes:,} nodes, {stats.time_ms:g} ms, "
        + STOPS[answer.stop],
        "Seed": "" if answer.seed is None else str(answer.seed),
        "After": answer.after.position if answer.after else "",
    }
    text = [f"{name + ':':<13}{line}" for name, line in lines.items() if line]
    for move in answer.moves or ():
        text.append(f"{move.move:>8} {move.value:>8}  {_certainty(move):<24} {' '.join(move.pv)}")
    return "\n".join(text)


def _with_text(move: str, text: str | None) -> str:
    return move if text in (move, None) else f"{move} ({text})"


def _certainty(verdict: SearchAnswer | MoveValue) -> str:
    if verdict.outcome is None:
        return "an estimate"
    if not (plies := verdict.plies_to_end):
        return f"a {verdict.outcome}"
    unit = "ply" if plies == 1 else "plies"
    return f"a {verdict.outcome} {'in' if verdict.exact else 'within'} {plies} {unit}"
