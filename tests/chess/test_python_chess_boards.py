"""A python-chess `Board` in place of a position and its moves."""

import subprocess
import sys

import chess.variant
import pytest

import bestmove
import chess


def after(moves, board=None):
    board = board or chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def test_its_moves_are_the_history():
    board = after("Nf3 Nf6 Ng1 Ng8 " * 2)
    assert bestmove.position("chess", board).can_claim_draw
    assert len(board.move_stack) == 8


def test_the_board_alone_says_which_game_it_is():
    usual = chess.Board("k7/8/8/8/8/8/8/4K2R w K - 0 1")
    assert "e1g1" in bestmove.position(usual).legal_moves
    board = chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", chess960=True)
    board.push_uci(bestmove.search(board, depth=2).best_move)
    assert board.is_checkmate()
    assert bestmove.position("chess960", board).result == "white"


def test_a_review_is_of_its_moves_from_its_own_start():
    board = after("Kh8 Ra8", chess.Board("6k1/5ppp/8/8/8/8/8/R5K1 b - - 0 30"))
    reviewed = bestmove.review("chess", board, depth=2).moves
    assert [move.move for move in reviewed] == ["g8h8", "a1a8"]


@pytest.mark.parametrize("moves", ["2. g4", ["g2g4"], ("g4",)])
def test_more_moves_follow_its_own(moves):
    assert bestmove.search("chess", after("f3 e5"), moves=moves, depth=1).best_move == "d8h4"


def edited(board, **fields):
    vars(board).update(fields)
    return board


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (chess.Board(chess960=True), 'Use the game "chess960"'),
        (chess.variant.AtomicBoard(), "atomic"),
        (after("e4 --"), "null move"),
        (edited(after("e4"), turn=chess.WHITE), "edited"),
        (after("e5", edited(after("e4"), castling_rights=0)), "edited"),
    ],
)
def test_a_board_that_would_be_misread_is_refused(board, cause):
    with pytest.raises(bestmove.InvalidPositionError, match=cause):
        bestmove.position("chess", board)


def test_the_package_is_not_imported():
    program = "import bestmove, sys; bestmove.position('chess'); sys.exit('chess' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
