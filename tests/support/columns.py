"""Random unfinished games of Connect Four."""

import bestmove


def random_moves(rng, stones):
    while True:
        moves = ""
        while legal := bestmove.position("connect4", moves=moves).legal_moves:
            if len(moves) == stones:
                return moves
            moves += rng.choice(legal)
