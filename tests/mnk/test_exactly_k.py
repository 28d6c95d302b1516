"""With `overlines` 0, a row of more than k wins nothing, so a side's own stone can hurt it."""

import random

import pytest

import bestmove
from bestmove.reference.twins.mnk import Mnk
from support.stones import assert_perfect, reachable

SIX = "c8 a1 d8 a3 e8 o1 g8 o3 h8 a15 f8"


def exactly(k, width, height):
    return {"width": width, "height": height, "k": k, "overlines": 0}


def board(options, x, o):
    marks = dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")
    return "".join(marks.get(name, ".") for name in Mnk(**options).names)


def long_rows(rules, empties, count):
    """Unfinished positions whose stones were laid a row at a time, so that many are in overlines or
    near them. In most, neither side can win at once."""
    generator = random.Random(empties)
    size = len(rules.names)
    near = [[line for line in rules.lines if cell in line.cells] for cell in range(size)]

    def threatens(cells, laid, mark):
        lines = (line for cell in laid for line in near[cell] if line.is_open(cells, mark))
        return any([cells[cell] for cell in line.cells].count(".") < 2 for line in lines)

    while count:
        cells = ["."] * size
        for mark, stones in ("X", (size - empties + 1) // 2), ("O", (size - empties) // 2):
            while missing := stones - cells.count(mark):
                line = generator.choice(rules.lines)
                free = [cell for cell in line.cells + line.flanks if cells[cell] == "."]
                laid = generator.sample(free, generator.randint(0, min(missing, len(free))))
                after = [mark if cell in laid else old for cell, old in enumerate(cells)]
                if not threatens(after, laid, mark) or generator.random() < 0.02:
                    cells = after
        if not rules.is_won(state := "".join(cells)):
            count -= 1
            yield state


@pytest.mark.parametrize("options", [exactly(5, 15, 15), exactly(5, 15, 8)], ids=str)
def test_six_win_nothing_whether_played_or_read(options):
    moves = SIX.replace("a15", "a5")
    played = bestmove.position("mnk", moves=moves, options=options)
    assert (played.result, played.to_move) == (None, "o")
    assert bestmove.position("mnk", played.position, options=options) == played
    assert bestmove.position("mnk", moves=moves, options=options | {"overlines": 1}).result == "x"


def test_five_win_across_an_overline_which_is_no_part_of_the_winning_line():
    options = exactly(5, 15, 15)
    position = board(options, "c8 d8 e8 g8 h8 f4 f5 f6 f7", "a1 a3 a5 a7 o1 o3 o5 o7 o9")
    end = bestmove.position("mnk", position, moves="f8", options=options)
    assert (end.result, end.winning_line) == ("x", ["f4", "f5", "f6", "f7", "f8"])
    assert bestmove.position("mnk", end.position, options=options).result == "x"


def test_a_full_board_with_an_overline_is_a_draw():
    end = bestmove.position("mnk", "XXXOOO", options=exactly(2, 6, 1))
    assert (end.result, end.reason, end.winning_line) == ("draw", "full_board", None)


def test_a_win_is_refused_if_each_of_its_stones_only_lengthened_an_earlier_one():
    position = "XXX....O./..XXX..../........./O.O.O...O"
    with pytest.raises(bestmove.InvalidPositionError, match="no single last move"):
        bestmove.position("mnk", position, options=exactly(2, 9, 4))


@pytest.mark.parametrize(("k", "width", "height"), [(1, 2, 2), (2, 7, 1), (2, 3, 2), (3, 1, 7)])
def test_every_position_of_a_tiny_board_gets_the_value_of_brute_force(k, width, height):
    options = exactly(k, width, height)
    rules = Mnk(**options)
    for state in reachable(rules):
        assert_perfect(bestmove.search("mnk", state, options=options, solve=True), rules, state)


@pytest.mark.parametrize(
    ("options", "empties", "count"),
    [(exactly(3, 7, 2), 7, 30), (exactly(4, 7, 4), 7, 10), (exactly(5, 9, 9), 5, 15)],
    ids=str,
)
def test_late_positions_get_the_value_and_distance_of_brute_force(options, empties, count):
    rules = Mnk(**options)
    for state in long_rows(rules, empties, count):
        assert_perfect(bestmove.search("mnk", state, options=options, solve=True), rules, state)


def test_short_wins_and_losses_are_those_of_a_search_without_patterns():
    options = exactly(5, 9, 9)
    outcomes = set()
    for state in long_rows(Mnk(**options), empties=60, count=30):
        answer = bestmove.search("mnk", state, options=options, depth=5)
        plain = bestmove.search("mnk", state, options=options, depth=5, algorithm="full_width")
        if plain.outcome or (answer.plies_to_end or 6) <= 5:
            assert (answer.outcome, answer.plies_to_end) == (plain.outcome, plain.plies_to_end)
            outcomes.add((answer.outcome, answer.plies_to_end))
    assert outcomes >= {("win", 3), ("win", 5)}


@pytest.mark.parametrize(
    ("x", "o", "move", "plies"),
    [
        pytest.param("c8 e8 f8 g8 h8", "i8 a1 a15 o1 o15", "d8", 1, id="a five"),
        pytest.param("c8 e8 f8 g8", "a1 a15 o1 o15", "h8", 3, id="an open four"),
        pytest.param("c8 f8 g8 k8 h6 h7", "a1 a15 o1 o15 a4 o4", "h8", 5, id="two open threes"),
    ],
)
def test_a_win_that_needs_an_overline_is_none(x, o, move, plies):
    options = exactly(5, 15, 15)
    fields = {"position": board(options, x, o), "search_moves": move, "depth": plies}
    assert bestmove.search("mnk", **fields).plies_to_end == plies
    assert bestmove.search("mnk", options=options, **fields).plies_to_end != plies


def test_each_rule_has_its_own_estimate_of_a_position():
    def value(overlines):
        fields = {"moves": "c8 a1 d8 o1 h8 a15 i8", "search_moves": "o15", "depth": 1}
        return bestmove.search("mnk", options={"overlines": overlines}, **fields).value

    assert value(1) != value(0)


def psq(rules):
    moves = (f"{ord(move[0]) - ord('a') + 1},{move[1:]},0\r\n" for move in SIX.split())
    return f"Piskvorky 15x15, 11:11, 0\r\n{''.join(moves)}first.exe\r\nsecond.exe\r\n-1\r\n{rules}"


@pytest.mark.parametrize(
    ("rules", "options", "result"),
    [
        ("0,Standard", {}, None),
        ("", {"overlines": 0}, None),
        ("", {}, "x"),
        ("1,Freestyle15", {}, "x"),
    ],
)
def test_a_gomocup_record_is_played_by_the_rules_that_it_names(rules, options, result):
    assert bestmove.position("mnk", moves=psq(rules), options=options).result == result


@pytest.mark.parametrize(("rules", "overlines"), [("0,Standard", 1), ("1,Freestyle15", 0)])
def test_the_option_must_agree_with_a_gomocup_record(rules, overlines):
    with pytest.raises(bestmove.Error, match=f"overlines to be {1 - overlines}"):
        bestmove.position("mnk", moves=psq(rules), options={"overlines": overlines})
