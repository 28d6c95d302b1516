"""The chess endgame tables, judged by the Syzygy tables."""

from collections.abc import Iterator
from functools import partial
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
        yield at_the_edge(syzygy, rng, round(10_000 * scale))
        yield _won_endings(syzygy, rng, round(200 * scale))


def _results(syzygy: Tablebase, rng: Random, count: int) -> Row:
    equal = 0
    for _ in range(count):
        board = _random_board(rng)
        answer = bestmove.search("chess", board.fen(), nodes=1)
        equal += answer.exact and answer.outcome == OUTCOMES[syzygy.probe_wdl(board)]
    work = f"The result of {count:,} random positions of three and four men"
    return Row(work, f"{equal:,} right", "Syzygy", "", "all", equal == count)


def at_the_edge(syzygy: Tablebase, rng: Random, count: int) -> Row:
    """With the move counter within three plies of spoiling the win, and the least of limits."""
    right = kept = won = 0
    for _ in range(count):
        while len((board := _random_board(rng)).piece_map()) < 4 or board.is_game_over():
            pass
        edge = 100 - abs(syzygy.probe_dtz(board))
        board.halfmove_clock = min(edge + rng.randint(-3, 3), 99)
        answer = bestmove.search("chess", board.fen(), nodes=1)
        right += answer.outcome in _outcomes(syzygy, board)
        if answer.outcome == "win":
            board.push_uci(answer.best_move)
            reply = bestmove.search("chess", board.fen(), nodes=1)
            won += 1
            kept += reply.outcome == "loss" and "loss" in _outcomes(syzygy, board)
    work = f"The result of {count:,} random positions of four men, with the counter near the edge"
    ours = f"{right:,} right; {kept:,} of {won:,} still won after our move"
    return Row(work, ours, "Syzygy", "", "all", right == count and kept == won > 0)


def _outcomes(syzygy: Tablebase, board: chess.Board) -> set[str]:
    """What the outcome may be. Syzygy may give a distance to zeroing that is one ply too short."""
    if board.is_checkmate():
        return {"loss"}
    result = OUTCOMES[syzygy.probe_wdl(board)]
    to_spare = 100 - board.halfmove_clock - abs(syzygy.probe_dtz(board))
    return {result} if to_spare > 0 else {result, "draw"} if to_spare == 0 else {"draw"}


def _won_endings(syzygy: Tablebase, rng: Random, games: int) -> Row:
    wins = 0
    for _ in range(games):
        while syzygy.probe_wdl(board := _random_board(rng)) < 2:
            pass
        board.halfmove_clock = 99 - syzygy.probe_dtz(board)
        opening, defender = {"position": board.fen()}, partial(_defence, syzygy, board)
        wins += bestmove.match("chess", {"time_ms": MOVE_MS}, defender, 1, openings=[opening]).wins
    work = f"{games} won endings at {MOVE_MS} ms a move, with a ply to spare on the counter"
    return Row(work, f"{wins} wins", "a Syzygy defender", "", "all", wins == games)


def _defence(syzygy: Tablebase, board: chess.Board, moves: list[str]) -> str:
    for move in moves[len(board.move_stack) :]:
        board.push_uci(move)
    return max(board.legal_moves, key=partial(_resistance, syzygy, board)).uci()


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
