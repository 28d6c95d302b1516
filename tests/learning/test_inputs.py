"""What training finds in a state, however the game keeps it, and the network that sees it."""

import enum
import random
from dataclasses import dataclass

import numpy as np
import pytest

import bestmove
from bestmove.games.model.file import write_model
from bestmove.games.model.model import Model
from bestmove.games.python.custom import prepare
from bestmove.learning.courses import UserCourse
from bestmove.learning.designs import designs_for
from bestmove.learning.folder import Folder, State
from bestmove.learning.plan import make_plan
from bestmove.learning.replay import Replay
from bestmove.learning.self_play import self_play_of
from bestmove.learning.weights import ONE, Layers, to_network

CELLS = [(row, column) for row in range(4) for column in range(4)]
Mark = enum.Enum("Mark", "EMPTY X O")


@dataclass(frozen=True, slots=True)
class Slotted:
    rows: tuple


def rows(cells):
    return [cells[start : start + 4] for start in range(0, 16, 4)]


def bits(cells, mark, width):
    return sum(1 << width * row + c for (row, c), m in zip(CELLS, cells, strict=True) if m == mark)


def marked(cells, mark):
    return [cell for cell, each in zip(CELLS, cells, strict=True) if each == mark]


FORMS = {
    "a flat tuple": tuple,
    "a string": lambda cells: "".join(".xo"[mark] for mark in cells),
    "rows of text": lambda cells: rows("".join(".xo"[mark] for mark in cells)),
    "lists with None": lambda cells: rows([(None, "x", "o")[mark] for mark in cells]),
    "enums": lambda cells: rows([list(Mark)[mark] for mark in cells]),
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


@pytest.mark.parametrize(
    ("goals", "count"),
    [([(0, 0), (2, 2)], 4), ([(0, 0), (0, 2)], 2), ([(0, 0), (0, 1), (1, 2)], 1)],
)
def test_a_symmetry_of_the_moves_is_none_unless_the_goal_has_it_too(goals, count):
    assert (len(plan_of(Squares(goals=goals)).symmetries) or 1) == count


def test_a_state_that_shows_nothing_is_refused_with_advice():
    with pytest.raises(bestmove.InvalidRequestError, match=r"features\(state\)"):
        plan_of(Squares(lambda _: object()))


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
