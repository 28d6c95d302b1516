import json
import math
import random
import statistics
import threading
import time

import pytest

import bestmove
from bestmove.examples import Kalah
from bestmove.learning.tally import Tally, sprt
from support import BUILT_IN, run_cli
from support.troublesome import Dawdling


def lines(result):
    return [record.moves for record in result.records]


@pytest.mark.parametrize("game", [*BUILT_IN, pytest.param(Kalah(), id="kalah")])
def test_records_are_whole_games_from_paired_openings(game):
    result = bestmove.match(game, {"depth": 2}, {"level": 1}, 6)
    for record in result.records:
        end = bestmove.position(game, moves=record.moves)
        assert record.result == (end.result or (end.can_claim_draw and "draw"))
        assert record.points == {record.first_side: 1, "draw": 0.5}.get(record.result, 0)
        assert len(record.turns) == len(record.moves) - record.opening
    openings = [tuple(record.moves[: record.opening]) for record in result.records]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == len({record.first_side for record in result.records}) + 1 == 3
    assert result.wins + result.draws + result.losses == 6
    assert result.share == (result.wins + result.draws / 2) / 6 >= 0.5


def test_a_seed_gives_the_same_games_on_any_number_of_workers():
    def play(seed, workers):
        players = {"level": 3}, {"nodes": 200}
        return lines(bestmove.match("othello", *players, 12, seed=seed, workers=workers))

    assert play(1, 1) == play(1, 3) != play(2, 1)


def short_match(game, workers):
    return lines(bestmove.match(game, {"level": 3}, {"depth": 2}, 12, workers=workers))


def test_an_interpreted_game_gives_the_same_games_in_other_processes(tmp_path):
    game = Dawdling(tmp_path)
    assert short_match(game, 2) == short_match(Kalah(3, 3), 1)
    assert len(list(tmp_path.iterdir())) > 1


def test_a_game_that_cannot_be_pickled_is_played_here(tmp_path):
    game = Dawdling(tmp_path)
    game.lock = threading.Lock()
    assert short_match(game, 2) == short_match(Kalah(3, 3), 1)


class Corridor(bestmove.Game):
    """Ten forced moves, then two at every turn. It never ends, and has no notation."""

    def start(self):
        return ()

    def to_move(self, state):
        return len(state) % 2

    def moves(self, state):
        return ["on"] if len(state) < 10 else ["left", "right"]

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return None

    def estimate(self, state):
        return 0

    def write_position(self, state):
        return ""


def test_openings_differ_in_a_game_with_few_first_moves():
    records = bestmove.match(Corridor(), lambda _: None, lambda _: None, 60).records
    assert len({tuple(record.moves) for record in records}) == 30
    assert min(record.opening for record in records) >= 10


def test_a_game_that_never_ends_is_a_draw():
    (record,) = bestmove.match(Corridor(), {"depth": 1}, {"depth": 1}, 1).records
    assert (record.result, len(record.moves)) == ("draw", 1000)


def test_an_opening_may_be_a_position_whose_mover_is_the_first_player():
    opening = {"position": "6k1/8/8/8/8/r7/5PPP/6K1 b - - 0 1", "moves": "Rb3 Kh1"}
    result = bestmove.match("chess", {"depth": 2}, {"depth": 2}, 2, openings=[opening])
    assert lines(result) == [["a3b3", "g1h1", "b3b1"]] * 2
    assert [(r.position, r.points) for r in result.records] == [
        (opening["position"], points) for points in (1, 0)
    ]


def test_a_sequential_match_stops_once_it_can_tell():
    def play(levels, **fields):
        return bestmove.match("tictactoe", *({"level": n} for n in levels), **fields)

    better, worse = play((9, 1), sprt=50), play((1, 9), sprt=True)
    assert (better.stronger, worse.stronger) == (True, False)
    assert 60 <= len(better.records) < 1000
    assert play((9, 1), games=10, sprt=50).stronger is play((9, 1)).stronger is None


def test_a_function_may_write_its_move_in_any_form_and_may_resign():
    def white(moves):
        return None if moves else "Nf3"

    (record,) = bestmove.match("chess", white, {"depth": 1}, 1, openings=[[]]).records
    assert (record.moves[0], len(record.moves), record.result) == ("g1f3", 2, "black")


def test_an_illegal_move_names_its_player():
    with pytest.raises(bestmove.IllegalMoveError, match='second player gave "9"'):
        bestmove.match("connect4", {"depth": 1}, lambda _: 9, 2)


def test_a_player_whose_clock_runs_out_loses():
    class Slow(Kalah):
        def moves(self, state):
            time.sleep(0.002)
            return super().moves(state)

    result = bestmove.match(Slow(), {"clock_ms": 1}, {"depth": 1}, 2, openings=[[]])
    assert result.losses == 2
    assert all(len(moves) < 4 for moves in lines(result))


def test_given_openings_are_used_in_turn():
    result = bestmove.match("connect4", {"depth": 1}, {"depth": 1}, 6, openings=["44", [1, 2]])
    assert ["".join(moves[:2]) for moves in lines(result)] == ["44", "44", "12", "12", "44", "44"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"openings": ["44", "48"]}, r"openings\[1\]"),
        ({"openings": []}, "one or more"),
        ({"openings": "b2"}, "must be a list"),
        ({"openings": 5}, "must be a list"),
        ({"openings": [{"position": "nonsense"}]}, r"openings\[0\]"),
        ({"openings": [{"options": {}}]}, "the match does"),
        ({"games": 0}, "games"),
        ({"sprt": -5}, "sprt"),
        ({"first": {"moves": "4"}}, "the match does"),
        ({"first": {"dept": 1}}, "dept"),
        ({"second": "level=1"}, "mapping"),
    ],
)
def test_a_bad_match_is_refused(fields, cause):
    with pytest.raises(bestmove.Error, match=cause):
        bestmove.match("connect4", **{"first": {"depth": 1}, "second": {"depth": 1}} | fields)


def test_the_command_plays_the_function_s_match():
    options = {"width": 5, "height": 5, "k": 4}
    words = ["Model=None; depth = 2", "level=2,seed=7", "--options=width=5,height=5,k=4"]
    printed = json.loads(run_cli("match", "mnk", *words, "--games=4", "--json").stdout)
    players = {"model": None, "depth": 2}, {"level": 2, "seed": 7}
    result = bestmove.match("mnk", *players, 4, options=options)
    assert [record["moves"] for record in printed["records"]] == lines(result)


def test_the_command_shows_how_to_write_a_player():
    done = run_cli("match", "chess", "50", "depth=1")
    assert done.returncode != 0
    assert "like model=my.model,time_ms=50" in done.stderr


def games(share, count, seed=1):
    generator = random.Random(seed)
    return (generator.random() < share for _ in range(count))


def test_the_interval_holds_the_true_share_19_times_in_20():
    tallies = [Tally.of(games(0.7, 100, seed)) for seed in range(1000)]
    assert 0.93 < statistics.mean(abs(t.share - 0.7) <= t.error for t in tallies) < 0.98


def test_elo_is_on_the_logistic_scale_and_finite_after_a_clean_sweep():
    assert Tally.of([1, 1, 1, 0] * 25).elo == pytest.approx(190.8, abs=0.1)
    sweep = Tally.of([1] * 20)
    assert 0 < sweep.error < 1
    assert math.isfinite(sweep.elo + sweep.elo_error)


@pytest.mark.parametrize(("share", "accepted"), [(0.4, False), (0.49, False), (0.53, True)])
def test_the_sequential_test_accepts_only_the_stronger(share, accepted):
    verdict, tally = sprt(games(share, 40_000))
    assert verdict == accepted
    assert tally.games < 40_000


def test_a_larger_gain_needs_fewer_games():
    assert sprt(games(0.5, 40_000), 0.1)[1].games < sprt(games(0.5, 40_000))[1].games / 4


def test_a_sequential_test_that_ends_undecided_rejects():
    assert not sprt([1] * 7 + [0])[0]
