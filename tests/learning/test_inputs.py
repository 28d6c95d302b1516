"""What training finds in a state, however the game keeps it, and the network that sees it."""

import collections
import enum
import random
from dataclasses import dataclass
from types import MappingProxyType

import msgspec
import numpy as np
import pytest

import bestmove
from bestmove.games.model.file import write_model
from bestmove.games.model.model import Model
from bestmove.games.python.custom import prepare
from bestmove.learning.courses import UserCourse
from bestmove.learning.designs import designs_for
from bestmove.learning.folder import Folder, State
from bestmove.learning.plan import Plan, make_plan
from bestmove.learning.replay import Replay
from bestmove.learning.self_play import self_play_of
from bestmove.learning.weights import ONE, Layers, to_network

CELLS = [(row, column) for row in range(4) for column in range(4)]
MARKS = list(enum.Enum("Mark", "EMPTY X O"))


@dataclass(frozen=True, slots=True)
class Slotted:
    rows: tuple


class Steps(bestmove.Game):
    """Twenty moves. The estimate has one size, and the last move picks one of the outcomes."""

    def __init__(self, estimate, outcomes, narrow=1):
        self.size, self.outcomes, self.narrow = estimate, outcomes, narrow

    def start(self):
        return 0, 0

    def to_move(self, state):
        return state[0] % 2

    def moves(self, state):
        return range(self.narrow if state[0] % 4 == 1 else 12)

    def play(self, state, move):
        return state[0] + 1, move

    def outcome(self, state):
        return self.outcomes[state[1] % 2] if state[0] == 20 else None

    def estimate(self, state):
        return self.size


@pytest.mark.parametrize(
    ("estimate", "outcomes", "logit"),
    [
        (2, (100, -100), 1.5),  # material
        (0.25, (1, -1), 0.5),  # an expected outcome
        (6, (40, -3), 0.2),  # an expected margin
        (300, (1, -1), 1.5),
        (0.01, (40, -3), 0.05),
    ],
)
def test_an_estimate_of_any_scale_starts_with_a_sane_weight(estimate, outcomes, logit):
    game = Steps(estimate, outcomes)
    plan = make_plan(game, game.start(), 0.1)
    assert estimate * plan.inputs.estimate_weight == pytest.approx(logit)


@pytest.mark.parametrize(("narrow", "setting"), [(2, 3), (8, None)])
def test_only_a_game_that_often_has_few_moves_gets_quiescence(narrow, setting):
    game = Steps(1, (1, -1), narrow)
    course = UserCourse(prepare(game, None)[0], "Steps", make_plan(game, game.start(), 0.1))
    assert course.settings.get("quiescence_moves") == setting


def rows(cells):
    return [cells[start : start + 4] for start in range(0, 16, 4)]


def bits(cells, mark, width):
    return sum(1 << width * row + c for (row, c), m in zip(CELLS, cells, strict=True) if m == mark)


def marked(cells, mark):
    return [cell for cell, each in zip(CELLS, cells, strict=True) if each == mark]


FORMS = {
    "a flat tuple": tuple,
    "a deque": collections.deque,
    "a mapping": lambda cells: MappingProxyType(dict(zip(CELLS, cells, strict=True))),
    "a string": lambda cells: "".join(".xo"[mark] for mark in cells),
    "rows of text": lambda cells: rows("".join(".xo"[mark] for mark in cells)),
    "lists with None": lambda cells: rows([(None, "x", "o")[mark] for mark in cells]),
    "enums": lambda cells: rows([MARKS[mark] for mark in cells]),
    "an object": lambda cells: Slotted(tuple(rows(cells))),
    "a dict": lambda cells: (
        dict.fromkeys(marked(cells, 1), "x") | dict.fromkeys(marked(cells, 2), 0)
    ),
    "two sets": lambda cells: {"x": frozenset(marked(cells, 1)), "o": set(marked(cells, 2))},
    "padded bitboards": lambda cells: (bits(cells, 1, 5), bits(cells, 2, 5)),
    "planes first": lambda cells: np.equal.outer([1, 2], rows(cells)),
    "planes last": lambda cells: np.equal.outer(rows(cells), [0, 1, 2]).astype(np.float32),
    "a hash too": lambda cells: (np.array(cells, np.int16), hash(tuple(cells))),
}


class Squares(bestmove.Game):
    """Whoever first has two by two cells wins, if that square is one of the goals."""

    win_value = 1

    def __init__(self, form=tuple, goals=((0, 0), (0, 2), (1, 1), (2, 0), (2, 2))):
        self.form, self.goals = form, goals

    def start(self):
        return (0,) * 16

    def _observation(self, state):
        return self.form(state)

    def to_move(self, state):
        return (16 - state.count(0)) % 2

    def moves(self, state):
        return [cell for cell in range(16) if not state[cell]]

    def play(self, state, move):
        return (*state[:move], 1 + self.to_move(state), *state[move + 1 :])

    def outcome(self, state):
        for corner in (4 * row + column for row, column in self.goals):
            if len(marks := {state[corner + step] for step in (0, 1, 4, 5)}) == 1 and any(marks):
                return 1 if state[corner] == 1 else -1
        return None if 0 in state else 0


def plan_of(game):
    return make_plan(game, game.start(), 1000)


@pytest.mark.parametrize("form", FORMS)
def test_a_board_and_its_symmetries_are_found_in_any_form(form):
    plan = plan_of(Squares(FORMS[form]))
    assert [site.size for site in plan.inputs.sites] == [3] * 16
    assert len(plan.symmetries) == 8
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(plan), type=Plan) == plan


@pytest.mark.parametrize(
    ("goals", "count"),
    [([(0, 0), (2, 2)], 4), ([(0, 0), (0, 2)], 2), ([(0, 0), (0, 1), (1, 2)], 1)],
)
def test_a_symmetry_of_the_moves_is_none_unless_the_goal_has_it_too(goals, count):
    assert (len(plan_of(Squares(goals=goals)).symmetries) or 1) == count


def test_a_state_that_shows_nothing_is_refused_with_advice():
    with pytest.raises(bestmove.InvalidRequestError, match=r"features\(state\)"):
        plan_of(Squares(lambda _: object()))


def test_a_bitboard_may_hold_its_top_bit_alone():
    plan = plan_of(Squares(lambda cells: [bits(cells, mark, 4) << 48 for mark in (1, 2)]))
    assert [site.size for site in plan.inputs.sites] == [3] * 16


def test_a_large_tensor_is_seen_to_its_end():
    game = Squares(lambda cells: [0.0] * 1100 + [*cells])
    assert len(make_plan(game, game.start(), 0).inputs.sites) == 16


def test_a_method_features_with_other_arguments_is_the_game_s_own_affair():
    game = Squares()
    game.features = lambda state, player: [0.5]
    assert len(make_plan(game, game.start(), 0).inputs.sites) == 16


def test_a_win_value_may_be_numpy_s():
    game = Squares()
    game.win_value, game.outcome = np.int64(3), lambda state: None if 0 in state else 1 + state[0]
    assert plan_of(game).inputs.range == 3


def test_narrow_numbers_in_a_compiled_game_have_only_their_own_bits():
    @bestmove.compiled
    class Purses(bestmove.Game):
        def start(self):
            return np.zeros(2, np.int16), 0

        def to_move(self, state):
            return state[1] % 2

        def moves(self, state):
            return range(-900, 900, 70)

        def play(self, state, move):
            purses = state[0].copy()
            purses[state[1] % 2] += move
            return purses, state[1] + 1

        def outcome(self, state):
            return state[0][0] - state[0][1] if state[1] == 8 else None

    assert {width for _, width, _ in plan_of(Purses()).inputs.record[1]} == {1, 64}


@pytest.mark.parametrize(
    ("method", "wrong", "cause"),
    [
        ("moves", lambda state: [] if state.count(0) < 9 else [state.index(0)], "moves"),
        ("outcome", lambda state: None if 0 in state else "x", "outcome"),
        ("features", lambda _: 3, r"features\(\) gave 3"),
        ("features", lambda _: [-1], r"features\(\) gave -1"),
        ("moves", lambda s: random.sample(Squares().moves(s), s.count(0)), "changes its order"),
        ("outcome", lambda state: 1 if any(state) else None, "over in one move"),
    ],
)
def test_rules_that_cannot_be_learned_are_explained(method, wrong, cause):
    setattr(game := Squares(goals=()), method, wrong)
    with pytest.raises(bestmove.Error, match=cause):
        plan_of(game)


def test_features_are_not_taken_to_have_changed_where_positions_look_alike():
    game = Squares()
    game.write_position, game.features = lambda _: "", lambda state: [state.count(0)]
    assert State(plan=plan_of(game), student=Model("a"), best=Model("a")).fit_to(game)


def plain_value(design, weights, state, mover):
    """The forward pass, from scratch and in whole numbers."""
    sites, layers = design.inputs.sites, Layers.of(weights, design.shape)
    symbols = [site.symbols[state[site.fields[0].path[0]]] for site in sites]
    active = [mover, *(site.first + s for site, s in zip(sites, symbols, strict=True) if s)]
    for members, first in design.inputs.patterns:
        index = sum(symbols[site] * 3**place for place, site in enumerate(members))
        active += [first + index] * (index > 0)
    sums = np.clip(layers.biases + layers.rows[active].sum(axis=0), 0, ONE - 1)
    total = (sums**2 // ONE) @ layers.outputs[mover, 0] + layers.output_biases[mover] * ONE
    return np.tanh(total / ONE**2 / 2)


def test_each_network_follows_a_game_as_a_plain_forward_pass_would(tmp_path):
    game, generator = Squares(goals=()), random.Random(0)
    designs = designs_for(plan_of(game))
    assert {design.name for design in designs} == {"single places", "squares", "lines", "blocks"}
    for design in designs:
        weights = np.random.default_rng(0).integers(-50, 70, design.shape.weights)
        game.model = tmp_path / f"{design}.model"
        network = to_network(weights / ONE, design.shape, design.inputs)
        write_model(game.model, Model("Squares", network))
        state = game.start()
        for _ in range(12):
            for move in bestmove.search(game, state, depth=1, multipv=16).moves:
                after = game.play(state, int(move.move))
                expected = -plain_value(design, weights, after, game.to_move(after))
                assert move.value == pytest.approx(expected, abs=1e-4)
            state = game.play(state, generator.choice(game.moves(state)))


def test_memory_and_disk_stay_bounded(tmp_path):
    (game, _), plan = prepare(Squares(), None), plan_of(Squares())
    course = UserCourse(game, "Squares", plan)
    model = Model("Squares", course.fit(None).network())
    player = self_play_of(game, model, {})
    replay, folder = Replay(player, 160 * 500, plan.features), Folder(tmp_path / "a", "g", None)
    folder.open(replay)
    for seed in range(200):
        replay.add(line := f"{player.play(seed, 1)}\n".encode())
        folder.add(line)
        folder.save(State(student=model, best=model), replay)
    assert replay.size <= 500 < 1500 < replay.total
    assert len(list((tmp_path / "a.training").iterdir())) < 80
    folder.open(again := Replay(player, 160 * 500, plan.features))
    last = [
        each.samples.features[each.samples.starts[each.size] - 50 :][:50]
        for each in (replay, again)
    ]
    assert last[0].tolist() == last[1].tolist()
