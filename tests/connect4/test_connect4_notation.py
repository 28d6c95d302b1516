import pytest

import bestmove

AFTER_4453 = "......./......./......./......./...O.../..OXX.."
ROWS = AFTER_4453.split("/")


def position(board=None, **fields):
    return bestmove.position("connect4", board, **fields)


@pytest.mark.parametrize(
    "moves", ["4453", "4 4 5 3", "4,4,5,3\r\n", "\ufeff44 53", [4, 4, 5, 3], ["4", "4", "5", "3"]]
)
def test_moves_are_read_however_they_are_typed(moves):
    assert position(moves=moves).position == AFTER_4453


@pytest.mark.parametrize(
    "board",
    [
        AFTER_4453.lower(),
        "".join(ROWS),
        "\ufeff" + "\r\n\r\n".join(ROWS) + "\r\n",
        "\n".join("| " + " ".join(row) + " |" for row in ROWS),
        AFTER_4453.replace(".", "-"),
        ROWS,
        [[cell.strip(".") for cell in row] for row in ROWS],
        [[cell.strip(".") or None for cell in row] for row in ROWS],
        [row.replace(".", " ") for row in ROWS],
        str([list(row) for row in ROWS]).replace("'", '"'),
    ],
)
def test_boards_are_read_however_they_are_typed(board):
    assert position(board).position == AFTER_4453


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("......./......./......./...X.../......./...O...", "Column 4 has a floating stone"),
        ("......./......./......./......./......./XX.....", "X has 2 stones and O has 0"),
        ("......./......./XO...../XO...../XO...../XO.....", "two winners"),
        ("......./......./X....../XO...../XO...../XO....O", "X has four in a row"),
        ("......./O....../X....../XO...../XO...../XO....X", "before the last stone"),
        ("......./......./.......", "3 rows"),
        ("......./......./......./......./......./..é....", 'Row 6, cell 3 is "é"'),
        ("4453", '"moves"'),
    ],
)
def test_an_impossible_board_says_why(board, cause):
    with pytest.raises(bestmove.InvalidPositionError, match=cause):
        position(board)


def test_an_illegal_move_is_named_with_its_index_and_the_legal_ones():
    with pytest.raises(bestmove.IllegalMoveError) as raised:
        position(moves="4444444")
    assert raised.value.detail == (
        'Move 7 (moves[6], "4") is illegal: column 4 is full. Legal moves: 1, 2, 3, 5, 6, 7.'
    )


@pytest.mark.parametrize("options", [{"width": 3}, {"width": 10}, {"height": 2**70}])
def test_a_board_size_out_of_range_is_refused(options):
    with pytest.raises(bestmove.InvalidRequestError, match="must be from 4 to"):
        position(options=options)
