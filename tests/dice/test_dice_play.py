"""Bots, matches, reviews and files of games with dice."""

import itertools
import json

import pytest

import bestmove
from bestmove.crosscheck.runner import random_cases, run
from bestmove.examples import Pig
from support import run_cli
from support.dice import Loaded, Wager, interpreted


class BlindPig(Pig):
    estimate = bestmove.Game.estimate


def hold_at(total):
    def player(moves):
        turn = itertools.takewhile(lambda move: move not in ("hold", "1"), reversed(moves))
        return "hold" if sum(int(move) for move in turn if move != "roll") >= total else "roll"

    return player


@pytest.mark.parametrize("game", [Pig(), BlindPig()], ids=["estimate", "playouts"])
def test_a_bot_rolls_with_little_to_lose_and_holds_with_much(game):
    for position, move in [("20 20 0 x", "roll"), ("20 20 60 o", "hold"), ("10 97 30 x", "roll")]:
        answer = bestmove.search(game, position, nodes=200_000)
        assert (answer.best_move, answer.stop, answer.exact) == (move, "nodes", False)
        assert answer.stats.nodes <= 200_000
    won = bestmove.search(game, "90 99 10 x")
    assert (won.best_move, won.outcome, won.plies_to_end, won.stop) == ("hold", "win", 1, "solved")


def test_playouts_give_a_chance_and_heed_the_probabilities():
    class Endless(Wager):
        """To pass leads to a game that is never solved, and is lost three times in five."""

        def to_move(self, state):
            return bestmove.CHANCE if state in (2, 3) else 0

        def moves(self, state):
            return [4, 5, 0] if state == 2 else super().moves(state)

        def probability(self, state, move):
            return {4: 0.05, 5: 0.9, 0: 0.05}[move] if state == 2 else 0.5

        def outcome(self, state):
            return None if state == 2 else super().outcome(state)

    answer = bestmove.search(Endless(), nodes=600, search_moves=["pass"])
    assert answer.win_chance < 0.2
    assert answer.pv == ["pass"]


class Ladder(bestmove.Game):
    """x may "wander" to a fair toss, by too many ways to search. Or x may "dare" o to take the one
    right step of twelve, five times over. That leads to a toss which x loses four times in five."""

    def start(self):
        return "start", 1

    def to_move(self, state):
        return bestmove.CHANCE if state[0] == "toss" else int(state[0] == "dare")

    def moves(self, state):
        place, n = state
        return (
            ["dare", "wander"] if place == "start" else range({"dare": 12, "toss": n}.get(place, 2))
        )

    def play(self, state, move):
        place, n = state
        if place == "dare":
            return ("end", 1) if move else ("toss", 5) if n == 5 else (place, n + 1)
        if place == "wander":
            return ("toss", 2) if n > 2**20 else (place, 2 * n + move)
        return (move, 1) if place == "start" else ("end", -1 if move else 1)

    def outcome(self, state):
        return state[1] if state[0] == "end" else None


@pytest.mark.parametrize("bound", ["win_value", "max_value", "neither"])
@pytest.mark.parametrize("multipv", [1, 2])
def test_playouts_yield_to_what_the_search_has_proven(bound, multipv):
    game = Ladder()
    setattr(game, bound, 1)
    answer = bestmove.search(game, nodes=20_000, multipv=multipv)
    assert (answer.best_move, answer.value) == ("wander", pytest.approx(0, abs=0.3))
    assert [move.value for move in answer.moves[1:]] == [pytest.approx(-0.6)] * (multipv - 1)


def test_playouts_yield_to_a_search_that_has_gone_all_the_way():
    blind, seeing = (
        bestmove.search(game, "0 0 2 x", solve=True, multipv=2, nodes=10**7)
        for game in map(interpreted, (BlindPig(4), Pig(4)))
    )
    assert [m.value for m in blind.moves] == pytest.approx([m.value for m in seeing.moves])


@pytest.mark.parametrize("game", [Pig(), interpreted(Pig())], ids=["compiled", "interpreted"])
def test_every_limit_ends_the_search(game):
    assert bestmove.search(game, nodes=1).stats.depth == 1
    assert bestmove.search(game, time_ms=5, threads=2).stop == "time"
    assert bestmove.search(game, solve=True, nodes=3000).stats.nodes == 3000
    assert bestmove.search(game, clock_ms=100).stop == "time"
    heard = bestmove.search(game, on_progress=lambda answer: answer.stats.depth == 3)
    assert heard.stats.depth == 3
    with pytest.raises(bestmove.LimitReachedError):
        bestmove.search(game, algorithm="alphabeta", depth=30, nodes=1000)


def test_a_low_level_does_not_err_alike_each_time_that_a_position_returns():
    game = interpreted(Pig())
    answers = (bestmove.search(game, moves=["hold"] * 2 * n, level=1, seed=0) for n in range(20))
    assert {answer.best_move for answer in answers} == {"roll", "hold"}


def test_a_low_level_errs_and_a_seed_repeats_it():
    game = interpreted(Pig(goal=99))  # It has no model, and so the usual levels.

    def choices(**fields):
        return [bestmove.search(game, "20 20 8 x", seed=s, **fields).best_move for s in range(12)]

    assert choices(level=1) == choices(level=1)
    assert set(choices(level=1)) == {"roll", "hold"}
    assert set(choices(level=9)) == set(choices(variety=True, depth=4)) == {"roll"}


def test_both_games_of_a_pair_get_the_same_dice():
    played = bestmove.match(Pig(), hold_at(20), hold_at(3), games=40, seed=1, workers=1)
    rolls = [[move for move in game.moves if move.isdigit()] for game in played.records]
    for first, second in zip(rolls[::2], rolls[1::2], strict=True):
        shared = min(len(first), len(second))
        assert first[:shared] == second[:shared]
    assert len({tuple(game[8:20]) for game in rolls}) == 20
    assert played.share > 0.7


def test_a_match_rolls_by_the_probabilities():
    def bet(moves):
        return "bet"

    played = bestmove.match(Wager((0.9, 0.1)), bet, bet, games=400, seed=1, openings=[[]])
    assert 0.82 < sum(game.result == "x" for game in played.records) / 400 < 0.96


@pytest.mark.parametrize(
    ("game", "moves", "judgement", "loss", "luck"),
    [
        (Wager(), "bet tails", None, 0, -1.5),
        (Wager((0.25, 0.75)), "bet heads", "blunder", 0.25, 1.5),
        (Wager(), "pass", "blunder", 0.25, 0),
        (Wager(), "bet", None, 0, 0),
    ],
)
def test_a_review_judges_the_move_and_not_the_roll(game, moves, judgement, loss, luck):
    review = bestmove.review(game, moves=moves)
    assert [(move.judgement, move.loss) for move in review.moves] == [(judgement, loss)]
    assert (review.players["x"].luck, review.players["o"].luck) == (luck, 0)


def test_each_side_has_the_luck_of_its_own_rolls():
    moves = "roll 6 roll 6 roll 6 roll 6 hold roll 5 roll 4 roll 1 hold"
    review = bestmove.review(Pig(40), moves=moves, depth=3)
    assert [move.ply for move in review.moves] == [1, 3, 5, 7, 9, 10, 12, 14, 16]
    assert review.players["x"].luck > 0 > review.players["o"].luck
    assert [move.ply for move in review.moves if move.judgement] == [16]
    assert "luck" not in bestmove.review("tictactoe", moves="b2").to_dict()["players"]["x"]


def test_luck_weighs_each_roll_as_often_as_it_is_listed():
    review = bestmove.review(Loaded(), moves="bet tails")
    assert review.players["x"].luck == -1.5


def test_luck_leaves_out_the_rolls_that_cannot_happen():
    class Stacked(Wager):
        """Tails never come, so the rules do not say how the game would go on."""

        def moves(self, state):
            return [] if state == 5 else super().moves(state)

        def outcome(self, state):
            return None if state == 5 else super().outcome(state)

    assert bestmove.review(Stacked((1, 0)), moves="bet heads").players["x"].luck == 0


def test_a_roll_has_luck_at_depth_1():
    class Steps(bestmove.Game):
        """A die shows how far the mover may go."""

        def start(self):
            return 0, 0

        def to_move(self, state):
            return 0 if state[1] else bestmove.CHANCE

        def moves(self, state):
            return range(1, (state[1] or 3) + 1)

        def play(self, state, move):
            return (state[0] + move, 0) if state[1] else (state[0], move)

        def outcome(self, state):
            return None

        def estimate(self, state):
            return state[0]

    assert bestmove.review(Steps(), moves="3 3", depth=1).players["x"].luck == 1


def test_a_matchs_records_are_reviewed_and_read_again(tmp_path):
    games, notes = tmp_path / "games.pgn", tmp_path / "notes.pgn"
    assert (
        run_cli("match", "pig", "depth=2", "level=1", "--games", "2", "-o", games).returncode == 0
    )
    fields = "--game", "pig", "--depth", "2", "--workers", "1"
    assert run_cli("review", games, *fields, "-o", notes).returncode == 0
    first, again = (
        [
            json.loads(line)
            for line in run_cli("review", file, *fields, "--json").stdout.splitlines()
        ]
        for file in (games, notes)
    )
    assert [game["players"] for game in first] == [game["players"] for game in again]
    assert [len(game["moves"]) > 20 for game in first] == [True, True]


def test_the_core_and_the_reference_agree_on_a_maze_with_dice():
    report = run(itertools.islice(random_cases(["dice_maze"], seed=2), 150))
    assert (report.failure, report.modes.total()) == (None, 150)
