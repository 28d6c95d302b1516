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


def info(answer: SearchAnswer) -> Iterator[str]:
    stats = answer.stats
    speed = round(1000 * stats.nodes / max(stats.time_ms, 1))
    work = f"nodes {stats.nodes} nps {speed} time {round(stats.time_ms)}"
    lines: list[SearchAnswer | MoveValue] = [*answer.moves] if answer.moves else [answer]
    for rank, line in enumerate(lines, start=1):
        moves = f" pv {' '.join(line.pv)}" if line.pv else ""
        yield f"info depth {stats.depth} multipv {rank} score {score(line)} {work}{moves}"


def best_move(answer: SearchAnswer) -> str:
    if answer.best_move is None:
        return NO_MOVE
    reply = f" ponder {answer.pv[1]}" if len(answer.pv) > 1 else ""
    return f"bestmove {answer.best_move}{reply}"


def complaint(error: Error) -> str:
    return f"info string {' '.join(error.detail.split())}"
