"""Levels and variety, in every game. benchmarks/bots/levels.py plays longer matches."""

import random

import pytest
from benchmarks.bots.players import TITLES, beginner

import bestmove
from bestmove.examples import Kalah, Nim

GAMES = {
    **{name: name for name in ("tictactoe", *TITLES)},
    "Nim": Nim((3, 4, 5, 6)),
    "Kalah": Kalah(),
}
GAMES_TO_PLAY = {"tictactoe": 40, "Nim": 40, "connect4": 8}  # the quick ones


@pytest.mark.parametrize("levels", [(10, 4), (5, 1)], ids=str)
@pytest.mark.parametrize("name", GAMES)
def test_the_higher_level_wins_a_match(name, levels):
    bots = [{"level": level, "nodes": 2_000} for level in levels]
    assert bestmove.match(GAMES[name], *bots, GAMES_TO_PLAY.get(name, 4), openings=[[]]).share > 0.5


@pytest.mark.parametrize("game", ["connect4", "othello", "checkers"])
def test_a_beginner_beats_level_1(game):
    assert bestmove.match(game, beginner(game), {"level": 1}, 30, openings=[[]]).share > 0.5


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_repeats_its_move_and_other_seeds_vary_it(name):
    def moves():
        return [bestmove.search(GAMES[name], level=1, seed=seed).best_move for seed in range(12)]

    assert moves() == moves()
    assert len(set(moves())) > 1


def test_one_seed_errs_differently_in_each_position_of_a_python_game():
    class Counting(Nim):
        def moves(self, state):
            return list(super().moves(state))[:3]

    game = Counting((60,))
    assert (
        len({bestmove.search(game, f"{n} x", level=1, seed=7).best_move for n in range(40, 52)}) > 1
    )


class Picking(bestmove.Game):
    """The players take turns to pick a number. Estimates are random, and no two are equal."""

    def __init__(self, choices, unit=1, plies=40):
        self.choices, self.unit, self.plies = choices, unit, plies

    def start(self):
        return ()

    def to_move(self, state):
        return len(state) % 2

    def moves(self, state):
        return range(self.choices)

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return self.estimate(state) if len(state) == self.plies else None

    def estimate(self, state):
        return self.unit * random.Random(bytes(state)).random()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("level", [1, 5])
def test_solve_changes_nothing_at_a_level(name, level):
    plain, solving = (
        bestmove.search(GAMES[name], level=level, seed=1, solve=solve, time_ms=20_000)
        for solve in (False, True)
    )
    assert (solving.pv, solving.stats.nodes) == (plain.pv, plain.stats.nodes)


@pytest.mark.parametrize(
    "game", [*TITLES, *(pytest.param(Picking(n), id=f"{n} moves") for n in (8, 20, 40, 70))]
)
def test_depth_never_falls_as_the_level_rises(game):
    answers = [bestmove.search(game, level=level, time_ms=60_000) for level in range(1, 10)]
    depths = [answer.stats.depth for answer in answers]
    assert depths == sorted(depths)
    assert depths[-1] > depths[0]
    assert {answer.stop for answer in answers} == {"depth"}


def test_a_level_says_when_the_request_s_own_nodes_stopped_it():
    assert bestmove.search(Picking(40), level=9, nodes=500).stop == "nodes"


def test_with_few_nodes_a_python_game_is_searched_no_less_deep_for_a_greater_depth():
    depths = [bestmove.search(Picking(20), depth=n, nodes=500).stats.depth for n in range(2, 6)]
    assert depths == [2, 2, 2, 2]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_four_is_blocked_more_often_than_an_open_three(level):
    def blocked(moves, blocks):
        answers = [bestmove.search("mnk", moves=moves, level=level, seed=s) for s in range(30)]
        return sum(answer.best_move in blocks for answer in answers)

    four = blocked("f8 e8 g8 a1 h8 o15 i8", {"j8"})
    assert four > blocked("f8 a1 g8 o15 h8", {"e8", "i8"})


@pytest.mark.parametrize("level", range(1, 10))
def test_every_level_takes_a_win_in_one(level):
    for seed in range(5):
        assert bestmove.search("connect4", moves="121212", level=level, seed=seed).best_move == "1"


@pytest.mark.parametrize(("level", "seed"), [(6, 0), (6, 1), (7, 2), (9, 3)])
def test_from_level_6_king_and_rook_mate_a_lone_king(level, seed):
    start = ["8/8/8/3k4/8/8/8/R3K3 w", "7R/8/8/8/3k4/8/8/K7 w"][seed % 2]
    players = {"level": level}, {"nodes": 5000}
    assert bestmove.match("chess", *players, 1, seed=seed, openings=[{"position": start}]).wins == 1


@pytest.mark.parametrize("multipv", [1, 2])
@pytest.mark.parametrize("fields", [{"level": 1}, {"level": 7}, {"variety": True, "depth": 3}])
def test_the_move_played_is_among_those_listed(fields, multipv):
    for seed in range(8):
        answer = bestmove.search("chess", multipv=multipv, seed=seed, **fields)
        values = {entry.move: entry.value for entry in answer.moves}
        assert len(values) == multipv
        assert values[answer.best_move] == answer.value
        assert list(values.values()) == sorted(values.values(), reverse=True)


@pytest.mark.parametrize("game", ["tictactoe", *TITLES])
def test_eight_seeds_give_at_least_four_openings(game):
    def opening(seed):
        moves = []
        for _ in range(4):
            answer = bestmove.search(game, moves=moves, variety=True, seed=seed, depth=4)
            assert answer.seed == seed
            moves.append(answer.best_move)
        return tuple(moves)

    assert len(set(map(opening, range(8)))) >= 4
    assert opening(0) == opening(0)


@pytest.mark.parametrize("multipv", [None, "all"])
@pytest.mark.parametrize(
    ("game", "position", "ties"),
    [
        ("tictactoe", ".../.X./...", {"a1", "c1", "a3", "c3"}),
        ("chess", "6k1/5ppp/8/8/8/8/8/RR4K1 w", {"a1a8", "b1b8"}),
        (Nim(), "3 5 7 x", {"1-1", "2-1", "3-1"}),
    ],
)
def test_where_values_are_exact_variety_plays_all_the_equal_moves(game, position, ties, multipv):
    fields = {"variety": True, "multipv": multipv, "depth": 3 if game == "chess" else None}
    answers = [bestmove.search(game, position, seed=seed, **fields) for seed in range(24)]
    assert {answer.best_move for answer in answers} == ties
    assert all(answer.exact for answer in answers)


@pytest.mark.parametrize("multipv", [None, 3])
@pytest.mark.parametrize("unit", [1e-6, 1, 1e300])
def test_variety_in_a_python_game_chooses_among_nearly_equal_estimates(unit, multipv):
    game = Picking(6, unit)

    def play(seed):
        moves = []
        for _ in range(16):
            ask = {"moves": moves, "depth": 2}
            answer = bestmove.search(game, **ask, variety=True, seed=seed, multipv=multipv)
            # Two random estimates usually differ by 0.3 units.
            assert 0 <= bestmove.search(game, **ask).value - answer.value < 0.25 * unit
            moves.append(answer.best_move)
        return tuple(moves)

    assert len(set(map(play, range(8)))) >= 4
    assert play(0) == play(0)


def test_variety_in_a_python_game_gives_up_nothing_of_an_exact_value():
    game = Picking(6, plies=3)
    best = bestmove.search(game, algorithm="minimax")
    for seed in range(24):
        answer = bestmove.search(game, variety=True, seed=seed, depth=3)
        assert (answer.best_move, answer.value, answer.exact) == (best.best_move, best.value, True)


def test_variety_gives_up_no_material():
    for seed in range(12):
        answer = bestmove.search(
            "chess", moves="e4 d5 Qh5 Qd6 Qg6", variety=True, seed=seed, depth=4
        )
        assert answer.best_move.endswith("g6")


def test_variety_chooses_a_seed_that_repeats_its_move():
    answer = bestmove.search("othello", variety=True, depth=3)
    again = bestmove.search("othello", variety=True, depth=3, seed=answer.seed)
    assert again.best_move == answer.best_move
