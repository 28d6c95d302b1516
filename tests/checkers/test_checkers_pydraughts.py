"""The rules against pydraughts, an independent library."""

import os
import random

import draughts
import pytest

import bestmove

GAMES = int(os.environ.get("BESTMOVE_ORACLE_GAMES", "10"))
WINNERS = {draughts.BLACK: "black", draughts.WHITE: "white"}


def name_of(move):
    return ("x" if move.has_captures else "-").join(map(str, move.steps_move))


def pieces_of(fen):
    mover, *lists = fen.split(":")
    return mover, [set(pieces[1:].split(",")) for pieces in lists]


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_has_the_same_moves_and_result(seed):
    generator, board, moves = random.Random(seed), draughts.Board("english"), []
    while True:
        ours = bestmove.position("checkers", moves=moves)
        assert pieces_of(ours.position) == pieces_of(board.fen), moves
        if (winner := board.winner()) is not None:
            assert ours.result == WINNERS.get(winner), moves
            assert ours.result or ours.can_claim_draw, moves
            return
        theirs = {name_of(move): move for move in board.legal_moves()}
        assert sorted(ours.legal_moves) == sorted(theirs), moves
        assert not ours.can_claim_draw, moves
        moves.append(generator.choice(ours.legal_moves))
        board.push(theirs[moves[-1]])
