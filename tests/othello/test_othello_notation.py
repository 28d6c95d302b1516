import pytest

import bestmove
from bestmove.errors import IllegalMoveError, InvalidPositionError

ROWS = ["--------"] * 3 + ["---OX---", "---XXX--"] + ["--------"] * 3
CELLS = "".join(ROWS)
AFTER_F5 = CELLS + " O"
# White has no move after c1, and black has.
ONE_PASS = "XO------XO" + "-" * 54 + " X"


@pytest.mark.parametrize(
    "text",
    [
        AFTER_F5,
        AFTER_F5.lower(),
        CELLS + "O",
        CELLS + "\tWhite",
        "\ufeff" + AFTER_F5 + "\r\n",
        AFTER_F5 + "; D6:+0; F4:-8;",
        "/".join(ROWS) + " O",
        "\r\n".join(" ".join(row) for row in ROWS) + "\r\n\r\nO",
        AFTER_F5.replace("-", ".").replace("X", "*"),
        AFTER_F5.replace("X", "B").replace("O", "W"),
        [*ROWS, "white"],
    ],
)
def test_a_position_is_read_as_people_write_it(text):
    assert bestmove.position("othello", text).position == AFTER_F5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CELLS, "side to move"),
        (CELLS + " -", "side to move"),
        (CELLS + " Z", "side to move"),
        (CELLS[2:] + " O", "63 characters"),
        (CELLS + "-- O", "67 characters"),
        (CELLS[:10] + "Z" + CELLS[11:] + " O", "c2"),
        (CELLS[:10] + "●" + CELLS[11:] + " O", "c2"),
        (CELLS + " é", "side to move"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidPositionError, match=cause):
        bestmove.position("othello", text)


@pytest.mark.parametrize(
    "moves",
    [
        "f5d6c3",
        "F5d6C3",
        "f5 d6 c3",
        "f5,d6;c3\r\n",
        "1. f5 d6 2.c3",
        "f5-d6-c3",
        ["F5", "d6", "c3"],
    ],
)
def test_a_transcript_is_read_as_people_write_it(moves):
    rows = ["--------"] * 2 + ["--X-----", "---XX---", "---OXX--", "---O----"] + ["--------"] * 2
    assert bestmove.position("othello", moves=moves).position == "".join(rows) + " O"


@pytest.mark.parametrize("moves", ["c1c2", "c1passc2", "c1 PA c2", "c1--c2", ["c1", "pass", "c2"]])
def test_a_pass_may_be_written_or_left_out(moves):
    answer = bestmove.position("othello", ONE_PASS, moves=moves)
    assert answer.position == "XXX-----XXX" + "-" * 53 + " O"


def test_a_pass_that_is_still_to_come_is_the_only_legal_move():
    answer = bestmove.position("othello", ONE_PASS, moves="c1")
    assert (answer.to_move, answer.legal_moves, answer.result) == ("o", ["pass"], None)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("f5f5", "taken"),
        ("f5a1", "flips no disc"),
        ("f5 pass", "has no move"),
        ("f5d66", "a1 to h8"),
        ("f5i9", "a1 to h8"),
        ("f5d", "a1 to h8"),
        ("f5é3", "a1 to h8"),
    ],
)
def test_an_illegal_move_is_refused_with_its_place_and_cause(moves, cause):
    with pytest.raises(IllegalMoveError, match=f"Move 2 .*{cause}"):
        bestmove.position("othello", moves=moves)
