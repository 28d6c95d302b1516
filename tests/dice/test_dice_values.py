"""Every search of a game with dice gives the value that it promises."""

import pytest

import bestmove
from bestmove import reference
from bestmove.crosscheck.claims import timeless
from bestmove.examples import Pig
from support.dice import Caves, Loaded, expectimax, interpreted

WON, BOUNDED, UNBOUNDED = Caves(win_value=4), Caves(max_value=5), Caves()
ROOTS = [(plan, room) for plan in range(40) for room in (0, 14, 20)]

every_bound = pytest.mark.parametrize(
    "game",
    [WON, interpreted(WON), interpreted(BOUNDED), interpreted(UNBOUNDED)],
    ids=["compiled", "win_value", "max_value", "neither"],
)


def near(value):
    return pytest.approx(value, abs=1e-9)


def roots_of(game):
    return [root for root in ROOTS if game.to_move(root) != bestmove.CHANCE]


@every_bound
@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_the_textbook_is_the_references_and_its_trees(game, algorithm):
    for number, root in enumerate(roots_of(game)):
        fields = {"algorithm": algorithm, "depth": 1 + number % 4, "compare": True, "multipv": 2}
        fields["depth"] = None if root[1] == 20 else fields["depth"]
        answer = bestmove.search(game, root, **fields)
        assert timeless(answer) == timeless(reference.search(game, root, **fields))
        assert answer.value == near(max(expectimax(game, root, fields["depth"]).values()))

        drawn = bestmove.search(game, root, include=["search_tree"], **fields).search_tree
        tree = bestmove.search_tree(**drawn)
        assert tree.value == answer.value
        assert drawn["tree"]["children"][tree.best_move]["name"] == answer.best_move
        assert tree.comparisons.without_pruning == answer.comparisons.without_pruning
        if algorithm == "minimax":
            assert tree.stats.nodes == answer.stats.nodes


def test_a_roll_counts_as_often_as_it_is_listed():
    answer = reference.search(Loaded(), algorithm="minimax")
    assert (answer.value, answer.comparisons.with_pruning) == (0.5, 6)
    assert timeless(answer) == timeless(bestmove.search(Loaded(), algorithm="minimax"))


def test_a_bound_lets_alphabeta_skip_rolls():
    def leaves(game):
        answers = (bestmove.search(game, r, algorithm="alphabeta", depth=4) for r in roots_of(game))
        return sum(answer.comparisons.with_pruning for answer in answers)

    assert leaves(interpreted(WON)) < leaves(interpreted(BOUNDED)) < leaves(interpreted(UNBOUNDED))


@every_bound
@pytest.mark.parametrize("algorithm", ["full_width", "engine"])
def test_with_few_moves_a_depth_gives_expectiminimaxs_values(game, algorithm):
    for number, root in enumerate(roots_of(game)):
        depth, listed = 1 + number % 7, 1 + number % 3
        answer = bestmove.search(game, root, algorithm=algorithm, depth=depth, multipv=listed)
        truth = expectimax(game, root, depth)
        assert [move.value for move in answer.moves] == near(sorted(truth.values())[::-1][:listed])
        assert [move.value for move in answer.moves] == near([truth[m.move] for m in answer.moves])


@every_bound
@pytest.mark.parametrize("fields", [{"solve": True}, {"threads": 3}, {"multipv": "all"}], ids=str)
def test_a_finite_game_is_solved(game, fields):
    outcomes = set()
    for root in roots_of(game):
        answer, truth = (
            bestmove.search(game, root, time_ms=20_000, **fields),
            expectimax(game, root),
        )
        assert (answer.exact, answer.stop) == (True, "solved")
        assert [answer.value, truth[answer.best_move]] == near([max(truth.values())] * 2)
        for move in answer.moves or []:
            assert (move.exact, move.value) == (True, near(truth[move.move]))
        if root[1] == 20:
            textbook = reference.search(game, root, search_moves=[answer.best_move])
            assert (answer.outcome, answer.win_chance) == (textbook.outcome, textbook.win_chance)
            outcomes.add(answer.outcome)
    assert outcomes >= {"win", "loss", None}


class Drift(bestmove.Game):
    """Each of twenty moves and three rolls shifts the lead by an amount of its own."""

    def start(self):
        return 0, 0

    def to_move(self, state):
        return bestmove.CHANCE if state[0] % 2 else state[0] // 2 % 2

    def moves(self, state):
        return range(3 if state[0] % 2 else 20)

    def play(self, state, move):
        return state[0] + 1, state[1] + hash((*state, move)) % 20_001 - 10_000

    def outcome(self, state):
        return None

    def estimate(self, state):
        return state[1]


def test_with_many_moves_the_engine_searches_deeply_only_those_near_the_best():
    full, engine = (
        bestmove.search(Drift(), algorithm=a, depth=4) for a in ("full_width", "engine")
    )
    assert 2 * engine.comparisons.with_pruning < full.comparisons.with_pruning
    assert engine.best_move == full.best_move


def test_moves_whose_estimates_tie_are_all_searched_on():
    class Delayed(Drift):
        def play(self, state, move):
            return state[0] + 1, state[1] if state[0] else move

        def estimate(self, state):
            return state[1] if state[0] > 1 else 0

    assert bestmove.search(Delayed(), depth=2).best_move == "19"


def test_a_selective_search_widens_until_it_has_solved_the_game():
    game = interpreted(Caves(plans=8, widest=12, win_value=4))
    for root in ((plan, 0) for plan in range(8)):
        answer = bestmove.search(game, root, time_ms=20_000)
        assert (answer.exact, answer.value) == (True, near(max(expectimax(game, root).values())))


@pytest.mark.parametrize("game", [Pig(30), interpreted(Pig(30))], ids=["compiled", "interpreted"])
def test_a_game_that_loops_has_expectiminimaxs_value_at_each_depth(game):
    for depth in (1, 2, 5, 8):
        answer = bestmove.search(game, "10 14 6 x", algorithm="full_width", depth=depth)
        truth = expectimax(game, game.read_position("10 14 6 x"), depth)
        assert (answer.value, answer.stats.depth) == (near(max(truth.values())), depth)
        assert (answer.exact, answer.outcome) == (False, None)
