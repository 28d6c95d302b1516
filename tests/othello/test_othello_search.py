import random
from functools import cache, reduce
from statistics import fmean

import pytest

import bestmove
from bestmove.reference.twins.othello import Othello, State
from support import suite

RULES = Othello()


@cache
def true_margin(state):
    moves = RULES.moves(state)
    if not moves:
        return RULES.utility(state, 0)
    return max(-true_margin(RULES.play(state, move)) for move in moves)


def after_random_play(rng, empties):
    now = bestmove.position("othello")
    while now.position.count("-") > empties and now.legal_moves:
        now = bestmove.position("othello", now.position, moves=[rng.choice(now.legal_moves)])
    return now.position


def lopsided(rng, empties):
    """Such boards have passes, early ends and many stable discs."""
    cells = rng.choices("XO", [1, rng.choice([1, 4, 12])], k=64)
    for square in rng.sample(range(64), empties):
        cells[square] = "-"
    return RULES.write(State(tuple(cells), rng.choice("XO")))


def values_of_moves(position, **limits):
    answer = bestmove.search("othello", position, multipv="all", **limits)
    return {line.move: line.value for line in answer.moves or []}


@pytest.mark.parametrize("make", [after_random_play, lopsided])
def test_every_move_is_solved_to_the_value_that_the_reference_finds(make):
    rng = random.Random(2)
    for empties in [1, 2, 3, 4, 5, 6] * 5 + [7, 8]:
        state = RULES.read(make(rng, empties))
        expected = {move: -true_margin(RULES.play(state, move)) for move in RULES.moves(state)}
        assert values_of_moves(RULES.write(state), solve=True) == expected


@pytest.mark.parametrize("make", [after_random_play, lopsided])
def test_the_solver_agrees_with_textbook_alpha_beta(make):
    """The textbook mode uses none of the solver's bounds, ordering or shortcuts."""
    rng = random.Random(3)
    for empties in [9, 10, 11, 12] * 25 + [13, 14] * 3:
        position = make(rng, empties)
        solved = bestmove.search("othello", position, solve=True)
        assert solved.exact
        assert solved.value == bestmove.search("othello", position, algorithm="alphabeta").value


@pytest.mark.parametrize("make", [after_random_play, lopsided])
def test_a_limit_on_nodes_changes_the_work_of_a_proof_but_not_its_values(make):
    """Under this limit, only the last nine empty squares are left to the shallow solver."""
    rng = random.Random(4)
    for empties in [13, 14, 15, 16] * 5:
        position = make(rng, empties)
        limited = values_of_moves(position, solve=True, nodes=10_000_000)
        assert limited == values_of_moves(position, solve=True)


@pytest.mark.parametrize("empties", range(9, 16))
def test_the_line_of_a_small_endgame_ends_the_game_with_the_margin_found(empties):
    rng = random.Random(empties)
    for _ in range(5):
        position = after_random_play(rng, empties)
        answer = bestmove.search("othello", position, solve=True)
        state = reduce(RULES.play, answer.pv, RULES.read(position))
        assert not RULES.moves(state)
        assert RULES.utility(state, 0) * (-1) ** len(answer.pv) == answer.value


def test_a_proof_takes_the_same_nodes_whatever_was_solved_before():
    position = after_random_play(random.Random(5), 14)
    first, second = (bestmove.search("othello", position, solve=True) for _ in range(2))
    assert first.stats.nodes == second.stats.nodes


@pytest.mark.parametrize("number", range(1, 20))
def test_published_endgames_get_their_scores_and_a_best_move(number):
    line = suite("othello/fforum-1-19.obf").read_text().splitlines()[number - 1]
    notes = [note.split(":") for note in line.split(";") if ":" in note]
    scores = {move.strip().lower(): int(score) for move, score in notes}
    answer = bestmove.search("othello", line, solve=True)
    assert answer.exact
    assert answer.value == scores[answer.best_move] == max(scores.values())


def test_the_evaluation_is_the_same_from_every_side_of_the_board():
    rng = random.Random(4)
    for empties in range(14, 58, 4):
        cells, mover = after_random_play(rng, empties).split()
        rows = [cells[start : start + 8] for start in range(0, 64, 8)]
        values = set()
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            for view in (rows, rows[::-1]):
                values.add(bestmove.search("othello", "".join(view) + mover, depth=1).value)
        assert len(values) == 1


def test_the_evaluation_is_close_to_the_exact_margin():
    """It fails if the weights are out of step with the code that reads them."""
    rng = random.Random(5)
    errors = []
    for _ in range(60):
        position = after_random_play(rng, 14)
        guess = bestmove.search("othello", position, depth=1)
        assert guess.stop == "game_over" or not guess.exact
        errors.append(abs(guess.value - bestmove.search("othello", position, solve=True).value))
    assert fmean(errors) < 9
