import pytest

import bestmove
from bestmove import reference
from bestmove.errors import AmbiguousMoveError, IllegalMoveError, InvalidPositionError

TWO_PATHS = "B:W14,15,22,23:B10"
GAME = ["11-15", "22-18", "15x22", "25x18", "8-11"]


def after(position=None, moves=None):
    return bestmove.position("checkers", position, moves=moves).position


@pytest.mark.parametrize(
    "text",
    [
        "W:W21-23,K10:B1,K30-31",
        "W:BK31,K30,1:W23,22,K10,21.",
        "w:w21-23,k10:b1,k30,k31",
        '[FEN "W:W21,22,23,K10:B1,K30,K31."]\r\n',
        "\ufeffW : W 21 - 23, K10, : B 1, K30, K31",
        "W:W21-23,K10:B1,K30-31:H0:F12",
    ],
)
def test_a_fen_is_read_however_it_is_laid_out(text):
    assert after(text) == "W:WK10,21,22,23:B1,K30,K31"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("W21-32:B1-12", "side to move"),
        (":", "side to move"),
        ("B:W21-32", "Black's pieces are not listed"),
        ("B:W21:W22:B1", "White's pieces are listed more than once"),
        ("W:W31-50:B1-20", "no square 50"),
        ("B:W21:B0", "no square 0"),
        ("B:W32-21:B1", "runs backwards"),
        ("B:W12-21:B1-12", "Square 12 is listed twice"),
        ("B:W3:B9", "K3"),
        ("B:W21:B30", "K30"),
        ("B:Wa3:B1", '"a3" is not a square'),
        ("B:W21:B99999999999", "not a square"),
        ("B:W21:B1:H-1", "h-1"),
        ("B:W:B", "no pieces"),
    ],
)
def test_a_bad_fen_says_why(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        after(text)


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 2. 15x22 25x18 3. 8-11 *",
        "1.11-15 1...22-18 2.15X22! 25:18?! 3.8-11 $1 1/2-1/2",
        '[FEN "B:W21-32:B1-12"] 1. 11-15 22-18 2. 15x22 25x18 3. 8-11 ½–½',
        "['11-15', '22-18', '15x22', '25x18', '8-11']",
        "11-15, 22-18, 15-22, 25-18, 8-11.",
        "11–15 22–18 15×22 25 x 18 8 - 11 0-1",
        '[Event "A [club] \\" night"]\r\n[Result "1-0"]\r\n\r\n'
        "1. 11-15 {the usual (by far} 22-18 (23-19 {a ) here} (24-20))\r\n"
        "% a remark\r\n2. 15x22 25x18 3. 8-11 1-0\r\n",
    ],
)
def test_pasted_movetext_gives_its_main_line(text):
    assert after(moves=text) == after(moves=GAME)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("11-15 {open 22-18", "never closed"),
        ("11-15 (22-18", "never closed"),
        ('[Event "x 11-15', "never closed"),
        ('[FEN "B:W21:B1"] 11-15', "no piece on square 11"),
        ("11-15 1-0 1. 9-13", "one game at a time"),
    ],
)
def test_broken_movetext_says_why(text, cause):
    with pytest.raises(bestmove.Error, match=cause):
        after(moves=text)


def test_a_jump_with_one_path_may_be_given_by_its_ends():
    assert after("B:W14,22,32:B10", "10x26") == "W:W32:B26"


def test_a_short_jump_with_two_paths_lists_them():
    with pytest.raises(AmbiguousMoveError, match="10x17x26 or 10x19x26"):
        after(TWO_PATHS, "10x26")


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        (TWO_PATHS, "10x17", "must be finished, as 10x17x26"),
        ("B:W14:B1,10", "1-5", "capture is compulsory"),
        (None, "22-18", "Black has no piece on square 22"),
        (None, "9-15", "cannot go there"),
        (None, "e2e4", "11-15"),
        (None, "33-28", "1 to 32"),
    ],
)
def test_an_illegal_move_says_why(position, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        after(position, move)


@pytest.mark.parametrize("text", ["no such", "B:W21", "B:W33:B1", "X:W21:B1"])
def test_the_reference_refuses_what_is_no_fen(text):
    with pytest.raises(InvalidPositionError, match="FEN"):
        reference.search("checkers", text, algorithm="minimax", depth=1)
