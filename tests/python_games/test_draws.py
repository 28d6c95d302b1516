"""With `draw_plies`, the search keeps the history that repetition and the move count need."""

import numpy as np
import pytest

import bestmove
from support.idioms import compiled


class Ladder(bestmove.Game):
    """x wins on reaching rung 4, and only x climbs. A wait changes nothing but the turn."""

    win_value = 1
    draw_plies = 6

    def start(self):
        return np.zeros(1, np.int8), 0, 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return [0, 1, 2, 3] if state[1] == 0 else [0]

    def play(self, state, move):
        """1 climbs, 2 drives in a peg, and 3 waits with another turn."""
        rung, player, pegs = state
        return rung + np.int8(move == 1), player if move == 3 else 1 - player, pegs + (move == 2)

    def is_progress(self, state, move):
        return move == 2

    def outcome(self, state):
        return 1 if state[0][0] == 4 else -1 if state[2] == 2 else None


@pytest.fixture(params=["interpreted", "compiled"])
def game(request):
    return Ladder() if request.param == "interpreted" else compiled(Ladder)()


@pytest.mark.parametrize(
    ("moves", "may_claim"),
    [
        ("0 0", False),
        ("0 0 0 0", True),
        ("3", False),
        ("3 3", True),
        ("3 0 0", True),
        ("1 0 1 0 1", False),
        ("1 0 1 0 1 0", True),
        ("1 0 1 0 2 0 1 0", False),
    ],
)
def test_a_draw_may_be_claimed(game, moves, may_claim):
    assert bestmove.position(game, moves=moves).can_claim_draw == may_claim


@pytest.mark.parametrize("limits", [{"solve": True}, {"algorithm": "alphabeta"}, {"nodes": 10**6}])
def test_the_search_wins_by_way_of_progress(game, limits):
    """Four climbs take seven plies, so a peg must come between them, and not be the second."""
    answer = bestmove.search(game, **limits)
    assert answer.outcome == "win"
    assert limits.get("algorithm") or answer.plies_to_end == 9
    spent = bestmove.search(game, moves="2 0", **limits)
    assert (spent.outcome, spent.exact) == ("draw", True)


def test_the_reference_agrees(game):
    fields = {"moves": "1 0 0 0", "algorithm": "minimax", "depth": 6}
    ours, truth = bestmove.search(game, **fields), bestmove.reference.search(game, **fields)
    assert (ours.value, ours.stats.nodes) == (truth.value, truth.stats.nodes)


def test_without_it_nothing_is_a_draw(game):
    game.draw_plies = None
    assert not bestmove.position(game, moves="0 " * 20).can_claim_draw
    assert bestmove.search(game, solve=True).plies_to_end == 7


@pytest.mark.parametrize("plies", [0, -1, 2.5, "50", True, 10**9])
def test_a_bad_count_is_refused(game, plies):
    game.draw_plies = plies
    with pytest.raises(bestmove.InvalidRequestError, match="draw_plies"):
        bestmove.search(game, depth=1)


def test_a_key_in_which_no_repetition_could_be_seen_is_refused():
    class Keyless(Ladder):
        def key(self, state):
            return None

    with pytest.raises(bestmove.InvalidRequestError, match="must be plain data"):
        bestmove.search(Keyless(), depth=2)
