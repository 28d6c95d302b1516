"""What every game must do. The checks are those of `bestmove crosscheck`, with other seeds."""

import functools
import itertools
from random import Random

import pytest

import bestmove
from bestmove.crosscheck.cases import Evidence, mode_of, position_of
from bestmove.crosscheck.games import check, describe
from bestmove.crosscheck.generator import game_cases
from bestmove.crosscheck.subjects import ask_core, checks_of, game_names, game_of
from bestmove.games.catalog import list_games

every_game = pytest.mark.parametrize("game", game_names())


@functools.cache
def cases(game, mode):
    return [case for case in all_cases(game) if mode_of(case) == mode]


@functools.cache
def all_cases(game):
    return list(itertools.islice(game_cases(game, Random("conformance")), 36))


@functools.cache
def finished_game(game):
    """One that was won by whoever moved last."""
    played = (case for case in game_cases(game, Random("finished")) if mode_of(case) == "rules")
    return next(c for c in played if describe(c).result == describe(before_last_move(c)).to_move)


def before_last_move(case):
    return case | {"moves": case["moves"][:-1]}


@every_game
def test_random_play_and_notation_agree_with_the_reference(game):
    assert {check(case) for case in cases(game, "rules")} == {Evidence.REFERENCE}


@pytest.mark.parametrize("info", list_games(), ids=lambda info: info.name)
def test_a_game_states_its_sides_in_the_order_that_they_move(info):
    moves = []
    while (now := bestmove.position(info.name, moves=moves)).to_move == info.sides[0]:
        moves.append(now.legal_moves[0])
    assert moves
    assert now.to_move == info.sides[1]


@every_game
def test_the_textbook_modes_match_the_reference_node_for_node(game):
    textbook = cases(game, "minimax") + cases(game, "alphabeta")
    assert {check(case) for case in textbook} == {Evidence.REFERENCE}


@every_game
def test_full_width_search_equals_minimax(game):
    assert Evidence.REFERENCE in [check(case) for case in cases(game, "full_width")]


@every_game
def test_what_the_engine_and_the_solver_prove_is_true(game):
    winning = before_last_move(finished_game(game)) | {"nodes": 5_000}
    searches = [winning, *cases(game, "engine"), *cases(game, "solve")]
    assert max(map(check, searches)) > Evidence.RULES


@every_game
@pytest.mark.parametrize(
    "fields",
    [
        {"solve": True, "nodes": 5_000, "multipv": 3},
        {"solve": True, "nodes": 20_000, "threads": 3},
        {"algorithm": "full_width", "depth": 2, "multipv": "all", "threads": 2, "compare": True},
    ],
    ids=["listed", "threads", "full_width"],
)
def test_chosen_moves_late_in_a_game_get_their_true_values(game, fields):
    finished = finished_game(game)
    late = before_last_move(finished)
    chosen = sorted({finished["moves"][-1], *describe(late).legal_moves[:2]})
    assert check(late | fields | {"search_moves": chosen}) > Evidence.RULES


@every_game
def test_a_finished_game_is_an_answer_and_takes_no_more_moves(game):
    finished = finished_game(game)
    answer, result = ask_core(finished), describe(finished).result
    outcome = "draw" if result == "draw" else "win" if result == answer.to_move else "loss"
    assert (answer.best_move, answer.stop, answer.outcome) == (None, "game_over", outcome)
    with pytest.raises(bestmove.IllegalMoveError, match="over"):
        describe(finished | {"moves": finished["moves"] + finished["moves"][-1:]})


@every_game
def test_moves_may_be_one_string_in_either_letter_case(game):
    case = cases(game, "rules")[0]
    for text in (" ".join(case["moves"]), ", ".join(case["moves"]).upper() + "\r\n"):
        assert describe(position_of(case) | {"moves": text}) == describe(case)


@every_game
def test_nonsense_is_refused_as_what_it_is(game):
    with pytest.raises(bestmove.InvalidPositionError):
        bestmove.search(game_of({"game": game}), "no such position")
    with pytest.raises(bestmove.IllegalMoveError, match="Move 1"):
        bestmove.search(game_of({"game": game}), moves=["z99"])


@pytest.mark.parametrize("info", list_games(), ids=lambda info: info.name)
def test_the_published_example_gets_a_move(info):
    assert bestmove.search(info.name, **info.example | {"nodes": 1000}).best_move


@every_game
def test_every_start_that_cases_come_from_has_moves(game):
    for start in checks_of(game).starts:
        assert describe({"game": game} | start).legal_moves
