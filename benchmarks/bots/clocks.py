"""Games on a clock, in the library and through `bestmove-uci`: no move may be late."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from chess.engine import Limit, SimpleEngine

import bestmove
import chess
from benchmarks.bots.levels import seeds
from benchmarks.bots.players import TITLES, opening, play_game
from benchmarks.matches.chess_match import is_over
from benchmarks.matches.match import LOSS, play_match
from benchmarks.report import Row, timed

CLOCK_MS = 1000
INCREMENT_MS = 10
MOVE_MS = 30
EVEN_MOVES = 40
"""An even split gives each move this fraction of the clock that is left, and the increment."""
CLOCK = f"{CLOCK_MS / 1000:g} s + {INCREMENT_MS} ms"


class Clocked:
    """A bot that is charged for the whole of each call."""

    def __init__(self, even_split: bool = False) -> None:
        self.even_split = even_split
        self.left_ms = self.least_ms = float(CLOCK_MS)

    def __call__(self, game: str, moves: list[str], seed: int) -> str:
        left = max(self.left_ms, 0)
        limit: dict[str, Any] = {"clock_ms": left, "increment_ms": INCREMENT_MS}
        if self.even_split:
            limit = {"time_ms": left / EVEN_MOVES + INCREMENT_MS}
        answer, seconds = timed(lambda: bestmove.search(game, moves=moves, **limit))
        self.least_ms = min(self.least_ms, self.left_ms - 1000 * seconds)
        self.left_ms += INCREMENT_MS - 1000 * seconds
        return str(answer.best_move)


def least_left_ms(game: str, seed: int) -> float:
    bots = Clocked(), Clocked()
    play_game(game, *bots, seed, opening(game, seed, plies=2))
    return min(bot.least_ms for bot in bots)


def clock_against_even_split(seed: int) -> float:
    ours = Clocked()
    points = play_game("chess", ours, Clocked(even_split=True), seed, opening("chess", seed, 6))
    return points if ours.least_ms > 0 else LOSS


def least_left_over_uci(engine: SimpleEngine, on_clock: bool, seed: int) -> float:
    """The engine plays both sides of a game, timed as a match runner would."""
    board = chess.Board()
    for move in opening("chess", 2 * seed, plies=6):
        board.push_uci(move)
    clocks = dict.fromkeys(chess.COLORS, CLOCK_MS / 1000)
    increment, least = INCREMENT_MS / 1000, float("inf")
    while not is_over(board):
        limit = Limit(time=MOVE_MS / 1000)
        if on_clock:
            limit = Limit(
                white_clock=clocks[chess.WHITE],
                black_clock=clocks[chess.BLACK],
                white_inc=increment,
                black_inc=increment,
            )
        played, seconds = timed(partial(engine.play, board, limit, game=seed))
        least = min(least, (limit.time or clocks[board.turn]) - seconds)
        clocks[board.turn] += increment - seconds
        assert played.move
        board.push(played.move)
    return 1000 * least


def time_row(work: str, way: str, least_ms: list[float]) -> Row:
    late = sum(left <= 0 for left in least_ms)
    result = f"{late} late; at least {min(least_ms):.0f} ms to spare"
    return Row(f"{work}, {len(least_ms)} games", way, "", result, "none late", late == 0)


def run(scale: float) -> Iterator[Row]:
    for game, title in {**TITLES, "tictactoe": "Tic-tac-toe"}.items():
        least = [least_left_ms(game, 2 * seed) for seed in seeds(50, scale)]
        yield time_row(f"{title} at {CLOCK}", "`clock_ms`", least)
    tally = play_match(clock_against_even_split, seeds(200, scale))
    work = f"Chess at {CLOCK}, {tally.games} games"
    yield Row(work, "`clock_ms`", "an even split", str(tally), "50% or more", tally.score >= 0.5)
    with SimpleEngine.popen_uci(str(Path(sys.executable).with_name("bestmove-uci"))) as engine:
        engine.ping()  # A match runner starts no clock until the engine has answered `isready`.
        for on_clock, pace in ((True, CLOCK), (False, f"{MOVE_MS} ms a move")):
            least = [least_left_over_uci(engine, on_clock, seed) for seed in seeds(100, scale)]
            yield time_row(f"Chess at {pace}", "`bestmove-uci`", least)
