"""Telling which game a text is of, and how to ask about it."""

import pytest

BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"


def identify(server, text, **fields):
    return server.post("/v1/games/identify", {"text": text, **fields})


@pytest.mark.parametrize("given", [None, "tictactoe", "connect4", "checkers"])
@pytest.mark.parametrize(
    ("text", "game", "field"),
    [
        ('\ufeff[Event "x"]\r\n1. e4 e5 2. Nf3 *\r\n', "chess", "moves"),
        ("1. 11-15 23-19", "checkers", "moves"),
        ('[GameType "25"]\n1. c3-d4', "checkers", "moves"),
        ("1. f5 d6", "othello", "moves"),
        ("(;GM[Othello]B[f5];)", "othello", "moves"),
        ('[Variant "connect4"]\n1. 4 4', "connect4", "moves"),
        ("f5d6c5", "othello", "moves"),
        ("e4 e5 Nf3", "chess", "moves"),
        (BACK_RANK, "chess", "position"),
        ("W:W23:B18", "checkers", "position"),
        ("-" * 27 + "OX------XO" + "-" * 27 + " X", "othello", "position"),
        ("x..\n.o.\n...", "tictactoe", "position"),
        # Each of these has a slip.
        ("1. e4 e5 2. Ke3", "chess", "moves"),
        ("f5d6c5a1", "othello", "moves"),
        (BACK_RANK.replace("5PPP", "6PPP"), "chess", "position"),
        ("W:W23,24:B18,99", "checkers", "position"),
    ],
)
def test_a_text_is_of_its_own_game_whichever_is_given(server, given, text, game, field):
    found = identify(server, text, game=given).json()
    assert found == {"game": game, field: text.strip("\ufeff\r\n")}


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("1. c4 c5", "chess"),
        ("1. c4 c5", "othello"),
        ("e4 e5", "mnk"),
        ("4453", "connect4"),
        ("a1 b2 d4", "tictactoe"),
        ("b9", "tictactoe"),
        ("XXX/X../...", "tictactoe"),
    ],
)
def test_the_game_that_is_given_settles_a_doubt(server, text, game):
    assert identify(server, text, game=game).json()["game"] == game


def test_moves_below_a_position_are_played_from_it_unless_they_are_another_game(server):
    found = identify(server, f"{BACK_RANK}\nKh8 Ra9").json()
    assert found == {"game": "chess", "position": BACK_RANK, "moves": "Kh8 Ra9"}
    found = identify(server, f"{BACK_RANK}\n1. f5 d6").json()
    assert found == {"game": "othello", "moves": "1. f5 d6"}


@pytest.mark.parametrize(
    ("text", "players", "result"),
    [
        ('[White "W"]\n[Black "?"]\n[Result "0-1"]\n1. e4', {"white": "W"}, "0-1"),
        ('[White "W"]\n[Black "B"]\n[Result "*"]\n1. 11-15', {"black": "B", "white": "W"}, None),
        ("(;GM[Othello]PB[B]PW[W]RE[-64.00:r]B[f5];)", {"x": "B", "o": "W"}, "-64.00:r"),
    ],
)
def test_a_record_brings_its_players_and_result(server, text, players, result):
    found = identify(server, text).json()
    assert (found["players"], found.get("result")) == (players, result)


def test_a_record_brings_its_size_of_board(server):
    found = identify(server, "Piskvorky 20x15, 11:11, 0\n10,10,0", game="mnk", options={"k": 4})
    assert found.json()["options"] == {"width": 20, "height": 15}
    assert "size" in identify(server, "Piskvorky 99x99").problem()["detail"]
