"""Taking the decorator away changes no legal move, exact value or textbook count."""

import random

import pytest

import bestmove
from bestmove.crosscheck.claims import timeless
from bestmove.examples import Kalah, Nim
from support import run_cli
from support.idioms import GAMES, Reversi, Tuples, compiled
from support.server import environment


class SmallKalah(Kalah):
    def __init__(self):
        super().__init__(houses=4, seeds=2)


each_game = pytest.mark.parametrize("kind", [*GAMES, SmallKalah, Nim], ids=lambda k: k.__name__)


def openings(game):
    generator, moves = random.Random(0), []
    while len(moves) < 14 and (legal := bestmove.position(game, moves=moves).legal_moves):
        yield list(moves)
        moves.append(generator.choice(legal))
    yield moves


@each_game
def test_rules_and_textbook_searches_are_the_same(kind):
    slow, fast = kind(), compiled(kind)()
    assert bestmove.perft(fast, depth=5) == bestmove.perft(slow, depth=5)
    for moves in openings(slow):
        fields = {"moves": moves, "algorithm": "alphabeta", "depth": 3, "multipv": "all"}
        assert timeless(bestmove.search(fast, **fields)) == timeless(
            bestmove.search(slow, **fields)
        )
        before, after = (bestmove.position(game, moves=moves) for game in (slow, fast))
        assert (after.legal_moves, after.result) == (before.legal_moves, before.result)


@each_game
@pytest.mark.parametrize(
    "limits", [{"solve": True}, {"nodes": 10**8}, {"nodes": 10**8, "threads": 2}]
)
def test_exact_values_are_the_same(kind, limits):
    for moves in list(openings(kind()))[-8::3]:
        truth = bestmove.search(kind(), moves=moves, solve=True)
        answer = bestmove.search(compiled(kind)(), moves=moves, **limits)
        assert answer.exact
        assert (answer.value, answer.plies_to_end) == (truth.value, truth.plies_to_end)


def test_the_selective_search_looks_deeper_with_as_many_nodes():
    game = compiled(Kalah)()
    engine, full = (
        bestmove.search(game, nodes=300_000, algorithm=name) for name in ("engine", "full_width")
    )
    assert engine.stats.depth > full.stats.depth


def test_a_state_may_be_given_as_the_position():
    state = (1, 1, 0, 2, 2, 0, 0, 0, 0), 0
    assert bestmove.search(compiled(Tuples)(), state, depth=3).best_move == "2"
    with pytest.raises(bestmove.InvalidPositionError, match=r"state\[0\] is \(1, 1\)"):
        bestmove.search(compiled(Tuples)(), ((1, 1), 0), depth=1)


def test_a_class_with_no_source_compiles():
    names = {"Game": bestmove.Game, "__name__": "not_imported"}
    exec(
        "TAKES = [1, 3, 4]\n"
        "def less(heap, n): return less(heap - 1, n - 1) if n else heap\n"
        "class Heap(Game):\n"
        "    def start(self): return 20, 0\n"
        "    def to_move(self, state): return state[1]\n"
        "    def moves(self, state): return [n for n in TAKES if n <= state[0]]\n"
        "    def play(self, state, n): return less(state[0], n), 1 - state[1]\n"
        "    def outcome(self, state): return None if state[0] else 2 * state[1] - 1\n",
        names,
    )
    assert bestmove.search(bestmove.compiled(names["Heap"])(), solve=True).best_move == "4"


@pytest.mark.parametrize("name", ["FastReversi", "FastChase"])
def test_the_cross_check_holds_it_to_its_interpreted_self(name):
    variables = environment(games=f"mine=support.idioms:{name}") | {"PYTHONPATH": "tests"}
    done = run_cli("crosscheck", "--game=mine", "--cases=60", env=variables)
    assert "No disagreement" in done.stdout, done.stdout + done.stderr


def test_two_instances_keep_their_own_sizes():
    small, wide = compiled(Reversi)(), compiled(Reversi)(4, 5)
    counts = [bestmove.perft(game, depth=4) for game in (small, wide, small)]
    assert counts == [bestmove.perft(Reversi(4, columns), depth=4) for columns in (4, 5, 4)]
    assert counts[0] != counts[1]
