import random

import pytest

import bestmove
from bestmove.errors import InvalidPositionError, InvalidRequestError
from bestmove.reference.twins.mnk import Mnk
from support.stones import assert_perfect, perfect_score


def size(width, height, k):
    return {"width": width, "height": height, "k": k}


def late_positions(rules, empties, count):
    """Unfinished positions with so many empty cells, from random play that avoids threats."""
    generator = random.Random(len(rules.lines))
    for _ in range(count):
        state = rules.start()
        while state.count(".") > empties:
            children = [rules.play(state, move) for move in rules.moves(state)]
            unfinished = [child for child in children if not rules.is_won(child)]
            if not unfinished:
                break
            generator.shuffle(unfinished)
            calm = (child for child in unfinished if not has_win(rules, child))
            state = next(calm, unfinished[0])
        yield state


def has_win(rules, state):
    """Whether either side has a line that is one stone short."""
    lines = ([state[cell] for cell in line.cells] for line in rules.lines)
    return any(line.count(".") == 1 and len(set(line)) <= 2 for line in lines)


def five_in_a_row(x, o):
    """The 15 × 15 board with these stones."""
    marks = dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")
    return "".join(marks.get(name, ".") for name in Mnk().names)


@pytest.mark.parametrize(
    ("shape", "outcome"),
    [
        ((1, 1, 1), "win"),
        ((2, 2, 2), "win"),
        ((15, 1, 3), "draw"),
        ((1, 15, 2), "win"),
        ((3, 4, 3), "win"),
        ((4, 4, 3), "win"),
        ((15, 15, 3), "win"),
        ((4, 4, 4), "draw"),
        ((5, 4, 4), "draw"),
        ((5, 5, 4), "draw"),
        ((6, 5, 4), "win"),
        ((5, 5, 5), "draw"),
        ((6, 6, 5), "draw"),
        ((15, 15, 9), "draw"),
        ((20, 1, 3), "draw"),
        ((20, 20, 3), "win"),
        ((20, 20, 12), "draw"),
        ((20, 20, 20), "draw"),
    ],
    ids=str,
)
def test_solving_gives_the_known_result(shape, outcome):
    answer = bestmove.search("mnk", options=size(*shape), solve=True, nodes=5_000_000)
    assert answer.outcome == outcome


@pytest.mark.parametrize(
    "shape", [(4, 3, 3), (2, 7, 3), (4, 4, 4), (5, 4, 4), (4, 5, 3), (7, 6, 5)]
)
def test_late_positions_get_the_value_and_distance_of_brute_force(shape):
    rules = Mnk(*shape)
    for state in late_positions(rules, empties=7, count=12):
        assert_perfect(
            bestmove.search("mnk", state, options=size(*shape), solve=True), rules, state
        )


@pytest.mark.parametrize("shape", [(4, 3, 3), (5, 4, 4)])
def test_a_shallow_search_claims_only_true_results(shape):
    rules = Mnk(*shape)
    claims = 0
    for state in late_positions(rules, empties=8, count=12):
        answer = bestmove.search("mnk", state, options=size(*shape), depth=2)
        if answer.outcome is None:
            assert -1 < answer.value < 1
        else:
            score = perfect_score(rules, state)
            assert answer.value == (score > 0) - (score < 0), state
            claims += 1
    assert claims


@pytest.mark.parametrize(
    ("x", "o", "replies"),
    [
        pytest.param("h8 i8 j8 k8", "g8 a1 a15", {"l8"}, id="a four"),
        pytest.param("d4 e5 g7 h8", "a1 a15 o1", {"f6"}, id="a split four"),
        pytest.param("h8 i8 j8", "h9 i10", {"g8", "k8"}, id="an open three"),
        pytest.param("h7 h8 h10", "a1 o15", {"h6", "h9", "h11"}, id="a split three"),
        pytest.param("n2 m3 l4", "a1 a15", {"k5", "j6", "o1"}, id="a three by the edge"),
    ],
)
def test_a_threat_is_blocked(x, o, replies):
    assert bestmove.search("mnk", five_in_a_row(x, o), nodes=20_000).best_move in replies


@pytest.mark.parametrize(
    ("x", "o", "move", "plies"),
    [
        pytest.param("a1 b1 c1 e1 f1", "h8 i8 j8 k8 o15", "d1", 1, id="six in a row"),
        pytest.param("e8 f8 g8 h6 h7", "d8 a1 a15 o1 o15", "h8", 5, id="a four and a three"),
        pytest.param("f8 g8 h6 h7", "a1 a15 o1 o15", "h8", 5, id="two open threes"),
    ],
)
def test_a_forcing_win_is_found_and_proven(x, o, move, plies):
    answer = bestmove.search("mnk", five_in_a_row(x, o), nodes=50_000)
    assert (answer.best_move, answer.outcome, answer.plies_to_end) == (move, "win", plies)


def test_two_threes_are_no_win_against_an_open_three():
    board = five_in_a_row("f8 g8 h6 h7 a1", "k12 l12 m12 o1 a15")
    answer = bestmove.search("mnk", board, search_moves="h8", nodes=20_000)
    assert (answer.outcome, answer.plies_to_end) == ("loss", 4)


def test_an_open_position_claims_nothing():
    answer = bestmove.search("mnk", moves="h8 h9", nodes=20_000)
    assert (answer.outcome, answer.exact) == (None, False)
    assert -1 < answer.value < 1


@pytest.mark.parametrize(
    "board", ["XXXXX../OO.OO../.......", "X.X..OO/.X...../X.X..OO"], ids=["long", "crossing"]
)
def test_lines_that_share_the_last_stone_are_a_win(board):
    assert bestmove.position("mnk", board, options=size(7, 3, 3)).result == "x"


@pytest.mark.parametrize(
    "board", ["XXXXXX./OO.OO../O......", "XXX..../OO.OO.O/....XXX"], ids=["long", "apart"]
)
def test_lines_that_no_single_move_made_are_refused(board):
    with pytest.raises(InvalidPositionError, match="no single last move"):
        bestmove.position("mnk", board, options=size(7, 3, 3))


def test_a_row_that_cannot_fit_is_refused():
    with pytest.raises(InvalidRequestError, match=r"k is 5.* 3 by 4"):
        bestmove.position("mnk", options={"width": 3, "height": 4})


def test_row_numbers_may_have_two_digits():
    assert bestmove.position("mnk", moves="o15a1a10").position.replace("/", "") == five_in_a_row(
        "o15 a10", "a1"
    )


def test_the_largest_board_is_played_to_its_last_cell():
    moves = "p20 o20 q20 a1 r20 a3 s20 a5"
    answer = bestmove.search("mnk", moves=moves, options=size(20, 20, 5), depth=2)
    assert (answer.best_move, answer.outcome, answer.plies_to_end) == ("t20", "win", 1)


def test_a_larger_board_is_refused():
    with pytest.raises(InvalidRequestError, match="20"):
        bestmove.position("mnk", options={"width": 21})
