"""Five in a row on large boards has patterns, pruning and a network of its own."""

import random
from string import ascii_lowercase

import pytest

import bestmove
from bestmove.reference.twins.mnk import Mnk
from support.stones import assert_perfect

NINE = {"width": 9, "height": 9}


def scuffles(options, count):
    """Unfinished games of random moves in a small square, which may touch an edge."""
    generator = random.Random(count)
    while count:
        left, top = (generator.randrange(options[side] - 5) for side in ("width", "height"))
        cells = [f"{chr(ord('a') + left + x)}{top + y + 1}" for x in range(6) for y in range(6)]
        moves = generator.sample(cells, generator.randrange(6, 18))
        try:
            now = bestmove.position("mnk", moves=moves, options=options)
        except bestmove.IllegalMoveError:
            continue
        if not now.result:
            count -= 1
            yield now.position


def nearly_full_boards(rules, count):
    """A drawn filling of the board, with some stones swapped and three of each side taken off."""
    generator = random.Random(0)
    while count:
        cells = ["XXOO"[(x + 2 * y) % 4] for y in range(9) for x in range(9)]
        for _ in range(12):
            a, b = generator.sample(range(81), 2)
            cells[a], cells[b] = cells[b], cells[a]
        for mark in "XXXOOO":
            cells[generator.choice([i for i, cell in enumerate(cells) if cell == mark])] = "."
        if not rules.is_won(state := rules.read("".join(cells))):
            count -= 1
            yield rules.write(state)


LINES = [
    {9 * (y + i * down) + x + i * across for i in range(5)}
    for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
    for y in range(9 - 4 * down)
    for x in range(9)
    if 0 <= x + 4 * across < 9
]


def wins_by_fours(position, most):
    """Whether the mover can threaten five on two cells, after at most `most` other fours."""

    def gaps(own, other, missing):
        open_lines = (line - own for line in LINES if line.isdisjoint(other))
        return {cell for line in open_lines if len(line) == missing for cell in line}

    def wins(own, other, left):
        for cell in gaps(own, other, 2):
            if gaps(other, own | {cell}, 1):
                continue
            fives = gaps(own | {cell}, other, 1)
            if len(fives) > 1 or (left and wins(own | {cell}, other | fives, left - 1)):
                return True
        return False

    cells = position.replace("/", "")
    crosses, noughts = ({i for i, cell in enumerate(cells) if cell == mark} for mark in "XO")
    return wins(*((noughts, crosses) if len(crosses) > len(noughts) else (crosses, noughts)), most)


@pytest.mark.parametrize(
    ("width", "height", "overlines"),
    [(9, 9, 1), (9, 20, 1), (20, 10, 1), (20, 20, 1), (9, 20, 0), (20, 10, 0)],
)
def test_the_rules_and_the_plain_estimate_are_those_of_the_reference(width, height, overlines):
    options = {"width": width, "height": height, "overlines": overlines}
    rules = Mnk(**options)
    generator = random.Random(width * height)
    state, moves = rules.start(), []
    while legal := rules.moves(state):
        assert bestmove.position("mnk", moves=moves, options=options).legal_moves == legal
        move = generator.choice(legal)
        fields = {"moves": moves, "options": options, "search_moves": [move], "depth": 1}
        value = bestmove.search("mnk", algorithm="minimax", **fields).value
        state, moves = rules.play(state, move), [*moves, move]
        assert -value == (rules.estimate(state) if rules.moves(state) else rules.utility(state, 1))
    assert bestmove.position("mnk", moves=moves, options=options).result


def test_short_wins_and_losses_are_those_of_a_search_without_patterns():
    outcomes = set()
    for position in scuffles(NINE, 40):
        answer = bestmove.search("mnk", position, options=NINE, depth=5)
        plain = bestmove.search("mnk", position, options=NINE, depth=5, algorithm="full_width")
        if plain.outcome or (answer.plies_to_end or 6) <= 5:
            assert (answer.outcome, answer.plies_to_end) == (plain.outcome, plain.plies_to_end)
            outcomes.add(answer.outcome)
    assert outcomes == {"win", "loss"}


def test_a_proven_loss_holds_against_every_move_however_far():
    losses = 0
    for position in scuffles(NINE, 120):
        answer = bestmove.search("mnk", position, options=NINE, nodes=5_000)
        if answer.outcome != "loss":
            continue
        losses += 1
        for move in bestmove.position("mnk", position, options=NINE).legal_moves:
            reply = bestmove.search("mnk", position, moves=[move], options=NINE, nodes=300_000)
            assert reply.outcome == "win", (position, move)
    assert losses > 3


COUNTERATTACKS = [
    ("c15 g12 h12 g14 g11 f10 i11 f11 j10 g13 f12 e10 h13 d10", "e13"),
    ("d4 d6 g4 e5 f4 e4 e3 g6 f5 e6 f6 e7 e8 f3 g5 h6 c5 b6 c6 c7 c2 e9", "d2"),
]


@pytest.mark.parametrize(("moves", "four"), COUNTERATTACKS)
def test_a_four_that_makes_only_a_two_can_start_a_victory_against_an_open_three(moves, four):
    *before, three = moves.split()
    assert bestmove.search("mnk", moves=moves, search_moves=four, depth=2).outcome == "win"
    assert bestmove.search("mnk", moves=before, search_moves=three, depth=2).outcome == "loss"
    assert bestmove.search("mnk", moves=before, nodes=20_000).best_move != three


def test_no_short_victory_by_continuous_fours_is_overlooked():
    rules = Mnk(9, 9)
    victories = 0
    for position in scuffles(NINE, 300):
        now = bestmove.position("mnk", position, options=NINE)
        move = random.Random(position).choice(now.legal_moves)
        state = rules.play(rules.read(position), move)
        if not rules.is_won(state) and wins_by_fours(rules.write(state), 2):
            victories += 1
            answer = bestmove.search("mnk", position, options=NINE, search_moves=[move], depth=1)
            assert answer.outcome == "loss", (position, move)
    assert victories > 30


def test_nearly_full_boards_get_the_value_and_distance_of_brute_force():
    rules = Mnk(9, 9)
    for position in nearly_full_boards(rules, 12):
        answer = bestmove.search("mnk", position, options=NINE, solve=True)
        assert_perfect(answer, rules, rules.read(position))


def test_a_turned_board_has_the_same_estimate():
    def value(moves, move):
        return bestmove.search("mnk", moves=moves, search_moves=move, depth=1).value

    assert value("c2 d3 d2 f4", "c5") == value("b3 c4 b4 d6", "e3") == value("m2 l3 l2 j4", "m5")


@pytest.mark.parametrize("width", [9, 10, 13, 20])
def test_a_mirrored_board_of_any_width_has_the_same_estimate(width):
    def value(columns):
        *moves, last = (f"{ascii_lowercase[x]}{y}" for x, y in zip(columns, "23245", strict=True))
        options = {"width": width, "height": 11}
        return bestmove.search(
            "mnk", moves=moves, search_moves=last, depth=1, options=options
        ).value

    columns = [3, 4, 4, 6, 3]
    assert value(columns) == value([width - 1 - x for x in columns])


def test_only_distant_moves_may_be_asked_for():
    answer = bestmove.search("mnk", moves="h8 h9", search_moves="a1 o15 d12", depth=6)
    assert answer.best_move == "d12"
