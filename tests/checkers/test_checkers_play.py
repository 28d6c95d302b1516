import pytest

import bestmove


def play_out(position, nodes, defender_nodes):
    """The result when the engine has both sides, and a draw is claimed as soon as it can be."""
    moves = []
    while True:
        now = bestmove.position("checkers", position, moves=moves)
        if now.result or now.can_claim_draw:
            return now.result or "draw"
        limit = defender_nodes if len(moves) % 2 else nodes
        moves.append(bestmove.search("checkers", position, moves=moves, nodes=limit).best_move)


def test_the_plain_estimate_is_material():
    answer = bestmove.search("checkers", "B:W32:B1,K4", algorithm="minimax", depth=1)
    assert answer.value == 100 + 150 - 100


def test_a_forced_win_is_worth_100000_less_its_plies():
    answer = bestmove.search("checkers", "B:W14,22:B10", depth=3)
    assert (answer.value, answer.outcome, answer.plies_to_end) == (99_999, "win", 1)


def test_captures_are_followed_past_the_depth_limit():
    answer = bestmove.search("checkers", "B:W16,21,23:B5,8,17", depth=1)
    assert answer.pv == ["8-12", "21x14", "12x19x26"]
    assert answer.value > 100


def test_the_side_behind_repeats_for_a_draw():
    moves = ["1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"]
    answer = bestmove.search("checkers", "B:WK32:BK1,K2,K3", moves=moves, depth=6)
    assert (answer.best_move, answer.value) == ("28-32", 0)


@pytest.mark.parametrize(
    "position",
    [
        pytest.param("B:WK32:BK1,K2", id="two kings against one in the double corner"),
        pytest.param("B:WK32,K1:BK14,K15,K18", id="three against two in both double corners"),
        pytest.param("B:WK32,K28:BK1,K2,K3", id="three against two in one double corner"),
        pytest.param("B:WK32,K28,K27:BK1,K2,K3,K4", id="four against three"),
    ],
)
def test_a_won_ending_is_won_before_a_draw_can_be_claimed(position):
    assert play_out(position, nodes=200_000, defender_nodes=20_000) == "black"
