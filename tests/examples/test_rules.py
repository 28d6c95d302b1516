"""The rules that random games seldom reach, and published counts."""

import os
import subprocess
import sys

import pytest

import bestmove
from bestmove.examples import Breakthrough, Draughts, Hex, Morris, UltimateTicTacToe

DRAUGHTS, MORRIS = Draughts(), Morris()
DRAUGHTS_PATHS = [9, 81, 658, 4265, 27117, 167140, 1049442, 6483961, 41022423]
DRAUGHTS_DEPTH = int(os.environ.get("BESTMOVE_DRAUGHTS_DEPTH", "5"))


def test_draughts_has_the_published_perft_counts():
    counts = [bestmove.perft(DRAUGHTS, depth + 1) for depth in range(DRAUGHTS_DEPTH)]
    assert counts == DRAUGHTS_PATHS[:DRAUGHTS_DEPTH]


def test_a_captured_man_blocks_the_way_until_the_move_ends():
    # If men left the board at once, the king would take one and turn back for the other.
    moves = bestmove.position(DRAUGHTS, "W:WK28:B14,41").legal_moves
    assert sorted(moves) == ["28x10", "28x46", "28x5"]


def test_a_man_that_passes_the_far_row_is_not_crowned():
    assert bestmove.position(DRAUGHTS, "W:W12:B8,9,40", moves="12x14").position == "B:W14:B40"
    assert bestmove.position(DRAUGHTS, "W:W12:B8,40", moves="12x3").position == "B:WK3:B40"


def test_both_ways_round_a_circle_are_one_move():
    assert bestmove.position(DRAUGHTS, "W:W32:B17,18,27,28").legal_moves == ["32x32"]


def test_captures_with_the_same_ends_are_named_by_their_victims():
    moves = bestmove.position(DRAUGHTS, "W:WK4:B13,20,32,37").legal_moves
    assert sorted(moves) == ["4x15x13x20x32", "4x15x13x20x37"]


def test_a_man_in_a_mill_is_taken_only_if_all_are():
    def closing(rows):
        moves = bestmove.position(MORRIS, f"xx./ooo/{rows}/....../.../.../... x 5 5").legal_moves
        return [move for move in moves if move.startswith("g7")]

    assert closing("o..") == ["g7xc5"]
    assert closing("...") == ["g7xb6", "g7xd6", "g7xf6"]


def test_a_morris_player_who_cannot_slide_has_lost():
    assert bestmove.position(MORRIS, "xxx/.o./.../xo...o/.../.../o.. x 0 0").result == "o"


@pytest.mark.parametrize(
    ("game", "position", "circle"),
    [
        (MORRIS, "x.x/o.o/x.x/....../o.o/.../... x 0 0", "a7-a4 b6-b4 a4-a7 b4-b6"),
        (DRAUGHTS, "W:WK47,35:BK4,16", "47-42 4-9 42-47 9-4"),
    ],
    ids=["morris", "draughts"],
)
def test_a_third_repetition_may_be_claimed(game, position, circle):
    moves = circle.split() * 2
    assert bestmove.position(game, position, moves=moves).can_claim_draw
    assert not bestmove.position(game, position, moves=moves[:-1]).can_claim_draw


@pytest.mark.parametrize(
    ("game", "position", "quiet"),
    [
        (MORRIS, "xx./o.o/.../....../o../.../... x 1 0", set()),
        (MORRIS, "xx./oo./.../xo...x/.../.../o.. x 0 0", {"d7-g7", "g4-f4", "g4-g1"}),
        (DRAUGHTS, "W:WK46,37:B1", {"46-41"}),
        (DRAUGHTS, "W:WK46:B10", set()),
    ],
)
def test_placing_capturing_and_moving_a_man_in_draughts_are_progress(game, position, quiet):
    state = game.read_position(position)
    moves = (move for move in game.moves(state) if not game.is_progress(state, move))
    assert {game.write_move(state, move) for move in moves} == quiet


def test_the_winning_first_moves_of_three_by_three_hex_are_the_known_five():
    answer = bestmove.search(Hex(3), solve=True, multipv="all")
    wins = {move.move for move in answer.moves if move.outcome == "win"}
    assert wins == {"c1", "a2", "b2", "c2", "a3"}


def test_ultimate_tic_tac_toe_has_the_published_perft_counts():
    counts = [bestmove.perft(UltimateTicTacToe(), depth) for depth in range(1, 5)]
    assert counts == [81, 720, 6336, 55080]


@pytest.mark.parametrize(("kind", "sizes"), [(Hex, [0]), (Hex, [20]), (Breakthrough, [3, 8])])
def test_a_board_of_an_impossible_size_is_refused(kind, sizes):
    with pytest.raises(ValueError, match=r"\d to \d"):
        kind(*sizes)


def run_without_the_extra(program):
    hidden = "import sys; sys.modules['numpy'] = sys.modules['numba'] = None; import bestmove\n"
    command = [sys.executable, "-c", hidden + program]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_kalah_and_nim_need_neither_numpy_nor_numba():
    done = run_without_the_extra(
        "from bestmove.examples import Kalah, Nim\n"
        "print(bestmove.search(Kalah(3, 3), solve=True).value, bestmove.search(Nim()).outcome)"
    )
    assert done.stdout == "2 win\n"


def test_a_compiled_example_names_the_extra_that_it_needs():
    done = run_without_the_extra("from bestmove.cli import main; main(['search', 'hex'])")
    assert done.returncode == 2
    assert done.stderr.endswith("Install the extra: bestmove[numba].\n")
