"""What the engine finds in chess, and that what it calls proven is so."""

import random

import pytest

import bestmove
import chess
from support import suite

PHILIDOR = "4r2k/6pp/7N/3Q4/8/8/6PP/7K w - - 0 1"


def mates_within(board, plies):
    """By brute force: whether the mover can force mate."""
    return plies > 0 and any(is_mated_within(after, plies - 1) for after in children(board))


def is_mated_within(board, plies):
    if not any(board.legal_moves):
        return board.is_check()
    return plies > 0 and all(mates_within(after, plies - 1) for after in children(board))


def children(board):
    for move in board.legal_moves:
        after = board.copy(stack=False)
        after.push(move)
        yield after


def play_out(fen, plies, **limits):
    board = chess.Board(fen)
    while not board.is_game_over() and len(board.move_stack) < plies:
        moves = [move.uci() for move in board.move_stack]
        board.push_uci(bestmove.search("chess", fen, moves=moves, **limits).best_move)
    return board


def test_a_mate_comes_with_its_distance_and_its_line():
    answer = bestmove.search("chess", PHILIDOR, solve=True)
    assert (answer.pv, answer.value, answer.exact) == (["d5g8", "e8g8", "h6f7"], 99_997, True)


def test_the_side_that_is_mated_is_told_how_soon():
    answer = bestmove.search("chess", PHILIDOR, moves="Qg8+", nodes=10_000)
    assert (answer.best_move, answer.outcome, answer.plies_to_end) == ("e8g8", "loss", 2)


def test_short_mates_are_claimed_exactly_where_brute_force_finds_them():
    rng = random.Random(2)
    mates = 0
    for _ in range(120):
        board = chess.Board(None)
        corner = rng.choice([chess.A1, chess.B1, chess.H8, chess.H5])
        squares = [corner, *rng.sample([s for s in range(8, 56) if s != corner], 4)]
        pieces = rng.choice(["kKQRp", "kKRRn", "kKQNb"])
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, pieces), strict=True)))
        if not board.is_valid():
            continue
        fastest = next((plies for plies in (1, 3) if mates_within(board, plies)), None)
        mates += fastest is not None
        answer = bestmove.search("chess", board.fen(), nodes=20_000)
        assert fastest == (answer.plies_to_end if answer.value >= 99_997 else None), board.fen()
    assert mates > 5


@pytest.mark.parametrize("solve", [False, True])
def test_no_claim_contradicts_the_public_mates(solve):
    claims = 0
    for epd in suite("chess/mates.epd").read_text().splitlines()[::8]:
        moves = int(epd.partition("#")[2].partition(";")[0])
        answer = bestmove.search("chess", epd, nodes=10_000, solve=solve)
        if answer.outcome:
            claims += 1
            plies = 2 * moves - 1 if moves > 0 else -2 * moves
            assert answer.outcome == ("win" if moves > 0 else "loss"), epd
            assert answer.plies_to_end == plies if answer.exact else answer.plies_to_end >= plies
    assert claims > 10


def test_mate_on_the_last_ply_before_the_fifty_move_draw_counts():
    assert bestmove.search("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", depth=4).value == 99_999


def test_a_mate_that_the_fifty_move_rule_forestalls_is_not_claimed():
    ladder = "7k/8/8/8/8/8/R7/1R2K3 w - - {} 80"
    assert bestmove.search("chess", ladder.format(97), depth=8).plies_to_end == 3
    too_late = bestmove.search("chess", ladder.format(98), depth=8)
    assert (too_late.value, too_late.plies_to_end) == (0, None)


def test_a_lost_game_is_saved_by_perpetual_check():
    answer = bestmove.search("chess", "6k1/6p1/8/7Q/8/8/qrr3PP/7K w - - 0 1", depth=10)
    assert (answer.best_move, answer.value) == ("h5e8", 0)


def test_promotes_to_a_rook_where_a_queen_would_stalemate():
    assert bestmove.search("chess", "8/k1P5/2K5/8/8/8/8/8 w", depth=8).best_move == "c7c8r"


def test_finds_the_only_win_in_a_pawn_ending_of_zugzwangs():
    lasker_reichhelm = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1"
    assert bestmove.search("chess", lasker_reichhelm, nodes=400_000).best_move == "a1b1"


@pytest.mark.parametrize("pieces", ["3QK3", "R3K3", "2B1KB2"])
def test_mates_a_bare_king(pieces):
    assert play_out(f"8/8/8/4k3/8/8/8/{pieces} w - - 0 1", 100, nodes=20_000).is_checkmate()


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/4k3/8/8/8/1N2K1N1 w",
        "7k/8/8/7P/8/8/8/4KB2 w",  # the bishop does not cover h8
        "8/8/3bk3/8/8/8/8/R3K3 w",
    ],
)
def test_extra_material_that_cannot_win_is_worth_little(fen):
    assert abs(bestmove.search("chess", fen, depth=4).value) < 80


def test_both_colours_are_judged_alike():
    choose = random.Random(3).choice
    board = chess.Board()
    while board.ply() < 150 and not board.is_game_over():
        # With one move and no replies worth trying, the value is the bare estimate.
        move = choose(list(board.legal_moves))
        flipped = chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)
        twins = [(board.fen(), move), (board.mirror().fen(), flipped)]
        board.push(move)
        if not board.is_check() and not any(board.generate_legal_captures()):
            white, black = (
                bestmove.search("chess", fen, search_moves=[only.uci()], depth=1).value
                for fen, only in twins
            )
            assert white == black, board.fen()


def test_a_board_full_of_captures_is_searched_in_few_nodes():
    fen = "knqqqqqq/nnqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - - 0 1"
    assert bestmove.search("chess", fen, depth=1, nodes=1_000_000).stop == "depth"


def test_an_answer_does_not_depend_on_earlier_searches():
    def answer():
        found = bestmove.search("chess", moves="d4 Nf6 c4 e6", nodes=30_000)
        return found.pv, found.value, found.comparisons

    first = answer()
    bestmove.search("chess", moves="d4 Nf6 c4", nodes=30_000)
    assert answer() == first


def test_solves_most_of_win_at_chess_in_few_nodes():
    problems = suite("chess/wac.epd").read_text().splitlines()[::3]
    solved = sum(
        chess.Move.from_uci(bestmove.search("chess", epd, nodes=30_000).best_move)
        in chess.Board.from_epd(epd)[1]["bm"]
        for epd in problems
    )
    assert solved >= 65


def test_a_run_of_checks_that_mates_is_preferred_to_winning_material():
    # Edward Lasker against George Thomas, London 1912.
    game = "d4 e6 Nf3 f5 Nc3 Nf6 Bg5 Be7 Bxf6 Bxf6 e4 fxe4 Nxe4 b6 Ne5 O-O Bd3 Bb7 Qh5 Qe7"
    answer = bestmove.search("chess", moves=game, nodes=300_000)
    assert (answer.best_move, answer.plies_to_end) == ("h5h7", 13)


def test_estimates_for_one_side_are_never_taken_as_proofs_for_the_other():
    # The fastest mate takes seven moves, but lines of checks repeat placements sooner.
    fen = "7k/6rp/8/8/2p1NQ2/8/P1q1r3/K6R w - - 0 1"
    assert bestmove.search("chess", fen, nodes=10_000, solve=True).value <= 99_987


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_side_that_is_far_ahead_does_not_stalemate(depth):
    board = chess.Board("1b2R3/3k4/1P1p2N1/3B4/6P1/P7/5PK1/8 w - - 3 46")
    answer = bestmove.search("chess", board.fen(), depth=depth)
    board.push_uci(answer.best_move)
    assert not board.is_stalemate()
    assert answer.value > 500


def test_a_checked_side_tries_every_escape_before_it_gives_up_its_queen():
    answer = bestmove.search("chess", "8/8/8/3Q4/8/2K2r2/8/4k3 w", depth=2, multipv="all")
    values = {move.move: move.value for move in answer.moves}
    assert all(values[move] > 200 for move in ("c3c2", "c3b2", "c3b4", "c3c4", "c3d4"))
