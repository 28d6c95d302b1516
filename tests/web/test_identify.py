"""Telling which game a text is of."""

import pytest

BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"


def identify(server, text):
    return server.post("/v1/games/identify", {"text": text})


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ('\ufeff[Event "x"]\r\n1. e4 e5 2. Nf3 *\r\n', ["chess"]),
        ("\ufeff1. e4 e5\r\n", ["chess"]),
        ("1. 11-15 23-19", ["checkers"]),
        ('[GameType "25"]\n1. c3-d4', ["checkers"]),
        ("1. f5 d6", ["othello"]),
        ("1. c4 c5", ["chess", "othello"]),
        ("(;GM[Othello]B[f5];)", ["othello"]),
        ("1. e4 e5 2. Ke3", ["chess", "checkers", "othello"]),
        (f"{BACK_RANK}\nKh8 Ra9", ["chess"]),
        ("W:W23:B18", ["checkers"]),
        ("-" * 27 + "OX------XO" + "-" * 27 + " X", ["othello"]),
        ('[Variant "connect4"]\n1. 4 4', ["connect4"]),
        ("4453", []),
        ("a3 a6", []),
        ("XX./OO./...", []),
        ("", []),
    ],
)
def test_a_text_lists_the_games_that_it_may_be_of(server, text, games):
    assert identify(server, text).json() == {"games": [{"game": g, "options": {}} for g in games]}


def test_a_record_brings_its_size_of_board(server):
    (found,) = identify(server, "Piskvorky 20x15, 11:11, 0\n10,10,0").json()["games"]
    assert found == {"game": "mnk", "options": {"width": 20, "height": 15}}
    assert "size" in identify(server, "Piskvorky 99x99").problem()["detail"]
