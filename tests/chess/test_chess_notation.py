"""FEN, EPD, SAN and PGN, as people and programs write them."""

import random

import pytest

import bestmove
import chess
from bestmove.errors import AmbiguousMoveError, IllegalMoveError, InvalidPositionError

ROOKS = "r3k2r/1P6/8/8/8/8/8/R3K2R"
SPANISH = "r1bqkb1r/1ppp1ppp/p1n2n2/4p3/B3P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 3 5"


def fen_after(position=None, moves=None):
    return bestmove.position("chess", position, moves=moves).position


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (ROOKS, "w - - 0 1"),
        (f"{ROOKS} B", "b - - 0 1"),
        (f"{ROOKS}_w_KQkq_-_7_30", "w KQkq - 7 30"),
        (f"\ufeff {ROOKS}\tw  qK - 7\r\n", "w Kq - 7 1"),
        (f"{ROOKS} w KQkq - 0 0", "w KQkq - 0 1"),
        (f'{ROOKS} w K - bm O-O; id "a_b; 3";', "w K - 0 1"),
        (f"{ROOKS} w K - bm O-O", "w K - 0 1"),
        (f"{ROOKS} w K - hmvc 12; fmvn 40;", "w K - 12 40"),
        (f"{ROOKS} w K - 3 9; D1 26", "w K - 3 9"),
    ],
)
def test_reads_fen_and_epd(text, fields):
    assert fen_after(text) == f"{ROOKS} {fields}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4k3/8/8/8/8/8/4K3 w", "has 7"),
        ("4k3/8/8/8/8/8/8/4K4 w", "Rank 1 .* 9 squares"),
        ("4k3/8/8/8/8/8/7/4K3 w", "Rank 2 .* 7 squares"),
        ("4k3/8/8/3x4/8/8/8/4K3 w", "Rank 5"),
        ("4k3/8/8/3é4/8/8/8/4K3 w", "Rank 5"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "one white king, not 2"),
        ("8/8/8/8/8/8/8/4K3 w", "one black king, not 0"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn on a8"),
        ("8/8/8/8/8/8/8/3kK3 w", "in check"),
        (f"{ROOKS} x", "side to move"),
        (f"{ROOKS} w HAha", "Castling"),
        ("4k3/8/8/8/8/8/8/3K3R w K", "king on e1"),
        (f"{ROOKS} w - e3", "rank 6"),
        ("4k3/4n3/8/3Pp3/8/8/8/4K3 w - e6", "e7 empty"),
        (f"{ROOKS} w - - -1 1", "halfmove clock"),
        (f"{ROOKS} w - - many 1", "halfmove clock"),
        (f"{ROOKS} w - - 0 99999999999", "move number"),
        (f"{ROOKS} w - - 0 1 moves e1e2", "`moves`"),
    ],
)
def test_refuses_a_bad_position_with_its_cause(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        fen_after(text)


def test_reads_every_move_as_python_chess_writes_it():
    choose = random.Random(5).choice
    for fen in [chess.STARTING_FEN, "r3k2r/1P4P1/2N1N3/8/1B1q1q2/2n1n3/1B1Q2p1/R3K2R w KQkq -"]:
        board = chess.Board(fen)
        while board.ply() < 50 and not board.is_game_over():
            before = board.fen()
            for move in list(board.legal_moves):
                spellings = {board.san(move), board.lan(move), move.uci().upper()}
                board.push(move)
                assert {fen_after(before, [text]) for text in spellings} == {board.fen()}
                board.pop()
            board.push(choose(list(board.legal_moves)))


@pytest.mark.parametrize(
    "movetext",
    [
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O",
        "1.e4 1...e5 2.Nf3! 2… Nc6 3.Bb5!? a6 4.Ba4 Nf6 5.0-0 1/2-1/2",
        "e4,e5;nf3 nc6\r\nbb5 a6 ba4 nf6 o-o",
        "1 E4 E5 2 NF3 NC6 3 BB5 A6 4 BA4 NF6 5 O-O",
        "e2-e4 e7-e5 ♘f3 ♞c6 Bf1-b5 a7a6 b5a4 g8f6 e1h1",
        '["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O"]',
        '[Event "A [blitz] game"]\n[Result "*"]\n\n1. e4 {best (by test) [%clk 0:03:00]} e5 $1 '
        "2. Nf3 (2. f4 exf4 (2... d5 {ok :)})) 2... Nc6 3. Bb5 a6 4. Ba4 += Nf6 5. O-O *",
        "1. e4 e5 ; the open game\n2. Nf3 Nc6 3. Bb5 a6 ; Morphy's move\n4. Ba4 Nf6 5. O-O",
        "e4; e5; Nf3; Nc6;\nBb5; a6; Ba4; Nf6; O-O",
    ],
)
def test_reads_movetext(movetext):
    assert fen_after(moves=movetext) == SPANISH


@pytest.mark.parametrize(
    ("fen", "text", "uci"),
    [
        (ROOKS, "b8Q+", "b7b8q"),
        (ROOKS, "bxa8=n", "b7a8n"),
        (ROOKS, "b8(R)", "b7b8r"),
        ("4k3/8/8/3Pp3/8/8/8/4K3 w - e6", "dxe6 e.p.", "d5e6"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w", "bxc3", "b2c3"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w", "Bxc3", "d2c3"),
        ("k7/8/8/8/3B4/2n5/1P1B4/4K3 w", "B2c3", "d2c3"),
        ("4r1k1/8/8/8/8/8/4N3/1N2K3 w", "Nc3", "b1c3"),  # the other knight is pinned
    ],
)
def test_reads_awkward_moves(fen, text, uci):
    board = chess.Board(fen)
    board.push_uci(uci)
    assert fen_after(fen, text) == board.fen()


@pytest.mark.parametrize(
    ("fen", "text", "error", "cause"),
    [
        (None, "e4 d5 d5", IllegalMoveError, "Move 3 .* no white pawn can move to d5"),
        (None, "e2e5", IllegalMoveError, "the pawn on e2 cannot move to e5"),
        (None, "e7e5", IllegalMoveError, "white has no piece on e7"),
        (None, "e4=Q", IllegalMoveError, "promote"),
        (None, "O-O", IllegalMoveError, "cannot castle kingside"),
        (None, "e4 f5 Qh5+ a6", IllegalMoveError, "black is in check"),
        (None, "e4 -- d4", IllegalMoveError, "neither UCI"),
        (None, "e4 0000", IllegalMoveError, "neither UCI"),
        (None, "e4 {oops e5", IllegalMoveError, "never closed"),
        (None, "e4 (d4 e5", IllegalMoveError, "never closed"),
        (None, "1. e4 1-0 1. d4", IllegalMoveError, "one game"),
        (None, f'[FEN "{ROOKS}"] 1. e4', IllegalMoveError, "no white pawn"),
        (f"{ROOKS} w KQ", "Kg1", IllegalMoveError, "no white king"),
        (ROOKS, "b7b8", AmbiguousMoveError, "b7b8b or b7b8n or b7b8q or b7b8r"),
        (None, "Nf3 a6 d3 a5 Nd2", AmbiguousMoveError, "b1d2 or f3d2"),
    ],
)
def test_refuses_a_bad_move_with_its_cause(fen, text, error, cause):
    with pytest.raises(error, match=cause):
        fen_after(fen, text)
