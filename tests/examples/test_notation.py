"""The examples' positions, moves and boards as text."""

from random import Random

import numpy as np
import pytest

import bestmove
from bestmove.examples import Breakthrough, Draughts, Hex, Morris, UltimateTicTacToe

BREAKTHROUGH, HEX, DRAUGHTS, MORRIS = Breakthrough(5, 3), Hex(3), Draughts(), Morris()
ULTIMATE = UltimateTicTacToe()
NINE = "/" + "." * 9

every_game = pytest.mark.parametrize(
    "game", [BREAKTHROUGH, Hex(), ULTIMATE, MORRIS, DRAUGHTS], ids=lambda game: type(game).__name__
)


def random_states(game, seed):
    state, choose = game.start(), Random(seed).choice
    for _ in range(200):
        yield state
        if game.outcome(state) is not None:
            return
        state = game.play(state, choose(list(game.moves(state))))


@every_game
def test_a_position_that_is_written_and_read_is_the_same_state(game):
    for seed in range(5):
        for state in random_states(game, seed):
            np.testing.assert_equal(game.read_position(game.write_position(state)), state)


@every_game
def test_each_move_has_its_own_clicks_and_one_of_them_gets_the_movers_piece(game):
    for state in list(random_states(game, 0))[:-1:3]:
        text = game.write_position(state)
        before = bestmove.position(game, text, include=["board"])
        clicks = before.board.moves
        assert len(set(map(tuple, clicks.values()))) == len(before.legal_moves)
        move = before.legal_moves[-1]
        after = bestmove.position(game, text, moves=[move], include=["board"]).board
        assert [after.cells[name].side for name in clicks[move]].count(before.to_move) == 1


def test_the_morris_board_has_three_squares_and_four_spokes():
    board = bestmove.position(MORRIS, include=["board"]).board
    assert (len(board.cells), len(board.lines)) == (24, 32)
    assert {a if b == "d2" else b for a, b in board.lines if "d2" in (a, b)} == {
        "b2",
        "d1",
        "d3",
        "f2",
    }
    assert (board.cells["a1"].x, board.cells["a1"].y) == (0, 6)


@pytest.mark.parametrize(
    ("game", "typed", "clean"),
    [
        (HEX, "X../.O./... X", "x../.o./... x"),
        (HEX, "\ufeff x . .\r\n  . o .\r\n\r\n   . . .\r\n x\r\n", "x../.o./... x"),
        (HEX, "x---o____, o", "x../.o./... o"),
        (HEX, "x.. .o. ... / o", "x../.o./... o"),
        (MORRIS, "x../.../.../....../.../.../... O, 8, 9", "x../.../.../....../.../.../... o 8 9"),
        (ULTIMATE, f"xxx......{NINE * 8} o 1", f"xxx......{NINE * 8} o any"),
        (DRAUGHTS, "b : b1-3, k9 : w 31 32.", "B:W31,32:B1,2,3,K9"),
        (DRAUGHTS, '[FEN "W:WK1-2:B"]', "W:WK1,K2:B"),
    ],
)
def test_a_position_is_read_as_people_type_it(game, typed, clean):
    assert bestmove.position(game, typed).position == clean


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (HEX, "x../.o./...", "then the mover"),
        (HEX, "x../.o./..x", "then the mover"),
        (HEX, "x./..o./... x", "Give the rows"),
        (HEX, "x../.q./... x", "Give the rows"),
        (HEX, "x../.o./.../... x", "Give the rows"),
        (HEX, "x " * 40_000, "Give the rows"),
        (BREAKTHROUGH, ".../.o./.../.../x.. x", "x has won"),
        (BREAKTHROUGH, ".../.o./.../.../... o", "o has won"),
        (ULTIMATE, f"{NINE[1:]}{NINE * 8} x", "the board to play in"),
        (ULTIMATE, f"xxx....../ooo......{NINE * 7} x any", "Both players"),
        (ULTIMATE, f"xxxxxxxxx{NINE * 8} x any", "x has won"),
        (MORRIS, "x../.../.../....../.../.../... o 9 9", "at most nine"),
        (MORRIS, "xx./ooo/.../....../.../.../... o 0 0", "fewer than three"),
        (DRAUGHTS, "W:W31:W32", "each side's squares"),
        (DRAUGHTS, "W:W31:B51", '"51" is no square'),
        (DRAUGHTS, "W:W35-31:B1", '"35-31" is no square'),
        (DRAUGHTS, "W:W31:B31", "31 is listed twice"),
        (DRAUGHTS, "W:W3:B10", "needs a K"),
        (DRAUGHTS, "W:W:B", "needs a piece"),
        (DRAUGHTS, "W:W30-50:B1", "at most twenty"),
        (DRAUGHTS, "W" + " " * 90_000 + "W", "each side's squares"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else type(value).__name__,
)
def test_a_bad_position_is_refused_with_its_cause(game, text, cause):
    with pytest.raises(bestmove.InvalidPositionError, match=cause):
        bestmove.position(game, text)
