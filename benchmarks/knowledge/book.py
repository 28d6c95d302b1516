"""Connect Four with the book, judged by BitBully with its own."""

import functools
from collections.abc import Iterator
from random import Random

import bitbully
from tests.support.columns import random_moves

import bestmove
from benchmarks.report import Row, timed

MOVE_MS = 100
FORCED_REPLIES = 6


def run(scale: float) -> Iterator[Row]:
    rng = Random(1)
    yield _every_move(rng, round(1000 * scale))
    yield _values(rng, round(10_000 * scale))
    yield _beyond_the_book(rng, round(200 * scale))
    yield _moving_first(rng, round(100 * scale))


def _every_move(rng: Random, count: int) -> Row:
    slowest = 0.0
    for moves in [random_moves(rng, rng.randint(0, 7)) for _ in range(count)]:
        search = functools.partial(bestmove.search, "connect4", moves=moves, multipv="all")
        answer, seconds = timed(search)
        if not all(move.exact for move in answer.moves):
            raise SystemExit(f"After {moves}, a move has no exact value.")
        slowest = max(slowest, seconds * 1000)
    work = f"Every move's exact value, in {count:,} positions of up to seven stones"
    return Row(work, f"{slowest:.1f} ms at most", "", "", "5 ms", slowest <= 5)


def _values(rng: Random, count: int) -> Row:
    positions: dict[int, str] = {}
    while len(positions) < count:
        moves = random_moves(rng, rng.choice([rng.randint(0, 8), 8]))
        positions[_board(moves).uid()] = moves
    equal = 0
    for moves in positions.values():
        answer = bestmove.search("connect4", moves=moves, nodes=1)
        best = -_score(moves + answer.best_move)
        equal += answer.exact and answer.value == _score(moves) == best
    work = f"The book's value and move, in {count:,} positions"
    return Row(work, f"{equal:,} right", "BitBully", "", "all", equal == count)


def _beyond_the_book(rng: Random, each: int) -> Row:
    positions = [random_moves(rng, stones) for stones in range(8, 14) for _ in range(each)]
    errors = 0
    for moves in positions:
        move = bestmove.search("connect4", moves=moves, time_ms=MOVE_MS).best_move
        errors += _sign(-_score(moves + move)) < _sign(_score(moves))
    work = f"Moves that give up the result, in {len(positions):,} positions of 8 to 13 stones"
    return Row(work, str(errors), "BitBully", "", "1 in 300", 300 * errors <= len(positions))


def _moving_first(rng: Random, games: int) -> Row:
    wins = 0
    for _ in range(games):
        theirs = functools.partial(_reply, rng, rng.randint(1, FORCED_REPLIES))
        wins += bestmove.match("connect4", {"time_ms": MOVE_MS}, theirs, 1, openings=[[]]).wins
    return Row(f"{games} games, moving first", f"{wins} wins", "BitBully", "", "all", wins == games)


def _reply(rng: Random, random_replies: int, moves: list[str]) -> object:
    if len(moves) < 2 * random_replies:
        return rng.choice(bestmove.position("connect4", moves=moves).legal_moves)
    return _agent().best_move(_board("".join(moves)), tie_break="random", rng=rng) + 1


def _score(moves: str) -> int:
    """The true value for the side to move."""
    board = _board(moves)
    if board.has_win():
        return (len(moves) + 1) // 2 - 22
    return 21 - len(moves) // 2 if board.can_win_next() else _agent().mtdf(board)


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)


def _board(moves: str) -> bitbully.Board:
    return bitbully.Board([int(column) - 1 for column in moves])


@functools.cache
def _agent() -> bitbully.BitBully:
    return bitbully.BitBully()
