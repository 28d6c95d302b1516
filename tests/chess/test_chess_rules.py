"""The rules, against published perft counts and python-chess.

BESTMOVE_LONG_TESTS=1 runs the whole perft suite and 1,000 games.
"""

import os
import random
import re

import pytest

import bestmove
import chess
from bestmove.reference.twins.chess import Chess
from support import suite

LONG = bool(os.environ.get("BESTMOVE_LONG_TESTS"))


def result_of(board):
    if board.is_checkmate():
        return chess.COLOR_NAMES[not board.turn]
    return "draw" if board.is_stalemate() or board.is_insufficient_material() else None


def described(board):
    result = result_of(board)
    can_claim = not result and (board.is_repetition() or board.is_fifty_moves())
    rule = {"draw_rule": "repetition" if board.is_repetition() else "no_progress"}
    return (rule if can_claim else {}) | {
        "reason": result and board.outcome().termination.name.lower(),
        "in_check": board.is_check(),
        "move_number": board.fullmove_number,
        "position": board.fen(),
        "to_move": chess.COLOR_NAMES[board.turn],
        "legal_moves": [] if result else sorted(move.uci() for move in board.legal_moves),
        "result": result,
        "can_claim_draw": can_claim,
    }


def random_game(seed):
    """Yields the same board after each move."""
    choose = random.Random(seed).choice
    board = chess.Board()
    while not result_of(board) and board.halfmove_clock < 104:
        board.push(choose(list(board.legal_moves)))
        yield board


def random_placement(rng):
    """Any number of any pieces, reachable or not, so long as the position makes sense."""
    while True:
        board = chess.Board(None)
        squares = rng.sample(chess.SQUARES, rng.randint(3, 50))
        letters = rng.choice(["PNBRQpnbrq", "QQQQn", "PPPppprR", "NnBb"])
        for square, letter in zip(squares, ["K", "k", *rng.choices(letters, k=48)], strict=False):
            if letter not in "Pp" or 0 < chess.square_rank(square) < 7:
                board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.choice(chess.COLORS)
        if not board.was_into_check():
            return board


@pytest.mark.parametrize(
    ("fen", "depth", "paths"),
    [
        (chess.STARTING_FEN, 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 5, 15_833_292),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", 1, 218),
    ],
)
def test_perft_gives_the_well_known_counts(fen, depth, paths):
    assert bestmove.perft("chess", depth, fen) == paths


def test_perft_matches_the_public_suite():
    checked = 0
    for line in suite("chess/perft.epd").read_text().splitlines():
        for depth, paths in re.findall(r"D(\d+) (\d+)", line):
            if LONG or int(paths) < 2_000_000:
                assert bestmove.perft("chess", int(depth), line) == int(paths), (line, depth)
                checked += 1
    assert checked > 500


def test_random_games_agree_with_python_chess():
    for seed in range(1000 if LONG else 15):
        anchor, since = None, []
        for board in random_game(seed):
            since.append(board.peek().uci())
            assert bestmove.position("chess", anchor, moves=since).to_dict() == described(board)
            if board.halfmove_clock == 0:
                anchor, since = board.fen(), []


def test_the_reference_agrees_with_python_chess():
    rules = Chess()
    for seed in range(3):
        state = rules.start()
        for board in random_game(seed):
            state = rules.play(state, board.peek().uci())
            expected = described(board)
            assert rules.write(state) == expected["position"]
            assert rules.moves(state) == expected["legal_moves"]
            assert rules.can_claim_draw(state) == expected["can_claim_draw"]


def test_unreachable_positions_have_the_right_moves_and_can_be_searched():
    rng = random.Random(1)
    for _ in range(150):
        board = random_placement(rng)
        expected = described(board)
        assert bestmove.position("chess", board.fen()).to_dict() == expected
        answer = bestmove.search("chess", board.fen(), nodes=2000)
        assert answer.best_move in (expected["legal_moves"] or [None])
        assert answer.outcome or abs(answer.value) < 90_000


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/KPp4r/8/8/8/4k3 w - c6 0 1",  # both pawns leave the king's rank
        "8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1",  # the capture ends a check
        "8/8/8/1k6/3Pp3/8/8/4KB2 b - d3 0 1",  # it blocks one
        "4k3/7b/8/4pP2/8/8/2K5/8 w - e6 0 1",  # the capturer is pinned
        "r3k2r/8/8/8/8/5r2/8/R3K2R w KQkq - 0 1",  # castling through an attack
        "r3k2r/8/8/8/8/1r6/8/R3K2R w KQkq - 0 1",  # only the rook passes one
        "4k3/8/8/8/8/8/8/2B1K1b1 w - - 0 1",  # bishops on one colour
        "4k3/8/8/8/8/8/8/2B1Kb2 w - - 0 1",
        "4k3/8/8/8/8/8/8/2N1K1n1 w - - 0 1",
        "R5k1/5ppp/8/8/8/8/8/4K3 b - - 100 90",  # mate comes before the fifty-move rule
        "knQQQQQQ/nnQ4Q/QQ5Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - - 0 1",  # over 256 moves
    ],
)
def test_special_rules_agree_with_python_chess(fen):
    expected = described(chess.Board(fen))
    assert bestmove.position("chess", fen).to_dict() == expected
    assert Chess().moves(Chess().read(fen)) == expected["legal_moves"]


@pytest.mark.parametrize(
    ("fen", "moves", "claimable"),
    [
        (None, "Nf3 Nf6 Ng1 Ng8", False),
        (None, "Nf3 Nf6 Ng1 Ng8 " * 2, True),
        (None, "Nf3 Nf6 Ng1 Ng8 " * 6, True),
        (None, "e4 " + "Nf6 Nf3 Ng8 Ng1 " * 2, True),
        ("4k3/8/8/8/3p4/8/4P3/4K3 w - -", "e4 " + "Kd8 Kd1 Ke8 Ke1 " * 2, False),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8 " * 2, False),
    ],
)
def test_a_repetition_needs_the_same_rights_to_castle_and_capture(fen, moves, claimable):
    answer = bestmove.position("chess", fen, moves=moves)
    assert (answer.can_claim_draw, answer.result) == (claimable, None)
