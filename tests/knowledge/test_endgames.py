"""The endgame tables of chess and checkers, at the root and inside the search."""

import random

import pytest
from chess.syzygy import open_tablebase

import bestmove
import chess
from bestmove.crosscheck.cases import Evidence
from bestmove.crosscheck.knowledge import check_lookup
from support import suite
from support.data_files import SHIPPED, longest_mate

QUEEN_AGAINST_ROOK = "8/8/3rk3/8/8/8/8/Q3K3 w - - {} 90"
ROOK = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"


@pytest.mark.parametrize(
    ("ending", "moves"),
    [("KQvK", 10), ("KRvK", 16), ("KPvK", 28), ("KBNvK", 33), ("KQvKR", 35), ("KRvKN", 40)],
)
def test_the_longest_mates_are_the_known_ones(ending, moves):
    assert longest_mate(SHIPPED / f"chess-{ending}.table") == moves


def test_the_book_and_all_tables_stay_under_32_mb():
    assert len(list(SHIPPED.glob("*.table"))) == len(list(SHIPPED.glob("*.dtz"))) == 35 + 23
    stored = (file for file in SHIPPED.iterdir() if file.suffix != ".model")
    assert sum(file.stat().st_size for file in stored) < 32_000_000


def test_results_are_syzygys():
    rng, checked = random.Random(1), 0
    with open_tablebase(str(suite("syzygy"))) as syzygy:
        while checked < 1000:
            board = chess.Board(None)
            board.turn = rng.choice(chess.COLORS)
            men = ["K", "k", *rng.choices("PPNBRQppnbrq", k=2)]
            for man, square in zip(men, rng.sample(chess.SQUARES, 4), strict=True):
                board.set_piece_at(square, chess.Piece.from_symbol(man))
            if board.is_valid():
                truth = {2: "win", 0: "draw", -2: "loss"}[syzygy.probe_wdl(board)]
                assert bestmove.search("chess", board.fen(), nodes=1).outcome == truth, board.fen()
                checked += 1


def test_the_line_is_a_whole_mate_and_each_move_keeps_its_distance():
    board = chess.Board(QUEEN_AGAINST_ROOK.format(0))
    answer = bestmove.search("chess", board.fen(), nodes=100_000)
    assert (answer.exact, len(answer.pv)) == (True, answer.plies_to_end)
    for played, move in enumerate(answer.pv):
        plies = bestmove.search("chess", board.fen(), nodes=1).plies_to_end
        assert plies == answer.plies_to_end - played
        board.push_uci(move)
    assert board.is_checkmate()


def test_every_listed_move_is_exact_whatever_the_limit():
    answer = bestmove.search("chess", QUEEN_AGAINST_ROOK.format(0), multipv="all", nodes=1)
    assert all(move.exact for move in answer.moves)
    assert {move.outcome for move in answer.moves} == {"win", "draw", "loss"}
    assert answer.stop == "solved"


def test_a_capture_en_passant_is_part_of_the_position():
    # Without the capture, Black's pawn cannot be caught.
    position = "8/8/8/pP6/8/8/8/k6K w - {} 0 1"
    with_it, without = (
        bestmove.search("chess", position.format(ep), nodes=1) for ep in ("a6", "-")
    )
    assert "b5a6" in bestmove.position("chess", position.format("a6")).legal_moves
    assert with_it.exact
    assert with_it.value > without.value


@pytest.mark.parametrize("king", ["k6K", "K6k", "2k4K", "4K2k"])
@pytest.mark.parametrize(("rank", "skipped"), [("pP6", "a6"), ("3Pp3", "e6"), ("6Pp", "h6")])
def test_positions_with_a_capture_en_passant_follow_from_their_moves(king, rank, skipped):
    position = f"8/8/8/{rank}/8/8/8/{king} w - {skipped} 0 1"
    case = {"game": "chess", "position": position, "lookup": True}
    assert check_lookup(case) == Evidence.REFERENCE


def test_a_right_to_castle_leads_into_the_tables():
    answer = bestmove.search("chess", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", nodes=10_000)
    assert answer.outcome == "win"
    assert answer.stats.lookups > 0


def test_a_capture_into_a_won_ending_is_seen_from_five_men():
    answer = bestmove.search("chess", "8/8/3rk3/8/8/8/n7/Q3K3 w - - 0 1", nodes=20_000)
    assert (answer.best_move, answer.outcome) == ("a1a2", "win")


def test_a_win_is_proven_only_while_the_move_counter_allows_it():
    plies = bestmove.search("chess", ROOK, nodes=1).plies_to_end
    just, late = (
        bestmove.search("chess", ROOK.replace("0 1", f"{counter} 90"), nodes=3000)
        for counter in (100 - plies, 101 - plies)
    )
    assert (just.outcome, just.exact) == ("win", True)
    assert (late.outcome, late.exact) == ("draw", True)


def test_a_win_that_the_counter_spoils_is_proven_a_draw():
    answer = bestmove.search("chess", QUEEN_AGAINST_ROOK.format(98), nodes=100_000)
    assert (answer.value, answer.outcome) == (0, "draw")


def test_a_pawn_move_that_resets_the_counter_keeps_the_win():
    answer = bestmove.search("chess", "8/8/8/8/8/2k5/6P1/6K1 w - - 99 90", nodes=100_000)
    assert (answer.best_move[:2], answer.outcome) == ("g2", "win")


def test_a_repetition_in_the_history_is_avoided_and_the_game_still_won():
    board = chess.Board(ROOK)
    best = bestmove.search("chess", ROOK, nodes=10_000).pv
    for move in [best[0], best[1], best[0][2:] + best[0][:2], best[1][2:] + best[1][:2]] * 2:
        board.push_uci(move)
    while not board.is_checkmate():
        moves = [move.uci() for move in board.move_stack]
        board.push_uci(bestmove.search("chess", ROOK, moves=moves, nodes=2000).best_move)
        assert not board.is_repetition()
        assert not board.is_fifty_moves()
    assert board.turn == chess.BLACK


def test_in_a_draw_nothing_is_given_away():
    board = chess.Board("8/8/4kb2/8/8/8/1R6/4K3 w - - 0 1")
    answer = bestmove.search("chess", board.fen(), nodes=1)
    board.push_uci(answer.best_move)
    assert answer.outcome == "draw"
    assert not any(board.is_capture(move) for move in board.legal_moves)


@pytest.mark.parametrize(
    "position",
    [
        "7k/8/8/7P/7P/3B4/4K3/8 w",
        "8/8/4k3/4p3/8/8/2B5/1B2K3 w",
        "K7/8/8/8/8/8/5pk1/Q7 w",
        "8/4k3/2b5/p7/p7/8/8/1K6 b",
    ],
)
def test_dead_draws_are_scored_as_draws(position):
    answer = bestmove.search("chess", position, nodes=200_000)
    assert abs(answer.value) <= 100


@pytest.mark.parametrize(
    ("position", "outcome"), [("B:WK1:BK29,K32", "win"), ("B:WK1:BK32", "draw")]
)
def test_checkers_kings_in_the_double_corners(position, outcome):
    answer = bestmove.search("checkers", position, nodes=1)
    assert (answer.outcome, answer.exact) == (outcome, True)


def test_checkers_tables_agree_with_the_solver():
    rng, decided = random.Random(2), 0
    while decided < 30:
        a, b, c, d = rng.sample(range(5, 29), 4)
        position = f"{rng.choice('BW')}:W{a},K{b}:B{c},K{d}"
        answer = bestmove.search("checkers", position, nodes=1)
        if 0 < (answer.plies_to_end or 0) <= 11:
            alone = bestmove.search("checkers", position, solve=True, lookup=False, nodes=10**7)
            assert (alone.value, alone.exact) == (answer.value, True)
            decided += 1


@pytest.mark.parametrize("limit", [{"nodes": 100}, {"nodes": 10_000}, {"depth": 4, "lookup": True}])
def test_the_tables_move_is_not_played_if_it_lets_the_loser_repeat(limit):
    start, moves = "4K3/3R4/8/8/8/2k5/8/8 w - - 0 2", "e8f8 c3c4 f8e8 c4c3 d7a7 c3c4"
    answer = bestmove.search("chess", start, moves=moves, **limit)
    assert answer.best_move != "a7d7"
    assert answer.outcome == "win"


@pytest.mark.parametrize("limit", [{"nodes": 2000}, {"depth": 8, "lookup": True}])
@pytest.mark.parametrize(
    ("position", "draws"),
    [("6R1/8/8/1k5p/8/8/1K6/8 w - - 96 1", "b2c3"), ("1k6/8/4Q3/8/3K4/5p2/8/8 w - - 96 1", "d4c5")],
)
def test_with_the_counter_nearly_out_a_capture_comes_before_the_fastest_mate(
    position, draws, limit
):
    answer = bestmove.search("chess", position, **limit)
    assert answer.best_move != draws
    assert answer.outcome == "win"


def test_progress_never_claims_an_outcome_that_the_answer_takes_back():
    seen = []
    fields = {"multipv": "all", "nodes": 4000, "on_progress": seen.append}
    answer = bestmove.search("chess", "6R1/8/8/1k5p/8/8/1K6/8 w - - 96 1", **fields)
    outcomes = {move.move: move.outcome for move in answer.moves}
    assert set(outcomes.values()) == {"win", "draw", "loss"}
    assert seen
    for early in seen:
        assert all(move.outcome in (None, outcomes[move.move]) for move in early.moves)
