"""Writes answers as UCI."""

from collections.abc import Iterator

from bestmove.errors import Error
from bestmove.games.answers import MoveValue, SearchAnswer

NO_MOVE = "bestmove 0000"


def score(line: SearchAnswer | MoveValue) -> str:
    if line.outcome not in ("win", "loss"):
        return f"cp {round(line.value)}"
    moves = ((line.plies_to_end or 0) + 1) // 2
    return f"mate {moves if line.outcome == 'win' else -moves}"


def wdl(line: SearchAnswer | MoveValue) -> str:
    """Wins, draws and losses in a thousand games. A model with no curve has none to give."""
    if line.win_chance is None or line.draw_chance is None:
        return ""
    draws = round(1000 * line.draw_chance)
    wins = min(max(round(1000 * line.win_chance - draws / 2), 0), 1000 - draws)
    return f" wdl {wins} {draws} {1000 - draws - wins}"


def info(answer: SearchAnswer, shows_wdl: bool) -> Iterator[str]:
    stats = answer.stats
    speed = round(1000 * stats.nodes / max(stats.time_ms, 1))
    work = f"nodes {stats.nodes} nps {speed} time {round(stats.time_ms)}"
    lines: list[SearchAnswer | MoveValue] = [*answer.moves] if answer.moves else [answer]
    # Interfaces take line 1 for the engine's move, which at a lower level need not be the best.
    lines.sort(key=lambda line: line.pv[:1] != answer.pv[:1])
    for rank, line in enumerate(lines, start=1):
        moves = f" pv {' '.join(line.pv)}" if line.pv else ""
        worth = score(line) + (wdl(line) if shows_wdl else "")
        yield f"info depth {stats.depth} multipv {rank} score {worth} {work}{moves}"


def dead_draw(move: str, shows_wdl: bool) -> str:
    return f"info depth 1 multipv 1 score cp 0{' wdl 0 1000 0' if shows_wdl else ''} pv {move}"


def best_move(line: list[str]) -> str:
    return f"bestmove {' ponder '.join(line[:2])}" if line else NO_MOVE


def complaint(error: Error) -> str:
    return f"info string {' '.join(error.detail.split())}"
