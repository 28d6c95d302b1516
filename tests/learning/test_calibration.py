"""A model's chances and levels. benchmarks/bots/ measures the shipped ones."""

import math
from random import Random

import pytest
from msgspec.structs import replace

import bestmove
from bestmove.control import UNLIMITED
from bestmove.examples import Kalah, Nim, Pig
from bestmove.games.model.curve import Curve
from bestmove.games.model.file import read_model, write_model
from bestmove.games.model.finding import model_of
from bestmove.games.model.model import Model
from bestmove.games.python.custom import prepare
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position
from bestmove.learning import ladder
from bestmove.learning.arena import Arena
from bestmove.learning.calibration import calibrate
from bestmove.learning.curve import calibrate_curve, calibrate_draws
from bestmove.learning.estimates import Estimate

SMALL_BOARD = {"width": 5, "height": 5}


def arena_for(game, options=None):
    return Arena(prepare(game, None)[0], options, 1, Random(0))


def search(arena, model, **fields):
    return search_position(model, arena.start([]), SearchRequest(**fields), UNLIMITED)


def true_chance(value):
    return 1 / (1 + math.exp(-value / 100))


def true_draws(value, left):
    return 2 * true_chance(-abs(value)) * (0.9 if left < 10 else 0.2)


@pytest.fixture(scope="module")
def games():
    """Each has one estimate, and ends as the two functions above say."""
    random, games = Random(0), []
    for _ in range(6000):
        value, left = random.gauss(0, 150), random.choice([4, 30])
        draw = true_draws(value, left)
        win = true_chance(value) - draw / 2
        (points,) = random.choices([1, 0.5, 0], [win, draw, 1 - win - draw])
        games.append([Estimate(value, (left, 0), points)])
    return games


def test_the_chances_are_those_that_made_the_results(games):
    curve, _ = calibrate_curve(None, games)
    draws, _ = calibrate_draws(None, curve, games)
    for value in range(-300, 301, 70):
        for left in (4, 30):
            chance = curve.chance(value, (left, 0))
            assert chance == pytest.approx(true_chance(value), abs=0.03)
            found = draws.chance(chance, (left, 0))
            assert found == pytest.approx(true_draws(value, left), abs=0.06)


def test_a_lead_counts_for_less_at_a_stage_where_it_seldom_wins():
    random, steepness = Random(0), {(20, 0): 1.3, (5, 0): 0.8, (5, 40): 0.2}
    estimates = [(random.gauss(0, 100), stage) for stage in steepness for _ in range(2000)]
    curve, _ = calibrate_curve(
        None,
        [[Estimate(v, s, random.random() < true_chance(v * steepness[s]))] for v, s in estimates],
    )
    for stage, factor in steepness.items():
        assert curve.chance(120, stage) == pytest.approx(true_chance(120 * factor), abs=0.04)
        assert curve.chance(2000, stage) > 0.9


@pytest.mark.parametrize("count", [20, 60])
def test_a_few_games_do_not_set_the_stages_apart(games, count):
    curve, sentence = calibrate_curve(None, games[:count])
    assert ("rough" in sentence) == (count == 20)
    assert curve.chance(150, (4, 0)) == curve.chance(150, (30, 0)) > 0.6


def test_a_network_s_range_makes_its_curve_truer():
    random, errors = Random(0), {1: 0, None: 0}
    for _ in range(10):
        logits = [random.gauss(0, 2) for _ in range(200)]
        truths = {math.tanh(z / 2): true_chance(150 * z) for z in logits}
        games = [[Estimate(value, (0, 0), random.random() < p)] for value, p in truths.items()]
        for value_range in errors:
            curve, _ = calibrate_curve(None, games, value_range)
            errors[value_range] += sum(abs(curve.chance(v) - p) for v, p in truths.items()) / 2000
    assert errors[1] < min(0.025, 0.9 * errors[None])


def test_a_curve_is_replaced_only_if_it_is_wrong(games):
    right, wrong = Curve([0, 100], [0, 1]), Curve([0, 100], [0, 3])
    assert calibrate_curve(right, games)[0] == right
    assert calibrate_curve(wrong, games)[0] != wrong
    assert calibrate_curve(wrong, games[:10])[0] == wrong


@pytest.mark.parametrize("seconds", [0, 0.2])
@pytest.mark.parametrize("game", [Kalah(), Nim((9, 8, 7)), Nim((1,)), Pig(), "tictactoe"], ids=type)
def test_however_short_the_time_a_model_is_whole(game, seconds, tmp_path):
    arena, said = arena_for(game), []
    write_model(tmp_path / "a.model", calibrate(arena, Model("a"), seconds, said.append))
    model = read_model(tmp_path / "a.model", "a")
    assert search(arena, model, depth=1).win_chance is not None
    assert model.ratings[0] == 0
    assert list(model.ratings) == sorted(set(model.ratings))
    assert len(set(model.ladder)) == 9
    assert seconds or "guess" in said[-1]


def test_a_ladder_with_no_step_is_placed_anew_and_its_ratings_hold(monkeypatch, tmp_path):
    monkeypatch.setattr(ladder, "_MOST_GAMES", 40)
    shipped = model_of("connect4")
    flat = replace(shipped, ladder=shipped.ladder[:1] * 9, ratings=tuple(range(0, 1000, 100)))
    model, _ = ladder.calibrate_ladder(arena_for("connect4", SMALL_BOARD), flat, math.inf)
    write_model(path := tmp_path / "new.model", model)
    for low in (1, 3, 5):
        players = [{"model": path, "level": level} for level in (low + 2, low)]
        result = bestmove.match("connect4", *players, 100, openings=[[]], options=SMALL_BOARD)
        assert result.share > 0.6
        assert result.elo == pytest.approx(model.ratings[low + 1] - model.ratings[low - 1], abs=200)


def test_a_model_sizes_the_errors_and_the_variety_of_a_python_game():
    arena = arena_for(Kalah())
    best = search(arena, Model(""), depth=2).value

    def most_given_up(winning_lead, **fields):
        model = Model("", curve=Curve([0, winning_lead], [0, 2.2]))
        return best - min(search(arena, model, depth=2, seed=n, **fields).value for n in range(20))

    assert most_given_up(0.1, variety=True) == most_given_up(0.1, level=4) == 0
    assert 0 < most_given_up(100, variety=True) <= 100 / 32
    assert most_given_up(100, level=4) > 0
