"""The chess endgame tables, judged by the Syzygy tables."""

from collections.abc import Iterator
from random import Random

from chess.syzygy import Tablebase, open_tablebase

import bestmove
import chess
from benchmarks.inputs import suite_path
from benchmarks.report import Row

MOVE_MS = 10
OUTCOMES = {2: "win", 0: "draw", -2: "loss"}


def run(scale: float) -> Iterator[Row]:
    rng = Random(1)
    with open_tablebase(str(suite_path("syzygy"))) as syzygy:
        yield _results(syzygy, rng, round(100_000 * scale))
        yield _won_endings(syzygy, rng, round(200 * scale))


def _results(syzygy: Tablebase, rng: Random, count: int) -> Row:
    equal = 0
    for _ in range(count):
        board = _random_board(rng)
        answer = bestmove.search("chess", board.fen(), nodes=1)
        equal += answer.exact and answer.outcome == OUTCOMES[syzygy.probe_wdl(board)]
    work = f"The result of {count:,} random positions of three and four men"
    return Row(work, f"{equal:,} right", "Syzygy", "", "all", equal == count)


def _won_endings(syzygy: Tablebase, rng: Random, games: int) -> Row:
    wins = 0
    for _ in range(games):
        while syzygy.probe_wdl(board := _random_board(rng)) < 2:
            pass
        start, us = board.fen(), board.turn
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            if board.turn == us:
                moves = [move.uci() for move in board.move_stack]
                answer = bestmove.search("chess", start, moves=moves, time_ms=MOVE_MS)
                board.push_uci(answer.best_move)
            else:
                board.push(max(board.legal_moves, key=lambda m: _resistance(syzygy, board, m)))
        wins += board.is_checkmate() and board.turn != us
    work = f"{games} won endings at {MOVE_MS} ms a move"
    return Row(work, f"{wins} wins", "a Syzygy defender", "", "all", wins == games)


def _resistance(syzygy: Tablebase, board: chess.Board, move: chess.Move) -> tuple[int, int]:
    """The best result, and then the longest wait for the winner's next capture or pawn move."""
    after = board.copy(stack=False)
    after.push(move)
    return -syzygy.probe_wdl(after), syzygy.probe_dtz(after) + after.halfmove_clock


def _random_board(rng: Random) -> chess.Board:
    while True:
        board = chess.Board(None)
        board.turn = rng.choice(chess.COLORS)
        men = ["K", "k", *rng.choices("PNBRQpnbrq", k=rng.choice([1, *[2] * 9]))]
        for man, square in zip(men, rng.sample(chess.SQUARES, len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        if board.is_valid():
            return board
