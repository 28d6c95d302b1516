import random

import pytest

import bestmove
from bestmove.reference.twins.checkers import Checkers

CIRCLE = "B:W14,15,22,23,K32:B1,K10"
KINGS = "B:WK32:BK1"


def legal_moves(position, moves=None):
    return bestmove.position("checkers", position, moves=moves).legal_moves


def after(position, moves):
    return bestmove.position("checkers", position, moves=moves)


def crowded_position(generator):
    """Any pieces anywhere, most of them kings."""
    pieces = {"W": [], "B": []}
    for square in generator.sample(range(1, 33), generator.randint(2, 26)):
        may_be_man = 5 <= square <= 28 and generator.random() < 0.4
        pieces[generator.choice("WB")].append(f"{'' if may_be_man else 'K'}{square}")
    return f"{generator.choice('WB')}:W{','.join(pieces['W'])}:B{','.join(pieces['B'])}"


@pytest.mark.parametrize(
    ("position", "counts"),
    [
        (None, [7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564]),
        (CIRCLE, [2, 4, 24, 72, 372, 1086, 5792]),
    ],
)
def test_perft_gives_the_known_counts(position, counts):
    depths = range(1, len(counts) + 1)
    assert [bestmove.perft("checkers", depth, position) for depth in depths] == counts


def test_a_king_may_jump_in_a_circle_either_way():
    assert legal_moves(CIRCLE) == ["10x17x26x19x10", "10x19x26x17x10"]
    assert after(CIRCLE, "10x19x26x17x10").position == "W:WK32:B1,K10"


def test_any_capture_may_be_chosen_but_one_must_be():
    assert legal_moves("B:W14,15,22:B1,10") == ["10x17x26", "10x19"]


def test_men_neither_step_nor_capture_backwards():
    assert legal_moves("B:W10,11:B15") == ["15-18", "15-19"]


def test_crowning_ends_the_move():
    assert legal_moves("B:W26,27:B22") == ["22x31"]
    assert after("B:W26,27:B22", "22x31").position == "W:W27:BK31"
    assert legal_moves("B:W26,27:BK22") == ["22x31x24"]


@pytest.mark.parametrize(
    ("position", "winner"),
    [("W:W:B10", "black"), ("B:W:B10", "black"), ("B:W32:B28", "white"), ("W:W5:BK1", "black")],
)
def test_a_side_with_no_piece_or_no_move_has_lost(position, winner):
    answer = after(position, None)
    assert (answer.result, answer.legal_moves) == (winner, [])
    assert bestmove.search("checkers", position).stop == "game_over"


def test_a_third_occurrence_may_be_claimed():
    moves = ["1-5", "32-28", "5-1", "28-32"] * 2
    assert not after(KINGS, moves[:-1]).can_claim_draw
    answer = after(KINGS, moves)
    assert (answer.can_claim_draw, answer.result) == (True, None)


@pytest.mark.parametrize(("move", "claimable"), [("1-5", True), ("4-8", False)])
def test_forty_moves_each_of_kings_alone_may_be_claimed(move, claimable):
    position = "B:WK32:BK1,4:H79:F60"
    assert not after(position, None).can_claim_draw
    assert after(position, move).can_claim_draw == claimable


def test_crowded_positions_have_the_moves_of_the_reference():
    rules, generator = Checkers(), random.Random(1)
    for _ in range(1000):
        position = crowded_position(generator)
        state = rules.read(position)
        assert legal_moves(position) == rules.moves(state), position
        for move in rules.moves(state)[:2]:
            assert after(position, move).position == rules.write(rules.play(state, move))
