import itertools

import pytest

import bestmove
from bestmove import reference
from bestmove.errors import IllegalMoveError, InvalidPositionError
from bestmove.reference.twins.tictactoe import TicTacToe
from support.stones import assert_perfect, reachable

RULES = TicTacToe()
POSITIONS = reachable(RULES)
BOTH_GAMES = pytest.mark.parametrize(
    ("game", "options"),
    [("tictactoe", None), ("mnk", {"width": 3, "height": 3, "k": 3})],
    ids=["tictactoe", "mnk"],
)


def textbook_fields(answer):
    stats = answer.stats
    return answer.value, answer.best_move, answer.comparisons, stats.nodes, stats.cutoffs


def is_accepted(game, options, cells):
    try:
        bestmove.position(game, cells, options=options)
    except InvalidPositionError:
        return False
    return True


@BOTH_GAMES
def test_just_the_5478_boards_that_each_starter_can_reach_are_accepted(game, options):
    boards = ["".join(cells) for cells in itertools.product("XO.", repeat=9)]
    x_started = {(board, RULES.to_move(board)) for board in POSITIONS}
    swap = str.maketrans("XOxo", "OXox")
    o_started = {(board.translate(swap), mover.translate(swap)) for board, mover in x_started}
    accepted = {
        (board, mover)
        for board, mover in itertools.product(boards, "xo")
        if is_accepted(game, options, f"{board} {mover}")
    }
    assert len(x_started) == 5478
    assert accepted == x_started | o_started


@BOTH_GAMES
def test_every_position_is_solved_with_its_distance(game, options):
    for state in POSITIONS:
        assert_perfect(bestmove.search(game, state, options=options, solve=True), RULES, state)


def test_the_engine_plays_perfectly_without_being_asked_to_solve():
    for state in POSITIONS:
        assert_perfect(bestmove.search("tictactoe", state), RULES, state)


@pytest.mark.parametrize(("algorithm", "depth"), [("alphabeta", None), ("minimax", 2)])
def test_textbook_counts_equal_the_reference_in_every_position(algorithm, depth):
    fields = {"algorithm": algorithm, "depth": depth}
    size = {"width": 3, "height": 3, "k": 3}
    for state in POSITIONS:
        expected = textbook_fields(reference.search("tictactoe", state, **fields))
        assert textbook_fields(bestmove.search("tictactoe", state, **fields)) == expected, state
        assert textbook_fields(bestmove.search("mnk", state, options=size, **fields)) == expected


def test_the_plain_estimate_counts_open_lines():
    # The centre leaves X eight lines and O four. O's corner then takes three from X.
    answers = [bestmove.search("tictactoe", algorithm="minimax", depth=depth) for depth in (1, 2)]
    assert [(answer.best_move, answer.value) for answer in answers] == [
        ("b2", 0.004),
        ("b2", 0.001),
    ]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("XXX/OOO/...", "two winners"),
        ("XXX/OO./O..", "X has won .* O moved after"),
        ("OOO/XX./XX.", "O has won .* X moved after"),
        ("XX./.../...", "X"),
    ],
)
def test_an_impossible_board_says_why(board, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        bestmove.position("tictactoe", board)


@pytest.mark.parametrize(
    "moves", ["b2 a1 c1", "B2,A1,C1", "b2a1c1", "1. b2 a1 2.c1\r\n", ["b2", "A1", " c1"]]
)
def test_moves_are_read_as_people_type_them(moves):
    assert bestmove.position("tictactoe", moves=moves).position == "O.X/.X./..."


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("b2 b2", "taken"), ("d1", "a1.* to c3"), ("a0", "a1.* to c3"), ("5", "a1.* to c3")],
)
def test_an_illegal_move_says_why(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        bestmove.position("tictactoe", moves=moves)
