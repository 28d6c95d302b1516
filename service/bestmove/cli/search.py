"""`bestmove search`."""

from typing import Any

import click
import msgspec

from bestmove.cli.fields import PositionCommand, given, request_options
from bestmove.games.answers import MoveValue, SearchAnswer
from bestmove.games.requests import SearchRequest
from bestmove.games.run import run_search
from bestmove.reading.validation import convert

STOPS = {
    "solved": "solved",
    "depth": "at the depth limit",
    "nodes": "at the node limit",
    "time": "out of time",
    "game_over": "the game is over",
}


@click.command("search", cls=PositionCommand)
@click.argument("game")
@click.argument("position", required=False)
@request_options(SearchRequest, skip=["position"])
@click.option("--json", "as_json", is_flag=True, help="Print the answer as HTTP gives it.")
def command(game: str, as_json: bool, **fields: Any) -> None:
    """Search a position of GAME, by default its start."""
    answer = run_search(game, convert(given(fields), SearchRequest, from_text=True))
    click.echo(msgspec.json.encode(answer) if as_json else _describe(answer))


def _describe(answer: SearchAnswer) -> str:
    stats, comparisons = answer.stats, answer.comparisons
    unpruned = comparisons.without_pruning
    lines = {
        "Best move": answer.best_move or "none",
        "Value": f"{answer.value} for {answer.to_move} ({_certainty(answer)})",
        "Line": " ".join(answer.pv),
        "Comparisons": f"{comparisons.with_pruning:,}"
        + (f" ({unpruned:,} without pruning)" if unpruned else ""),
        "Search": f"depth {stats.depth}, {stats.nodes:,} nodes, {stats.time_ms:g} ms, "
        + STOPS[answer.stop],
        "Seed": "" if answer.seed is None else str(answer.seed),
    }
    text = [f"{name + ':':<13}{line}" for name, line in lines.items() if line]
    for move in answer.moves or ():
        text.append(f"{move.move:>8} {move.value:>8}  {_certainty(move):<24} {' '.join(move.pv)}")
    return "\n".join(text)


def _certainty(verdict: SearchAnswer | MoveValue) -> str:
    if verdict.outcome is None:
        return "an estimate"
    if not (plies := verdict.plies_to_end):
        return f"a {verdict.outcome}"
    unit = "ply" if plies == 1 else "plies"
    return f"a {verdict.outcome} {'in' if verdict.exact else 'within'} {plies} {unit}"
