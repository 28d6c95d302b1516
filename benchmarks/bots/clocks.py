"""Games on a clock, in the library and through `bestmove-uci`: no move may be late."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from chess.engine import Limit, SimpleEngine

import bestmove
import chess
from benchmarks.bots.players import TITLES, openings
from benchmarks.matches.chess_match import catch_up
from benchmarks.matches.match import game_pool, pairs, play_one, summary
from benchmarks.report import Row, timed
from bestmove.learning.arena import Pairing, both_ways

CLOCK_MS = 1000
INCREMENT_MS = 10
MOVE_MS = 30
EVEN_MOVES = 40
"""An even split gives each move this fraction of the clock that is left, and the increment."""
CLOCK = f"{CLOCK_MS / 1000:g} s + {INCREMENT_MS} ms"


class Clocked:
    """A bot that is charged for the whole of each call."""

    def __init__(self, game: str, even_split: bool = False) -> None:
        self.game, self.even_split = game, even_split
        self.left_ms = self.least_ms = float(CLOCK_MS)

    def __call__(self, moves: list[str]) -> str:
        left = max(self.left_ms, 0)
        limit: dict[str, Any] = {"clock_ms": left, "increment_ms": INCREMENT_MS}
        if self.even_split:
            limit = {"time_ms": left / EVEN_MOVES + INCREMENT_MS}
        answer, seconds = timed(lambda: bestmove.search(self.game, moves=moves, **limit))
        self.least_ms = min(self.least_ms, self.left_ms - 1000 * seconds)
        self.left_ms += INCREMENT_MS - 1000 * seconds
        return str(answer.best_move)


def least_left_ms(game: str, opening: list[str]) -> float:
    bots = Clocked(game), Clocked(game)
    bestmove.match(game, *bots, games=1, openings=[opening])
    return min(bot.least_ms for bot in bots)


def clock_against_even_split(pairing: Pairing) -> float:
    ours = Clocked("chess")
    played = play_one("chess", pairing, ours, Clocked("chess", even_split=True))
    return played.points if ours.least_ms > 0 else 0


def least_left_over_uci(engine: SimpleEngine, on_clock: bool, opening: list[str]) -> float:
    """The engine plays both sides of a game, timed as a match runner would."""
    board, clocks = chess.Board(), dict.fromkeys(chess.COLORS, CLOCK_MS / 1000)
    increment, spare = INCREMENT_MS / 1000, []

    def reply(moves: list[str]) -> chess.Move | None:
        catch_up(board, moves)
        limit = Limit(time=MOVE_MS / 1000)
        if on_clock:
            limit = Limit(
                white_clock=clocks[chess.WHITE],
                black_clock=clocks[chess.BLACK],
                white_inc=increment,
                black_inc=increment,
            )
        played, seconds = timed(partial(engine.play, board, limit, game=reply))
        spare.append((limit.time or clocks[board.turn]) - seconds)
        clocks[board.turn] += increment - seconds
        return played.move

    bestmove.match("chess", reply, reply, games=1, openings=[opening])
    return 1000 * min(spare)


def time_row(work: str, way: str, least_ms: list[float]) -> Row:
    late = sum(left <= 0 for left in least_ms)
    result = f"{late} late; at least {min(least_ms):.0f} ms to spare"
    return Row(f"{work}, {len(least_ms)} games", way, "", result, "none late", late == 0)


def run(scale: float) -> Iterator[Row]:
    for game, title in {**TITLES, "tictactoe": "Tic-tac-toe"}.items():
        least = [least_left_ms(game, line) for line in openings(game, 2 * pairs(50, scale), 2)]
        yield time_row(f"{title} at {CLOCK}", "`clock_ms`", least)
    with game_pool() as pool:
        games = both_ways(openings("chess", pairs(200, scale), 6))
        points = list(pool.map(clock_against_even_split, games))
    work = f"Chess at {CLOCK}, {len(points)} games"
    yield Row(
        work, "`clock_ms`", "an even split", summary(points), "50% or more", mean(points) >= 0.5
    )
    lines = openings("chess", 2 * pairs(100, scale), 6)
    with SimpleEngine.popen_uci(str(Path(sys.executable).with_name("bestmove-uci"))) as engine:
        engine.ping()  # A match runner starts no clock until the engine has answered `isready`.
        for on_clock, pace in ((True, CLOCK), (False, f"{MOVE_MS} ms a move")):
            least = [least_left_over_uci(engine, on_clock, line) for line in lines]
            yield time_row(f"Chess at {pace}", "`bestmove-uci`", least)
