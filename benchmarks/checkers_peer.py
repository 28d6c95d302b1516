"""Plays py-draughts's engine by English rules, in an environment that has only that package.

It reads the moves since its last turn from each line of input, and answers with its own move.
"""

import sys

from draughts import AmericanBoard, Move, SimpleEngine

DEPTH_LIMIT = 64
DRAW_PLIES = 80


class EnglishBoard(AmericanBoard):
    @property
    def legal_moves(self) -> list[Move]:
        moves = super().legal_moves
        return [move for move in moves if move.captured_list] or moves

    @property
    def is_draw(self) -> bool:
        return bool(self.halfmove_clock >= DRAW_PLIES or self.is_threefold_repetition)


def main(seconds: float) -> None:
    board = EnglishBoard.from_fen("B:W21-32:B1-12")
    engine = SimpleEngine(depth_limit=DEPTH_LIMIT, time_limit=seconds)
    for line in sys.stdin:
        for name in line.split():
            board.push(next(move for move in board.legal_moves if str(move) == name))
        reply = engine.get_best_move(board)
        board.push(reply)
        print(reply, flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]))
