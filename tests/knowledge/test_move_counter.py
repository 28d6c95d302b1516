"""The fifty- and forty-move rules and repetitions, in the endgame tables and outside them."""

import random

import pytest
from benchmarks.knowledge.endgames import at_the_edge
from chess.syzygy import open_tablebase

import bestmove
import chess
from support import suite

ONLY_KING_TO_E7 = "3K4/8/8/8/7k/7r/6Q1/8 w - - 60 90"
LONG_CHECKERS_WIN = "B:W21,9:B13,22"
LIMITS = [
    {"nodes": 1},
    {"depth": 1, "lookup": True},
    {"time_ms": 0.01},
    {"nodes": 3000, "threads": 2},
    {"nodes": 1, "multipv": 3},
    {"nodes": 1, "variety": True, "seed": 1},
    {"nodes": 300, "solve": True},
    {"nodes": 300, "level": 9, "lookup": True, "seed": 1},
]


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("chess", "8/8/8/4k3/8/8/8/KBN5 w - - 80 80"),
        ("chess", "8/8/8/4k3/8/8/8/KBN5 b - - 80 80"),
        ("chess", "8/8/8/3k4/8/8/8/R3K3 w - - 78 100"),
        ("checkers", "B:WK1:BK29,K32:H70"),
    ],
)
def test_a_win_that_needs_more_plies_than_remain_is_a_draw(game, position, limits):
    answer = bestmove.search(game, position, **limits)
    assert (answer.value, answer.win_chance, answer.outcome, answer.exact) == (0, 0.5, "draw", True)


@pytest.mark.parametrize("limits", LIMITS)
def test_the_only_win_within_the_counter_is_played(limits):
    answer = bestmove.search("chess", ONLY_KING_TO_E7, **limits)
    assert (answer.best_move_text, answer.outcome, answer.win_chance) == ("Ke7", "win", 1)


def test_each_listed_move_has_its_outcome_and_the_win_no_exact_distance():
    win, *others = bestmove.search("chess", ONLY_KING_TO_E7, nodes=1, multipv="all").moves
    assert (win.outcome, win.exact, win.value) == ("win", False, 100_000 - win.plies_to_end)
    assert {(move.outcome, move.exact) for move in others} == {("draw", True), ("loss", True)}


def test_the_solver_finds_the_distance_that_the_tables_leave_open():
    position = "6R1/8/8/1k5p/8/8/1K6/8 w - - {} 1"
    fastest, bounded = (bestmove.search("chess", position.format(n), nodes=1) for n in (0, 96))
    solved = bestmove.search("chess", position.format(96), solve=True)
    assert (solved.exact, solved.stop) == (True, "solved")
    assert fastest.plies_to_end < solved.plies_to_end <= bounded.plies_to_end


def test_a_drawn_ending_is_still_played_for_a_win():
    late, early = (
        bestmove.search("chess", f"8/8/8/3k4/8/8/8/R3K3 w - - {counter} 100", nodes=1)
        for counter in (78, 0)
    )
    assert (late.outcome, late.best_move) == ("draw", early.best_move)


def test_the_counter_holds_for_tables_that_the_search_reaches():
    answer = bestmove.search("chess", "8/8/8/3k4/8/8/8/R3K3 w Q - 90 100", nodes=1, multipv="all")
    assert {(move.value, move.outcome) for move in answer.moves} == {(0, "draw")}


@pytest.mark.parametrize(
    ("game", "start"), [("chess", ONLY_KING_TO_E7), ("checkers", LONG_CHECKERS_WIN)]
)
def test_a_win_without_its_distance_is_won_within_the_plies_given(game, start):
    first = bestmove.search(game, start, nodes=1)
    assert (first.outcome, first.exact) == ("win", False)
    moves = []
    while not (now := bestmove.position(game, start, moves=moves)).result:
        assert not now.can_claim_draw
        moves.append(bestmove.search(game, start, moves=moves, nodes=1).best_move)
    assert now.result == first.to_move
    assert len(moves) <= first.plies_to_end


def test_a_review_blames_the_move_that_runs_out_the_counter():
    moves = """Rb2 Kd4 Rb1 Kd3 Rb4 Kc3 Re4 Kb3 Rh4 Kc3 Ka2 Kc2 Rh3 Kd2 Kb1 Ke2 Kc1 Ke1 Re3+ Kf1
    Kd1 Kf2 Kd2 Kf1 Re2 Kg1 Ke1 Kh1 Kf2 Kh2"""
    review = bestmove.review("chess", "8/8/8/4k3/8/8/8/KR6 w - - 70 80", moves=moves, nodes=100)
    assert [move.judgement for move in review.moves] == ["blunder"] + [None] * 29
    assert {move.value for move in review.moves} == {0}
    assert {move.best_value for move in review.moves[1:]} == {0}


def test_results_at_the_edge_of_the_counter_are_syzygys():
    with open_tablebase(str(suite("syzygy"))) as syzygy:
        row = at_the_edge(syzygy, random.Random(2), 300)
    assert row.met, row


def taken_back(move):
    return "-".join(move.split("-")[::-1]) if "-" in move else move[2:] + move[:2]


def repeating(game, start, rng):
    """Moves that bring about a position of best play twice, and then leave it. None if illegal."""
    line = bestmove.search(game, start, nodes=5000).pv[: rng.choice([2, 2, 4])]
    back = [taken_back(move) for pair in (line[2:], line[:2]) for move in pair]
    moves = [*line, *back, *line, *back][: rng.randint(-2, 0) or None]
    try:
        now = bestmove.position(game, start, moves=moves)
    except bestmove.Error:
        return None
    return None if now.result or now.can_claim_draw else moves


def with_counter(game, position, counter):
    return (
        f"{position.split(' -')[0]} - - {counter} 90"
        if game == "chess"
        else f"{position}:H{counter}"
    )


def short_win(game, plies, rng):
    """A win against a lone king, so many plies from its end."""
    position = {"chess": "8/8/8/3k4/8/8/8/R3K3 w", "checkers": "B:WK1:BK29,K32"}[game]
    while True:
        answer = bestmove.search(game, position, nodes=1, variety=True, seed=rng.randrange(99))
        if answer.plies_to_end == plies:
            return position
        position = answer.position_after


@pytest.mark.parametrize(("game", "draw_plies"), [("chess", 100), ("checkers", 80)])
def test_with_repetitions_every_outcome_is_that_of_a_search_to_the_end(game, draw_plies):
    rng, changed = random.Random(3), 0
    while changed < 10:
        position, room = short_win(game, rng.choice([3, 5]), rng), rng.randint(5, 7)
        if not (moves := repeating(game, position, rng)):
            continue
        request = {
            "position": with_counter(game, position, draw_plies - room - len(moves)),
            "moves": moves,
        }
        truth = bestmove.search(game, **request, algorithm="full_width", depth=room, multipv="all")
        answer = bestmove.search(game, **request, nodes=1, multipv="all")
        now = with_counter(game, bestmove.position(game, **request).position, draw_plies - room)
        changed += bestmove.search(game, now, nodes=1).outcome != answer.outcome
        true = {move.move: move for move in truth.moves if move.outcome}
        for move in answer.moves:
            assert move.outcome, request
            if known := true.get(move.move):
                assert move.outcome == known.outcome, request
                assert abs(move.value) <= abs(known.value), request
                assert move.value == known.value or not move.exact, request


def test_a_long_win_is_proven_to_go_round_a_repetition_near_its_end():
    moves = "Kf7 Kh8 Ke7 Kh7 Kf7 Kh8 Kg6 Kg8 Bc5 Kh8 Kh5 Kg7 Ne5 Kf6 Bd6 Ke6 Bc7 Kf5"
    answer = bestmove.search("chess", "5B2/4K2k/8/8/8/5N2/8/8 w", moves=moves, nodes=1)
    assert answer.outcome == "win"
    assert answer.plies_to_end > 50


def test_the_line_of_a_win_without_its_distance_ends_in_mate_within_the_counter():
    answer = bestmove.search("chess", ONLY_KING_TO_E7, nodes=5000)
    board = chess.Board(ONLY_KING_TO_E7)
    for move in answer.pv:
        assert board.halfmove_clock < 100
        board.push_uci(move)
    assert board.is_checkmate()
    assert len(answer.pv) <= answer.plies_to_end


@pytest.mark.parametrize(
    ("game", "position", "late"),
    [
        ("chess", "8/8/8/3nk3/8/8/8/KNRN4 w - - {} 90", 90),
        ("checkers", "B:WK1,K2,K3:BK28,K29,K30,K31:H{}", 72),
    ],
)
def test_outside_the_tables_the_estimate_fades_but_the_plain_one_does_not(game, position, late):
    def values(**fields):
        return [bestmove.search(game, position.format(n), **fields).value for n in (0, 40, late)]

    for limits in ({"nodes": 1}, {"depth": 2}):
        fresh, midway, faded = values(**limits)
        assert fresh > midway > faded > 0
        assert faded < fresh / 4
    for algorithm in ("minimax", "alphabeta", "full_width"):
        assert len(set(values(algorithm=algorithm, depth=2))) == 1
