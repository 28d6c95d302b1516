"""Levels, in every game. benchmarks/levels.py plays longer matches."""

import pytest
from benchmarks.levels import GAMES, NO_ROOM, PAIRS, play
from benchmarks.match import Tally

import bestmove

GAMES_TO_PLAY = {"tictactoe": 40, "Nim, in Python": 8, "connect4": 8}  # the quick ones


@pytest.mark.parametrize("levels", PAIRS, ids=str)
@pytest.mark.parametrize("name", GAMES)
def test_the_higher_level_wins_a_match(name, levels):
    seeds = range(GAMES_TO_PLAY.get(name, 4))
    tally = Tally.of(play(GAMES[name], levels, 2_000, seed) for seed in seeds)
    assert tally.losses == 0 if (name, levels) in NO_ROOM else tally.score > 0.5


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_repeats_its_move_and_other_seeds_vary_it(name):
    def moves():
        return [bestmove.search(GAMES[name], level=1, seed=seed).best_move for seed in range(12)]

    assert moves() == moves()
    assert len(set(moves())) > 1
