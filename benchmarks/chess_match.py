"""`bestmove uci` against Glaurung 2.2: one thread and 64 MB each, no books, no pondering.

Each opening is played with both colours, to the end by the rules. Draws are claimed at once.
"""

import sys
from collections.abc import Iterator

from chess.engine import Limit, SimpleEngine

import chess
from benchmarks.chess_data import find_engine, spread
from benchmarks.match import DRAW, LOSS, WIN, play_match
from benchmarks.report import Row, suite_lines

GAMES = 200
MOVE_MS = 50


def opening_board(movetext: str) -> chess.Board:
    board = chess.Board()
    for word in movetext.split():
        if not word.endswith("."):
            board.push_san(word)
    return board


def is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


def play(game: tuple[str, chess.Color]) -> float:
    movetext, our_color = game
    board = opening_board(movetext)
    with (
        SimpleEngine.popen_uci([sys.executable, "-m", "bestmove", "uci"]) as ours,
        SimpleEngine.popen_uci(find_engine("glaurung")) as theirs,
    ):
        ours.configure({"Threads": 1, "Hash": 64})
        theirs.configure({"Threads": 1, "Hash": 64, "OwnBook": False})
        while not is_over(board):
            engine = ours if board.turn == our_color else theirs
            move = engine.play(board, Limit(time=MOVE_MS / 1000)).move
            if not move:
                raise RuntimeError(f"{engine.id['name']} gave no move in {board.fen()}")
            board.push(move)
    if not board.is_checkmate():
        return DRAW
    return LOSS if board.turn == our_color else WIN


def run(scale: float) -> Iterator[Row]:
    find_engine("glaurung")
    lines = [row.split("\t")[2] for row in suite_lines("chess/openings.tsv")[1:]]
    openings = spread(lines, scale * GAMES / 2 / len(lines))
    tally = play_match(play, [(line, color) for line in openings for color in chess.COLORS])
    yield Row(
        work=f"Chess, {tally.games} games at {MOVE_MS} ms a move",
        ours=f"{tally.wins + tally.draws / 2:g} points",
        peer=f"Glaurung 2.2: {tally.losses + tally.draws / 2:g} points",
        result=str(tally),
        target="50% or more",
        met=tally.score >= 0.5,
    )
