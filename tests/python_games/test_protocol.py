"""Games written in Python, as their authors meet them."""

import dataclasses
import enum
import functools
import math
import operator
import sys
import traceback
from collections import namedtuple
from random import Random

import numpy as np
import pytest

import bestmove
from bestmove import reference
from bestmove.examples import Kalah, Nim


class Sticks(bestmove.Game):
    """Take one to three; whoever takes the last wins. Multiples of four are lost."""

    win_value = 1

    def start(self):
        return 10, 0

    def to_move(self, state):
        return state[1]

    def moves(self, state):
        return range(1, min(3, state[0]) + 1)

    def play(self, state, move):
        return state[0] - move, 1 - state[1]

    def outcome(self, state):
        return None if state[0] else [-1, 1][state[1]]


def sticks_with(**members):
    return type("Broken", (Sticks,), members)()


class Tree(bestmove.Game):
    """A state is the path into nested lists."""

    def __init__(self, tree, win_value=None):
        self.tree, self.win_value = tree, win_value

    def node(self, state):
        return functools.reduce(operator.getitem, state, self.tree)

    def start(self):
        return ()

    def to_move(self, state):
        return len(state) % 2

    def moves(self, state):
        return range(len(self.node(state)))

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return None if isinstance(self.node(state), list) else self.node(state)


def test_nim_follows_boutons_theorem():
    rng = Random(1)
    for _ in range(25):
        heaps = [rng.randint(1, 5) for _ in range(3)]
        answer = bestmove.search(Nim(heaps), solve=True)
        wins = functools.reduce(operator.xor, heaps) != 0
        assert (answer.outcome, answer.exact) == ("win" if wins else "loss", True)
        if wins:
            left = map(int, answer.position_after.split()[:-1])
            assert functools.reduce(operator.xor, left) == 0


def test_kalah_plays_as_open_spiels_mancala():
    pyspiel = pytest.importorskip("pyspiel")
    rng, kalah = Random(2), Kalah()
    for _ in range(40):
        theirs, ours = pyspiel.load_game("mancala").new_initial_state(), kalah.start()
        while not theirs.is_terminal():
            player = theirs.current_player()
            assert (kalah.to_move(ours), kalah.outcome(ours)) == (player, None)
            assert kalah.moves(ours) == sorted(a - 7 * player for a in theirs.legal_actions())
            house = rng.choice(kalah.moves(ours))
            theirs.apply_action(house + 7 * player)
            ours = kalah.play(ours, house)
        assert np.sign(kalah.outcome(ours)) == theirs.player_return(0)


def test_an_extra_turn_keeps_the_sign():
    # House 2 ends in the store, and then house 1 captures the five seeds opposite house 2.
    answer = bestmove.search(Kalah(houses=2), "1 1 0 / 5 1 0 x", solve=True)
    assert (answer.pv, answer.value, answer.outcome) == (["2", "1"], 7 - 1, "win")


@pytest.mark.parametrize("algorithm", ["engine", "full_width", "alphabeta", "minimax"])
@pytest.mark.parametrize("low", [0.1, -0.1, 0.0, 5e-324, -1.7e308, 1e300, 2.0**53])
def test_values_that_differ_in_their_last_bit_stay_apart(algorithm, low):
    high = math.nextafter(low, math.inf)
    answer = bestmove.search(Tree([[high, low], [high, high], [low]]), depth=3, algorithm=algorithm)
    assert (answer.best_move, answer.value, answer.exact) == ("1", high, True)


def test_with_a_win_value_the_fastest_win_and_the_slowest_loss_are_chosen():
    win = bestmove.search(Tree([[[[[9]]]], 8.5, [[9]]], win_value=9), solve=True)
    assert (win.best_move, win.value, win.plies_to_end) == ("2", 9, 3)
    loss = bestmove.search(Tree([[-9], [[[-9]]], -9], win_value=9), solve=True)
    assert (loss.best_move, loss.value, loss.plies_to_end) == ("1", -9, 4)


def test_values_are_for_the_side_to_move():
    answer = bestmove.search(Tree([[3, 5]]), moves=[0], solve=True)
    assert (answer.to_move, answer.best_move, answer.value) == ("o", "0", -3)


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


@dataclasses.dataclass
class Box:
    inside: object


class Tagged(list):
    def __init__(self, tag):
        self.tag = tag


Pair = namedtuple("Pair", "left right")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (-1, -2),
        (0, 2**61 - 1),
        (2**70, 2**70 + 2**64),
        ("a", "a\0"),
        ("1", b"1"),
        (((1,), 2), (1, (2,))),
        ({1: 2, 3: 4}, {1: 4, 3: 2}),
        ({1, 2}, {3}),
        (Box(-1), Box(-2)),
        (Colour.RED, Colour.BLUE),
        (Tagged(1), Tagged(2)),
        (np.array([1, 2]), np.array([2, 1])),
        (None, None),
    ],
    ids=repr,
)
def test_keys_that_differ_or_are_not_plain_never_share_a_value(first, second):
    game = Tree([[[5]], [[1]], [[7]]])
    game.key = lambda state: {(1,): first, (2,): second}.get(state, ("at", state))
    assert bestmove.search(game, depth=3, algorithm="full_width").value == 7


@pytest.mark.parametrize(
    "wrap",
    [
        str,
        float,
        np.int64,
        Box,
        lambda n: Pair(n, Colour.RED),
        lambda n: {n: [{n}]},
        (1 << 90).__or__,
    ],
)
def test_equal_plain_keys_are_searched_once(wrap):
    game = sticks_with(key=lambda _, state: wrap(state[0]))
    answer = bestmove.search(game, (40, 0), solve=True, nodes=50_000)
    assert (answer.outcome, answer.plies_to_end) == ("loss", 20)


def test_a_key_that_holds_itself_is_harmless():
    loop = []
    loop += [loop, loop]
    assert bestmove.search(sticks_with(key=lambda *_: loop), solve=True).best_move == "2"


@pytest.mark.parametrize(
    ("limit", "stop"),
    [({"depth": 3}, "depth"), ({"nodes": 500}, "nodes"), ({"time_ms": 20}, "time")],
)
def test_every_limit_ends_the_search_with_a_move(limit, stop):
    answer = bestmove.search(Kalah(), threads=4, **limit)
    assert (answer.stop, answer.exact) == (stop, False)
    assert answer.best_move in list("123456")
    assert answer.stats.nodes <= limit.get("nodes", math.inf)


@pytest.mark.parametrize(
    "method", ["to_move", "moves", "play", "outcome", "estimate", "key", "write_move"]
)
@pytest.mark.parametrize("kind", [ValueError, KeyboardInterrupt, StopIteration])
def test_an_exception_reaches_the_caller_intact(method, kind):
    raised = kind("mine")

    def fail_late(self, state, *arguments):
        if state[0] < 9:
            raise raised
        return getattr(Sticks, method)(self, state, *arguments)

    with pytest.raises(kind) as caught:
        bestmove.search(sticks_with(**{method: fail_late}), depth=4)
    assert caught.value is raised
    assert traceback.extract_tb(caught.tb)[-1].name == "fail_late"
    assert bestmove.search(Sticks(), solve=True).best_move == "2"


def test_a_search_keeps_no_state_alive():
    token = object()
    game = sticks_with(play=lambda self, state, move: (*Sticks.play(self, state, move), token))
    before = sys.getrefcount(token)
    bestmove.search(game, solve=True, multipv="all")
    bestmove.search(game, nodes=20)
    assert sys.getrefcount(token) == before


def play_in_place(_, state, move):
    state[0] -= move
    return state


def play_on_a_shallow_copy(_, state, move):
    after = list(state)
    after[2].append(move)
    return after


@pytest.mark.parametrize(
    ("members", "says"),
    [
        ({"play": lambda *_: None}, r"Broken.play\(\) returned None"),
        ({"start": lambda _: [10, 0], "play": play_in_place}, "changed or returned the state"),
        ({"start": lambda _: [10, 0, []], "play": play_on_a_shallow_copy}, "changed or returned"),
        ({"to_move": lambda *_: "x"}, r"to_move\(\) returned 'x' for \(10, 0\).*0 or 1"),
        ({"to_move": lambda _, state: state[1] + 1}, r"to_move\(\) returned 2"),
        ({"moves": lambda *_: []}, "found none.*no outcome"),
        ({"moves": lambda *_: None}, r"moves\(\) returned None"),
        ({"outcome": lambda *_: False}, r"outcome\(\) returned False.*finite number"),
        ({"outcome": lambda *_: "draw"}, "finite number"),
        ({"estimate": lambda *_: math.nan}, r"estimate\(\) returned nan"),
        ({"estimate": lambda *_: None}, "finite number"),
        ({"estimate": lambda *_: math.inf, "win_value": None}, "finite number"),
        ({"estimate": lambda *_: 3}, "returned 3.*value of a win, which is ±1"),
        ({"win_value": 0}, "win_value is 0"),
    ],
)
def test_a_mistake_in_a_game_is_named(members, says):
    with pytest.raises(bestmove.InvalidRequestError, match=says):
        bestmove.search(sticks_with(**members), depth=3)


def test_moves_in_a_varying_order_are_refused():
    rng = Random(3)
    game = sticks_with(
        moves=lambda self, state: rng.sample(Sticks.moves(self, state), min(3, state[0]))
    )
    with pytest.raises(bestmove.InvalidRequestError, match="order must not vary"):
        bestmove.search(game, (21, 0), solve=True)


@pytest.mark.parametrize(
    ("game", "says"), [(Nim, r"not its class: Nim\(\)"), (7, "type is int"), (None, "NoneType")]
)
def test_what_is_no_game_is_refused(game, says):
    with pytest.raises(bestmove.InvalidRequestError, match=says):
        bestmove.search(game)


@pytest.mark.parametrize("search", [bestmove.search, reference.search])
def test_a_position_is_text_or_a_state(search):
    asked = {"algorithm": "alphabeta", "depth": 6}
    assert search(Nim(), "1, 3 O", **asked).position_after == "1 1 x"
    assert search(Nim(), ((1, 3), 1), **asked).position_after == "1 1 x"
    assert search(Nim([2, 3]), moves="1-1", **asked).position_after == "1 1 x"
    with pytest.raises(bestmove.InvalidPositionError, match="heaps"):
        search(Nim(), "one two", **asked)
    with pytest.raises(bestmove.InvalidPositionError, match='give "moves"'):
        search(Sticks(), "10", **asked)
    with pytest.raises(bestmove.IllegalMoveError, match="1-3"):
        search(Nim(), moves="1-4", **asked)


def test_moves_with_commas_and_spaces_in_their_names_can_be_played():
    game = sticks_with(write_move=lambda _, state, move: str((move, "off")))
    assert bestmove.position(game, moves="(3, 'off'); (2, 'off')").position == "(5, 0)"


class Spoken(Sticks):
    def read_move(self, state, text):
        if text == "a few":
            raise bestmove.AmbiguousMoveError("it may be 2 or 3")
        if not text.startswith("take "):
            raise ValueError('say "take" first.')
        return int(text.removeprefix("take "))

    def split_transcript(self, text):
        return text.split(" and ")


@pytest.mark.parametrize("search", [bestmove.search, reference.search])
def test_a_game_may_read_its_own_moves_and_transcripts(search):
    fields = {"moves": "take 3 and 2", "search_moves": "take 2 and take 3"}
    answer = search(Spoken(), algorithm="minimax", **fields)
    assert (answer.best_move, answer.value) == ("2", -1)


@pytest.mark.parametrize(
    ("game", "move", "code", "says"),
    [
        (Spoken(), "one", "illegal_move", r'illegal: say "take" first\. Legal moves: 1'),
        (Spoken(), "take 4", "illegal_move", "no such move"),
        (Spoken(), "a few", "ambiguous_move", "ambiguous: it may be 2 or 3"),
    ],
)
def test_a_move_that_the_game_cannot_read_is_refused_with_its_reason(game, move, code, says):
    with pytest.raises(bestmove.Error, match=says) as caught:
        bestmove.position(game, moves=[move])
    assert caught.value.code == code


@pytest.mark.parametrize("search", [bestmove.search, reference.search])
@pytest.mark.parametrize("name", ["max_value", "probability", "read_move", "split_transcript"])
@pytest.mark.parametrize("own", [0, "text", lambda self: 1, lambda self, a=1, b=2: 1])
def test_a_game_may_use_the_optional_names_for_other_things(search, name, own):
    game = sticks_with(**{name: own})
    assert search(game, moves="3 2").best_move == "1"
    with pytest.raises(bestmove.IllegalMoveError):
        search(game, moves="one")


def test_a_dataclass_may_have_a_max_value_of_its_own():
    game = dataclasses.make_dataclass("Fields", ["max_value", "name"], bases=(Sticks,))(3, "own")
    assert bestmove.search(game).best_move == "2"


def test_perft_counts_the_compositions_of_the_sticks():
    assert [bestmove.perft(Sticks(), depth, (4, 0)) for depth in range(6)] == [1, 3, 6, 4, 1, 0]
