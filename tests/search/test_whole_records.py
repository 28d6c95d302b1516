"""A whole record as `moves`."""

import pytest

import bestmove

BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"
BOARD = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]"
CASTLES = "1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6"
SGF = "(;FF[4]GM[4]SZ[15]\n;B[hh];W[hi])"
PSQ = "Piskvorky 20x20, 11:11, 0\n10,10,0\n20,1,40\n11,10,9\nfirst.exe\nsecond 2.zip\n-1\n"


def played(game, record, position=None, **fields):
    answer = bestmove.position(game, position, moves=record, include=["history"], **fields)
    return " ".join(entry.move_text for entry in answer.history)


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n"])
@pytest.mark.parametrize(
    ("game", "record", "moves"),
    [
        ("chess", "1. e4 e5 2. Nf3 ; Nc6", "e4 e5 Nf3"),
        ("chess", "1. e4 e5 2. Nf3;Nc6\n*", "e4 e5 Nf3"),
        ("chess", "1. e4; +0.30/12 good :( {\n1... c5", "e4 c5"),
        ("chess", "; 1. d4 is duller\n1. e4 {a; b} e5 (1... c5 ; :)\n) 2. f4", "e4 e5 f4"),
        ("chess", '[Event "a;b"]\ne4; 1... e5\nc5', "e4 c5"),
        ("chess", "e4;e5", "e4 e5"),
        ("chess", "1. e4; e5; 2. Nf3; Nc6", "e4 e5 Nf3 Nc6"),
        (
            "chess",
            f'[Variant "From Position"]\n[fen "{BACK_RANK}"]\n1... Kh8 2. Ra8# 1-0',
            "Kh8 Ra8#",
        ),
        ("chess", '[FEN "4k3/8/8/8/8/8/3r4/4K1N1 w"] 1. Kxd2 Kd7 1/2-1/2', "Kxd2 Kd7"),
        ("chess", f'[Result "0-0"]\n{CASTLES} 0-0', "d4 d5 Nf3 Nf6 e3 e6 Bd3 Bd6"),
        ("chess", f'[Result "0-0"]\n{CASTLES} 5. 0-0 0-0', "d4 d5 Nf3 Nf6 e3 e6 Bd3 Bd6 O-O"),
        ("chess", f'[Result "*"]\n{CASTLES} 5. 0-0', "d4 d5 Nf3 Nf6 e3 e6 Bd3 Bd6 O-O"),
        ("chess", "1. e4\n% 1... c5\ne5 {55%} 2. Nf3", "e4 e5 Nf3"),
        ("chess", "1. e4± e5 ∓ 2. Nf3!?⩲ N Nc6 =/∞ 3. Bb5$1$14 +− a6□ ∞", "e4 e5 Nf3 Nc6 Bb5 a6"),
        ("chess", '[Result "0-½"]\n1. e4 Δ e5 ∆ 0-1/2', "e4 e5"),
        ("chess", "1. e4 e5 1-0\n\x1a", "e4 e5"),
        ("chess", "[Event “Club”]\n[FEN „4k3/8/8/8/8/8/8/R3K3 b“]\n1... Kd7", "Kd7"),
        ("chess", '[Event "5" rule"] [Site "C:\\"] [FEN "4k3/8/8/8/8/8/8/R3K3 b"] Kd7', "Kd7"),
        ("connect4", '[Options "width=9"]\n1. 9 $2 {far} (1. 5) 1... 12 2. 3 *', "9 1 2 3"),
        ("mnk", '[Event "?"]\n1. h8! {centre} h9 2. i8i9 1-0', "h8 h9 i8 i9"),
        ("tictactoe", '[FEN "X../.../..."]\n1... b2 ; the only move\n2. c3', "b2 c3"),
        ("checkers", "1. 11-15 23-19 0-0", "11-15 23-19"),
        ("checkers", '[GameType "21,B,8,8,N1,0"]\n1. 11-15 ; 22-18\n23-19 2-0', "11-15 23-19"),
        ("checkers", '[Setup "1"]\n[FEN "W:W23:B18."]\n1. 23x14 *', "23x14"),
        ("othello", '[Black "A. 1"]\n[Result "21-43"]\n1. F5 D6\n2. C3 21-43', "f5 d6 c3"),
        ("othello", "1. f5?! $6 {+2} (1. d3) 1... d6 *", "f5 d6"),
        ("othello", f"1 (;GM[Othello]PB[a\\]b]TY[8]\n{BOARD}B[F5//1.5]W[d6/0.00/2.0];)", "f5 d6"),
        ("othello", f"(;TY[s8r4]BO[8 O*{'-' * 62} *]B[PA]W[c1];)", "pass c1"),
        ("mnk", PSQ, "j10 t1 k10"),
        ("mnk", PSQ.upper() + "0,Freestyle20", "j10 t1 k10"),
    ],
)
def test_a_record_gives_its_main_line(game, record, moves, save):
    assert played(game, save(record)) == moves


@pytest.mark.parametrize(
    ("game", "record", "says"),
    [
        ("chess", '[Variant "Atomic"]\n1. d4', "Atomic"),
        ("chess", '[FEN "bbqnnrkr/8/8/8/8/8/8/BBQNNRKR w HFhf"][Variant "Chess960"] *', "Chess960"),
        ("chess", '[FEN "8/8/8 w"] *', "record's start is invalid"),
        ("chess", '[Event "A"] 1. e4\n[Event "B"] 1... e5', "one game at a time"),
        ("chess", f'[FEN "{BACK_RANK}"][FEN "k7/8/8/8/8/8/8/K6R w"]', "one game at a time"),
        ("chess", "1. e4 e5 55% 2. Nf3", '"55%"'),
        ("chess", '[Event "Club]\n[Site "?"]\n1. e4', 'The tag "\\[Event "Club]" must have'),
        ("chess", "[Event Club]\n1. e4", 'The tag "\\[Event Club]" must have'),
        ("chess", "(e4 e5)", "no move outside"),
        *(
            (game, "(;GM[Othello]B[f5];)", '"Othello" in GGF')
            for game in ("chess", "checkers", "mnk")
        ),
        *((game, SGF, "in SGF") for game in ("chess", "checkers", "othello", "mnk", "connect4")),
        ("mnk", '[Variant "tictactoe"] 1. b2', 'a game of "tictactoe"'),
        ("mnk", '[Options "small"] 1. b2', "Options must be like"),
        ("checkers", '[GameType "25"] 1. 11-15', "Russian"),
        ("checkers", '[GameType "77"] 1. 11-15', "GameType 77"),
        ("checkers", '[Variant "Frisian"] 1. 11-15', "Frisian"),
        ("othello", '[Variant "Anti"] 1. f5', "Anti"),
        ("othello", "1. f5 d6 33-31 2. c3", "one game at a time"),
        ("othello", "(;GM[Amazons];)", "Amazons"),
        ("othello", "(;GM[Othello]TY[8a];)", "anti-Othello"),
        ("othello", "(;GM[Othello]TY[10];)", "type 10"),
        ("othello", "(;GM[Othello]B[f5]", "closing"),
        ("othello", "(;B[f5];)(;B[d3];)", "one game at a time"),
        ("othello", "(;B[f5] W d6;)", "W d6"),
        ("mnk", PSQ + "1,Renju", "Renju"),
        ("mnk", PSQ + PSQ, "one game at a time"),
        ("mnk", PSQ.replace("20,1,40", "21,1,40"), 'Move 2 \\("21,1,40"'),
        ("mnk", PSQ.replace("20,1,40", "oops"), 'Move 2 \\("oops"'),
        ("mnk", PSQ.replace("11,10,9", "11,l0,9"), 'Move 3 \\("11,l0,9"'),
        ("mnk", PSQ.replace("20x20", "99x99"), "size"),
        ("tictactoe", PSQ, "5 in a row on 20 by 20"),
    ],
)
def test_a_record_that_we_cannot_play_is_refused_with_the_cause(game, record, says):
    with pytest.raises(bestmove.Error, match=says) as refusal:
        played(game, record)
    assert refusal.value.field == "moves"


def test_a_position_must_agree_with_the_records_start():
    record = f'[FEN "{BACK_RANK.replace("0 1", "7 30")}"] 30... Kh8'
    assert bestmove.position("chess", BACK_RANK[:-8], moves=record).position.endswith(" 8 31")
    for other in (BACK_RANK.replace(" b ", " w "), BACK_RANK.replace("R5K1", "1R4K1")):
        with pytest.raises(bestmove.InvalidPositionError, match="FEN"):
            played("chess", record, other)


def test_options_must_agree_with_the_records_board():
    assert played("mnk", PSQ, options={"width": 20}) == "j10 t1 k10"
    with pytest.raises(bestmove.Error, match="20 by 20, not of 5 in a row on 15 by 20"):
        played("mnk", PSQ, options={"width": 15})
    with pytest.raises(bestmove.Error, match="has the options width=9"):
        played("connect4", '[Options "width=9"] 1. 4', options={"width": 7})
