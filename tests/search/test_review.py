"""A review's marks are confirmed, and its neighbouring entries agree."""

import itertools
import random
import time

import pytest

import bestmove
from bestmove.control import Control
from bestmove.examples import Kalah, Mancala
from bestmove.games.requests import ReviewRequest
from bestmove.games.review.judging import run_review
from support import BUILT_IN

SACRIFICE = "2r2rk1/pbq1bppp/1p2p3/2ppB3/5P2/1P1BP3/P1PPQ1PP/R4RK1 w - - 0 15"
JUMP = "r4rk1/pb1pq1pp/1p1bp3/5p2/3P4/1PQ1P3/PB2BPPP/2R2RK1 b - - 0 15"
FOUR = "72775623156556374446"


def random_game(game, plies, seed):
    rng, moves = random.Random(seed), []
    while len(moves) < plies and (legal := bestmove.position(game, moves=moves).legal_moves):
        moves.append(rng.choice(legal))
    return moves


def assert_neighbours_agree(moves):
    for move, reply in itertools.pairwise(moves):
        after = reply.best_value if reply.to_move == move.to_move else -reply.best_value
        is_decided = move.win_chance in (0, 1) and move.value * after > 0
        is_same_mate = abs(after) > 99_000 and abs(move.value - after) == 1
        assert move.value == after or is_same_mate or is_decided, (move, reply)


@pytest.mark.parametrize("nodes", [40_000, 60_000, 200_000])
def test_a_sound_sacrifice_is_the_best_move(nodes):
    moves = bestmove.review("chess", SACRIFICE, moves="Bxh7+ Kxh7 Qh5+ Kg8 Bxg7", nodes=nodes).moves
    assert (moves[-1].best_move_text, moves[-1].judgement) == ("Bxg7", None)
    assert moves[-1].value > 300
    assert_neighbours_agree(moves)


def test_a_value_does_not_jump_between_moves_that_are_not_blamed():
    moves = bestmove.review("chess", JUMP, moves="Bxh2+ Kxh2 Qh4+ Kg1 Bxg2", nodes=60_000).moves
    assert_neighbours_agree(moves)


@pytest.mark.parametrize("game", [*BUILT_IN, Kalah()])
@pytest.mark.parametrize("limit", [{"depth": 2}, {"nodes": 2000}])
def test_a_move_is_worth_what_the_next_position_is(game, limit):
    for seed in range(2):
        assert_neighbours_agree(
            bestmove.review(game, moves=random_game(game, 64, seed), **limit).moves
        )


def test_a_gross_blunder_does_not_spoil_the_moves_before_it():
    *sound, blunder, _ = bestmove.review("chess", moves="e4 e5 Nf3 Qh4 Nxh4", nodes=20_000).moves
    assert (blunder.judgement, blunder.best_value > -100) == ("blunder", True)
    assert not any(move.judgement for move in sound)


def test_a_gambit_gets_no_mark_but_a_lost_pawn_does():
    evans = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4 Bxb4 5. c3"
    assert bestmove.review("chess", moves=evans, nodes=60_000).moves[6].judgement is None
    dropped = bestmove.review("chess", moves="1. e4 e5 2. Nf3 b5 3. Bxb5", nodes=20_000)
    assert dropped.moves[3].judgement


@pytest.mark.parametrize("limit", [{"nodes": 200_000}, {"depth": 10}, {"nodes": 1}])
def test_connect_four_s_marks_are_on_the_moves_that_change_the_result(limit):
    moves = bestmove.review("connect4", moves=FOUR, **limit).moves
    assert [move.ply for move in moves if move.judgement] == [1, 4, 5, 8, 9]  # as by BitBully
    assert (moves[10].value, moves[10].loss) == (-1, 0)


def test_a_side_that_starts_with_no_chance_can_still_blunder():
    def last(moves, position=None):
        return bestmove.review(Mancala(), position, moves=moves, nodes=20_000).moves[-1]

    assert last("3 6 1").loss < 0.05
    assert (last("3 6 1").judgement, last("3 6 4").judgement) == ("blunder", None)
    assert last("1", bestmove.position(Mancala(), moves="3 6").position).judgement is None


def test_a_proven_loss_is_not_blamed_beside_a_move_that_lacks_its_proof():
    move = bestmove.review("connect4", moves=FOUR, time_ms=1).moves[10]
    assert (move.loss, move.judgement) == (0, None)


@pytest.mark.parametrize("limit", [{"depth": 1}, {"depth": 4}, {"nodes": 3000}])
def test_moves_that_are_the_same_by_symmetry_lose_nothing(limit):
    for first in ("d3", "c4", "f5", "e6"):
        (move,) = bestmove.review("othello", moves=first, **limit).moves
        assert (move.best_move, move.loss) == (first, 0)
    for reply in ("g7", "i7", "g9", "i9"):
        move = bestmove.review("mnk", moves=["h8", reply], **limit).moves[1]
        assert move.best_move == reply or move.best_move not in ("g7", "i7", "g9", "i9")


def test_allowing_a_repetition_is_a_blunder_and_so_is_passing_it_up():
    ahead, twice = "4k3/pp6/8/8/8/8/PP6/3QK3 b - - 0 1", "Kf8 Kf1 Ke8 Ke1 " * 2
    last = bestmove.review("chess", ahead, moves=twice, nodes=5000).moves[-1]
    assert (last.value, last.judgement) == (0, "blunder")
    moves = bestmove.review("chess", ahead, moves=twice + "Kf7 Qd7+", nodes=5000).moves
    assert moves[8].judgement == "blunder"
    assert_neighbours_agree(moves)


def test_values_agree_where_play_goes_on_past_the_move_counter():
    start = "8/8/8/4k3/8/3r4/8/K2Q4 b - - 98 90"
    moves = bestmove.review("chess", start, moves="Rd4 Qd2 Ke6 Qxd4 Kf5", depth=1).moves
    assert_neighbours_agree(moves)
    assert not moves[2].exact


def test_moves_in_a_dead_draw_lose_nothing():
    moves = bestmove.review("chess", "8/8/4k3/8/8/3NK3/8/8 w", moves="Nc5+ Kd5", depth=2).moves
    assert [(move.value, move.loss) for move in moves] == [(0, 0), (0, 0)]


def test_the_default_review_is_the_same_on_a_slow_machine():
    request = ReviewRequest(moves="f5 d6 c3")
    slowed = Control(cancelled=lambda: time.sleep(0.01))
    assert run_review("othello", request, slowed) == run_review("othello", request)


def test_confirming_keeps_to_the_nodes_of_the_whole_game():
    moves = bestmove.review("othello", moves=random_game("othello", 40, 3), nodes=20_000).moves
    leaves = [move.comparisons.with_pruning for move in moves]
    assert sum(leaves) < 40 * 20_000
    assert max(leaves) > 2 * min(leaves)


def test_a_review_that_is_too_late_to_confirm_still_finishes(monkeypatch):
    now = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def nearly_run_out(part):
        now[0] += 950 if part.moves[0].ply == 30 else 0

    request = ReviewRequest(moves=random_game("othello", 30, 1), nodes=4000)
    late = run_review("othello", request, Control(longest_ms=1e6), nearly_run_out).moves
    assert_neighbours_agree(late)
    leaves = [move.comparisons.with_pruning for move in run_review("othello", request).moves]
    assert sum(move.comparisons.with_pruning for move in late) < sum(leaves)


def test_progress_is_never_revised():
    heard = []
    request = ReviewRequest(moves=random_game("chess", 40, 2), nodes=4000)
    answer = run_review("chess", request, on_progress=heard.append)
    assert [part.moves[0] for part in heard] == answer.moves[::-1]
