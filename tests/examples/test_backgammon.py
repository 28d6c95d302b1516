"""Backgammon's rules, notation, board and features."""

import os
from random import Random

import numpy as np
import pytest

import bestmove
from bestmove import reference
from bestmove.examples import Backgammon
from bestmove.examples.backgammon import features
from support.server import running_server

GAME = Backgammon()
START = "4HPwATDgc/ABMA"
GAMES = int(os.environ.get("BESTMOVE_ORACLE_GAMES", "10"))


def xgid(x, o, dice="00"):
    """x is on roll. Each side's men are listed by its own points, with 25 for the bar."""
    marks = ["-"] * 26
    for point in x:
        marks[point] = " ABCDEFGHIJKLMNO"[x.count(point)]
    for point in o:
        marks[25 - point] = " abcdefghijklmno"[o.count(point)]
    return f"XGID={''.join(marks)}:0:0:1:{dice}:0:0:0:0:10"


def played(position, moves):
    return [
        ply.move
        for ply in bestmove.position(GAME, position, moves=moves, include=["history"]).history
    ]


def random_states(seed):
    state, choose = GAME.start(), Random(seed).choice
    while GAME.outcome(state) is None:
        yield state
        state = GAME.play(state, choose(GAME.moves(state)))
    yield state


# --- Rules ---


def their_men(state):
    """The points 1 to 24 of each side, and how many men each has off."""
    x, o = ([state.board(player, index) for index in range(24)] for player in (0, 1))
    scores = str(state).rpartition("Scores")[2].split()
    return (*x[::-1], int(scores[2][:-1]), *o, int(scores[4]))


def our_men(state):
    x, o = (state.theirs, state.mine) if state.player else (state.mine, state.theirs)
    return (*x.tolist()[1:25], int(x[0]), *o.tolist()[1:25], int(o[0]))


def their_turns(state):
    """OpenSpiel plays a double as two actions."""
    for after in map(state.child, state.legal_actions()):
        yield from their_turns(after) if after.current_player() >= 0 else [after]


def test_random_games_reach_open_spiels_positions_and_results():
    pyspiel = pytest.importorskip("pyspiel")
    peer = pyspiel.load_game("backgammon(scoring_type=full_scoring)")
    for seed in range(GAMES):
        ours, theirs, choose = GAME.start(), peer.new_initial_state(), Random(seed).choice
        while not theirs.is_terminal():
            assert GAME.outcome(ours) is None
            named = {action: theirs.action_to_string(action) for action in theirs.legal_actions()}
            action = choose([action for action in named if "O starts" not in named[action]])
            ours = GAME.play(ours, GAME.read_move(ours, named[action][-3:-1]))
            theirs.apply_action(action)
            assert GAME.to_move(ours) == theirs.current_player()
            reached = [GAME.play(ours, move) for move in GAME.moves(ours)]
            wanted = {their_men(state): state for state in their_turns(theirs)}
            assert sorted(map(our_men, reached)) == sorted(wanted), GAME.write_position(ours)
            ours = choose(reached)
            theirs = wanted[our_men(ours)]
        assert GAME.outcome(ours) == theirs.returns()[0]


@pytest.mark.parametrize(
    ("x", "o", "dice", "plays"),
    [
        ([24, 9], [7, 7, 12, 12], "65", ["24/19 9/3"]),  # 9/4 would leave no 6
        ([24, 9], [6, 6, 12, 12, 21, 21], "65", ["24/18", "9/3"]),
        ([24], [12, 12], "65", ["24/18"]),
        ([24], [7, 7, 12, 12], "65", ["24/19"]),
        ([25, 25, 8], [6, 6], "61", ["bar/24"]),
        ([25, 8], [6, 6, 1, 1], "61", ["pass"]),
        ([13], [13, 14], "21", ["13/12*/10", "13/11*/10"]),
        ([13, 13], [18, 18], "33", ["13/10(2)"]),
        ([7, 3], [1], "61", ["7/off", "7/1 3/2"]),
        ([5, 2], [1], "64", ["5/off 2/off", "5/1 2/off"]),
        ([6, 6, 2], [21], "66", ["6/off(2) 2/off"]),
    ],
)
def test_the_legal_plays(x, o, dice, plays):
    assert sorted(bestmove.position(GAME, xgid(x, o, dice)).legal_moves) == sorted(plays)


def test_only_the_opening_roll_cannot_be_a_double():
    opening, later = bestmove.position(GAME), bestmove.position(GAME, f"{START} x")
    assert (opening.position, opening.to_move) == (START, "chance")
    assert opening.probabilities == pytest.approx([1 / 15] * 15)
    chances = dict(zip(later.legal_moves, later.probabilities, strict=True))
    assert (len(chances), chances["66"], chances["65"]) == (21, 1 / 36, 2 / 36)


@pytest.mark.parametrize(
    ("o", "points"), [([24] * 14, 1), ([18] * 15, 2), ([19, *[6] * 14], 3), ([25, *[6] * 14], 3)]
)
def test_a_gammon_counts_twice_and_a_backgammon_three_times(o, points):
    position = xgid([2], o, "65")
    assert bestmove.position(GAME, position, moves="2/off").result == "x"
    assert bestmove.search(GAME, position, depth=1).value == points


def test_the_textbooks_values_and_counts_are_the_references():
    for state in list(random_states(3))[1:-1:60]:
        first = bestmove.position(GAME, state).legal_moves[:2]
        fields = {"algorithm": "alphabeta", "depth": 2, "search_moves": first}
        ours, theirs = (
            search(GAME, state, **fields) for search in (bestmove.search, reference.search)
        )
        assert (ours.value, ours.stats.nodes) == (pytest.approx(theirs.value), theirs.stats.nodes)


# --- Positions ---


def test_a_position_that_is_written_and_read_is_the_same_state():
    for state in random_states(0):
        np.testing.assert_equal(GAME.read_position(GAME.write_position(state)), state)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (f"{START} 13", f"{START} x 31"),
        (f"\ufeffPosition ID: {START}, O, 6-6\r\n", f"{START} o 66"),
        ("2DbwAVDg8 ABUA o", "2DbwAVDg8+ABUA o"),
        # GNU Backgammon gave these IDs for these XGIDs.
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", f"{START} x 31"),
        (f"{START}:cIkFAAAAAAAE", f"{START} x 31"),
        (f"{START}:MIEKAAAAAAAE", f"{START} o 52"),
        ("aa--BBBB----dE---d-e----AA:0:0:-1:25:0:0:0:0:10", "2DbwAVDg8+ABUA o 52"),
    ],
)
def test_a_position_is_read_as_people_and_programs_write_it(typed, clean):
    assert bestmove.position(GAME, typed).position == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START[:-1], "14 characters"),
        (f"{START[1:]} x", "14 characters"),
        (f"{START} x 71", "the dice"),
        (f"{START}:AAD/AAAAAAAA", "cannot be rolled"),
        ("/////////////w", "too many men"),
        ("//8AAAABAAAAAA", "at most 15"),
        ("AQAAAAAAAgAAAA", "Both sides have men"),
        (xgid([], [6]), "no men left"),
        (xgid(*[[25, *range(1, 7), *range(1, 7)]] * 2), "closed board"),
        (" x" * 40_000, "14 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(bestmove.InvalidPositionError, match=cause):
        bestmove.position(GAME, text)


# --- Moves ---

ENTERING = xgid([25, 13, 13, 8, 8], [3, 20, 16, 16], "31")
DOUBLE = xgid([13, 13, 6, 6], [14], "22")


def test_every_play_is_read_back_with_its_parts_in_reverse():
    for state in list(random_states(1))[1:-1:6]:
        for move in GAME.moves(state)[:30]:
            assert (
                GAME.read_move(state, " ".join(GAME.write_move(state, move).split()[::-1])) == move
            )


@pytest.mark.parametrize(
    ("position", "typed", "clean"),
    [
        (f"{START} 31", "6/5, 8/5!", "8/5 6/5"),
        (f"{START} 31", "8-5 6 / 5", "8/5 6/5"),
        (f"{START} 65", "18/13 24/18", "24/13"),
        (f"{START} 65", "24/18/13", "24/13"),
        (f"{START} 66", "13/7 24/18 (2) 13/7", "24/18(2) 13/7(2)"),
        (ENTERING, "8/7 Bar/22", "bar/22* 8/7"),
        (ENTERING, "25/21", "bar/21"),
        (ENTERING, "b/22*21", "bar/22*/21"),
        (DOUBLE, "13/11(2)* 6/4(2)", "13/11*(2) 6/4(2)"),
        (DOUBLE, "13/9(2)", "13/11*/9(2)"),
        (xgid([6, 5, 5], [1], "65"), "5/0 6/Off", "6/off 5/off"),
        (xgid([25], [6, 6], "66"), "Cannot move", "pass"),
        (START, "1-3", "31"),
    ],
)
def test_a_move_is_read_as_people_and_programs_write_it(position, typed, clean):
    assert played(position, [typed]) == [clean]


@pytest.mark.parametrize(
    ("position", "typed", "cause"),
    [
        (START, "66", "cannot be a double"),
        (START, "8/5 6/5", "the dice come next"),
        (f"{START} 31", "42", "a play comes next"),
        (f"{START} 31", "8/5", "not a whole, legal play"),
        (f"{START} 31", "pass", "not a whole, legal play"),
        (f"{START} 31", "8/6 6/4", "no man goes from 8 to 6"),
        (f"{START} 31", "8/5* 6/5", "no blot to hit on 5"),
        (f"{START} 65", "24/19/13", "19 is blocked"),
        (ENTERING, "8/5* 8/7", "not a whole, legal play"),
        (xgid([13], [13, 14], "21"), "13/10", r"ambiguous: it may be 13/11\*/10 or 13/12\*/10"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(position, typed, cause):
    with pytest.raises(bestmove.Error, match=cause):
        bestmove.position(GAME, position, moves=[typed])


@pytest.mark.parametrize(
    "text",
    [
        "31 8/5 6/5 66 24/18(2) 13/7(2) 21 13/11 24/23 43",
        "1) 31: 8/5 6/5   66: 24/18(2) 13/7(2)\r\n2) 12: 24/23 13/11   43:",
        "3-1 8/5, 6/5; 6-6 13/7(2), 24/18(2); 2-1 24/23, 13/11; 4-3",
    ],
)
def test_each_roll_in_a_string_starts_a_turn(text):
    moves = ["31", "8/5 6/5", "66", "24/18(2) 13/7(2)", "21", "24/23 13/11", "43"]
    assert played(None, text) == moves


def test_a_string_may_start_with_a_play_and_leave_out_a_pass():
    position = xgid([8, 6, 6], [25], "21")
    assert played(position, "8/5 66 21") == ["8/5", "66", "pass", "21"]


@pytest.mark.parametrize("search", [bestmove.search, reference.search])
def test_commas_separate_the_plays_to_consider(search):
    fields = {"algorithm": "minimax", "depth": 1, "multipv": "all"}
    answer = search(GAME, moves="13", search_moves="6/5 8/5, 24/20", **fields)
    assert {each.move for each in answer.moves} == {"8/5 6/5", "24/20"}


def test_an_id_with_a_plus_is_read_in_a_query_whether_or_not_it_is_escaped():
    wanted = bestmove.search(GAME, "2DbwAVDg8+ABUA o 52", depth=1).position_after
    with running_server(games="backgammon") as server:
        for plus in ("%2B", "+"):
            query = f"position=2DbwAVDg8{plus}ABUA+o+52&depth=1"
            answer = server.get(f"/v1/games/backgammon/search?{query}").json()
            assert answer["position_after"] == wanted


# --- The board and the features ---


def test_the_board_keeps_xs_numbers_when_o_is_on_roll():
    board = bestmove.position(GAME, DOUBLE, moves="13/11*(2) 6/4(2) 21", include=["board"]).board
    stacks = {name: (cell.side, cell.count) for name, cell in board.cells.items() if cell.count}
    assert stacks == {
        "11": ("x", 2),
        "4": ("x", 2),
        "x off": ("x", 11),
        "o bar": ("o", 1),
        "o off": ("o", 14),
    }
    assert board.moves == {"bar/22": ["o bar", "2", "2", "3"]}
    assert board.last_move == []


def test_the_features_are_those_of_the_side_on_roll_whoever_it_is():
    for state in list(random_states(2))[:-1:2]:
        seen = list(GAME.features(state))
        assert seen == list(GAME.features(state._replace(player=1 - state.player)))
        assert 0 <= min(seen) <= max(seen) < 2**16


@pytest.mark.parametrize(
    ("x", "o", "shots"),
    [
        *(
            ([24], [1 + pips], shots)
            for pips, shots in enumerate([11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0], start=1)
        ),
        ([24], [9, 3, 3, 5, 5], 4),  # 62 and 53 get through, but not 44 or 22
        ([25, 25], [4], 12),  # a 4, or 22 once both men are in
        ([25, 10], [21, 6, 6], 12),  # 61 to 65 after entering, 33 and 22
    ],
)
def test_the_shots_at_a_blot_are_those_in_the_books(x, o, shots):
    assert features.SHOTS[0, shots] in GAME.features(GAME.read_position(xgid(x, o)))
