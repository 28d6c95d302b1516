"""Bots of a stated rating. benchmarks/bots/elo.py measures the scale."""

import itertools

import pytest

import bestmove
from bestmove.games.model.finding import model_of
from bestmove.games.requests import SearchRequest

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w"
FREE_QUEEN = "rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w"
MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w"


def share_of(move, position, elo):
    answers = [bestmove.search("chess", position, elo=elo, seed=seed) for seed in range(20)]
    return sum(answer.best_move == move for answer in answers) / len(answers)


def test_each_rating_searches_no_less_and_errs_no_more_than_the_one_below():
    scale = [model_of("chess").handicap(SearchRequest(elo=elo)) for elo in range(600, 2601, 25)]
    for weak, strong in itertools.pairwise(scale):
        assert weak.nodes <= strong.nodes < 1.3 * weak.nodes
        assert weak.error > strong.error


@pytest.mark.parametrize("elo", [600, 1200])
def test_600_points_more_win_a_match(elo):
    assert bestmove.match("chess", {"elo": elo + 600}, {"elo": elo}, 6, openings=[[]]).share > 0.5


def test_a_weak_rating_misses_deep_things_first():
    assert share_of("a1a8", MATE_IN_ONE, 600) == share_of("f3g5", FREE_QUEEN, 1000) == 1
    assert share_of("a1a6", MATE_IN_TWO, 600) < share_of("a1a6", MATE_IN_TWO, 2200) == 1


@pytest.mark.parametrize("start", ["8/8/8/3k4/8/8/8/Q3K3 w", "7Q/8/8/8/4k3/8/8/K7 w"])
@pytest.mark.parametrize("elo", [600, 800, 1500])
def test_king_and_queen_mate_a_lone_king(elo, start):
    moves = []
    while not (position := bestmove.position("chess", start, moves=moves)).result:
        assert not position.can_claim_draw
        fields = {"elo": elo, "seed": 1} if position.to_move == "white" else {"nodes": 1000}
        moves.append(bestmove.search("chess", start, moves=moves, **fields).best_move)
    assert position.reason == "checkmate"


def test_a_rating_keeps_its_own_limits_and_repeats_by_its_seed():
    answer = bestmove.search("chess", elo=1500)
    again = bestmove.search("chess", elo=1500, seed=answer.seed, time_ms=60_000, solve=True)
    assert (again.pv, again.stats.nodes, again.stop) == (answer.pv, answer.stats.nodes, "depth")


@pytest.mark.parametrize(
    ("game", "fields", "cause"),
    [
        ("chess", {"elo": 599}, "600"),
        ("chess", {"elo": 2601}, "2,600"),
        ("chess", {"elo": 1200, "level": 3}, "level"),
        ("chess", {"elo": 1200, "level": 10}, "level"),
        ("chess", {"elo": 1200, "algorithm": "minimax", "depth": 1}, "minimax"),
        ("othello", {"elo": 1200}, "no scale"),
    ],
)
def test_a_rating_that_cannot_be_played_is_refused(game, fields, cause):
    with pytest.raises(bestmove.InvalidRequestError, match=cause) as caught:
        bestmove.search(game, **fields)
    assert caught.value.field == "elo"
