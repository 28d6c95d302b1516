"""Brute force over the reference's rules, for tic-tac-toe and the m,n,k game."""

from functools import cache

LONGEST = 1000


@cache
def perfect_score(rules, state):
    """0 for a draw. Otherwise LONGEST less the plies to the end, negative for a loss."""
    scores = [score_of_move(rules, state, move) for move in rules.moves(state)]
    return max(scores, default=LONGEST * rules.utility(state, 0))


def score_of_move(rules, state, move):
    score = -perfect_score(rules, rules.play(state, move))
    return score - (score > 0) + (score < 0)


def assert_perfect(answer, rules, state):
    """The answer has the true value and distance, and a move that keeps them."""
    score = perfect_score(rules, state)
    place = rules.write(state)
    assert answer.exact, place
    assert answer.value == (score > 0) - (score < 0), place
    if rules.moves(state):
        assert answer.plies_to_end == (LONGEST - abs(score) if score else None), place
        assert score_of_move(rules, state, answer.best_move) == score, place
    else:
        assert answer.best_move is None, place


def reachable(rules):
    """Every position that can come up in play."""
    found, layer = [], {rules.start()}
    while layer:
        found += sorted(layer)
        layer = {rules.play(state, move) for state in layer for move in rules.moves(state)}
    return found
