"""A game with no estimate is played by proofs where there are any, and else by random playouts."""

import pyspiel
import pytest

import bestmove
from bestmove.crosscheck.claims import timeless
from support.idioms import compiled


class Purse(bestmove.Game):
    """Each player takes 0 to 3 coins, 30 times. No alpha-beta sees the end, but greed is plain."""

    win_value = 1

    def start(self):
        return 0, 0, 0

    def to_move(self, state):
        return state[0] % 2

    def moves(self, state):
        return range(4)

    def play(self, state, move):
        ply, lead, path = state
        return ply + 1, lead + (-move if ply % 2 else move), (5 * path + move) % 10**9

    def outcome(self, state):
        return None if state[0] < 60 else (state[1] > 0) - (state[1] < 0)


class Trap(Purse):
    """If x starts with 3, o wins by taking 0 twice. Playouts seldom notice."""

    def outcome(self, state):
        return (
            -1 if state[0] == 4 and state[2] in (375, 380, 385, 390) else Purse.outcome(self, state)
        )


@pytest.fixture(params=[lambda kind: kind, compiled], ids=["interpreted", "compiled"])
def make(request):
    return lambda kind: request.param(kind)()


def test_playouts_choose_the_move_and_give_its_chance(make):
    ahead = bestmove.search(make(Purse), (0, 8, 0), nodes=150_000)
    behind = bestmove.search(make(Purse), (1, 8, 0), nodes=150_000)
    assert {ahead.best_move, behind.best_move} <= {"2", "3"}
    assert 0.7 < ahead.win_chance < 1
    assert 0 < behind.win_chance < 0.4
    assert ahead.value == pytest.approx(2 * ahead.win_chance - 1, abs=0.001)
    assert (ahead.outcome, ahead.exact, ahead.stop) == (None, False, "nodes")


def test_a_move_that_alpha_beta_refutes_is_not_played(make):
    for nodes in (3000, 20_000, 100_000):
        assert bestmove.search(make(Trap), nodes=nodes).best_move != "3"
    answer = bestmove.search(make(Trap), nodes=20_000, multipv="all")
    assert [(move.move, move.outcome) for move in answer.moves][-1] == ("3", "loss")
    chances = [move.win_chance for move in answer.moves]
    assert chances == sorted(chances, reverse=True)


def test_a_request_repeats(make):
    first, second = (bestmove.search(make(Purse), nodes=9000, multipv=2) for _ in range(2))
    assert timeless(first) == timeless(second)


@pytest.mark.parametrize("fields", [{"depth": 6}, {"algorithm": "full_width", "nodes": 5000}])
def test_only_the_engine_with_no_depth_uses_them(make, fields):
    answer = bestmove.search(make(Purse), (0, 8, 0), **fields)
    assert (answer.value, answer.win_chance) == (0, None)


def test_a_game_with_an_estimate_does_not():
    class Counted(Purse):
        def estimate(self, state):
            return 0

    assert bestmove.search(Counted(), (0, 8, 0), nodes=5000).win_chance is None


@pytest.mark.parametrize("nodes", [1, 10, 300])
def test_the_smallest_limits_still_give_a_chance(make, nodes):
    assert 0 < bestmove.search(make(Purse), nodes=nodes).win_chance < 1


def test_a_solve_that_fails_falls_back_on_them(make):
    assert bestmove.search(make(Purse), (0, 20, 0), solve=True, nodes=50_000).win_chance > 0.8


def test_they_beat_the_blind_search_and_make_levels_steps():
    game = compiled(Purse)()
    assert bestmove.match(game, {"nodes": 5000}, {"nodes": 5000, "depth": 250}, 6).share == 1
    assert bestmove.match(game, {"level": 7}, {"level": 2}, 10).share > 0.7


def test_openspiel_s_games_have_them():
    assert bestmove.search(pyspiel.load_game("hex(board_size=5)"), nodes=3000).win_chance > 0.5


def test_a_review_runs_none(make):
    review = bestmove.review(make(Purse), moves="3 1 0 0", nodes=2000)
    assert [(move.value, move.best_value, move.loss) for move in review.moves] == [(0, 0, 0)] * 4


def test_playouts_give_the_chance_of_a_draw():
    class Drawish(Purse):
        def outcome(self, state):
            return Purse.outcome(self, state) if state[0] < 60 or abs(state[1]) > 15 else 0

    drawish, sharp = (bestmove.search(kind(), nodes=10_000) for kind in (Drawish, Purse))
    assert drawish.draw_chance > 0.7 > 0.2 > sharp.draw_chance
