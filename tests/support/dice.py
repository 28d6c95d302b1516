"""Games with dice, and a plain expectimax to hold the searches to."""

import copy
import functools
from random import Random

import numpy as np

import bestmove
from bestmove import CHANCE

ROOMS, MOST_DOORS = 30, 12


@bestmove.compiled
class Caves(bestmove.Game):
    """A state is a plan and a room in it. Doors lead onwards, so the game is finite.

    Either player or the dice own a room, in any order. Some rolls never happen.
    """

    def __init__(self, plans=40, outcomes=(4, -4, 4, -4, 0, 1, -2.5), widest=3, **facts):
        vars(self).update(facts)
        self.owners = np.zeros((plans, ROOMS), np.int8)
        self.doors = np.zeros((plans, ROOMS, MOST_DOORS), np.int8)
        self.weights = np.zeros((plans, ROOMS, MOST_DOORS), np.int8)
        self.values = np.zeros((plans, ROOMS))
        for plan in range(plans):
            for room in range(ROOMS):
                self.dig(Random(plan * ROOMS + room), (plan, room), outcomes, widest)

    def dig(self, rng, at, outcomes, widest):
        room = at[1]
        self.owners[at] = rng.choice([0, 1, CHANCE] if room else [0, 1])
        if room >= ROOMS - 5:
            self.values[at] = rng.choice(outcomes)
            return
        onwards = range(room + 1, min(ROOMS, room + 7 + widest))
        count = min(len(onwards), rng.randint(widest - 2 + (room == 0), widest))
        self.doors[at][:count] = rng.sample(onwards, count)
        self.weights[at][:count] = [1 + door % 3 for door in range(count)]
        if count > 1 and rng.random() < 0.1:
            self.weights[at][rng.randrange(count)] = 0
        self.values[at] = rng.randint(-7, 7) / 2

    def start(self):
        return 0, 0

    def to_move(self, state):
        return self.owners[state]

    def moves(self, state):
        return [int(door) for door in self.doors[state] if door]

    def play(self, state, move):
        return state[0], move

    def probability(self, state, move):
        return self.weights[state][self.moves(state).index(move)] / self.weights[state].sum()

    def outcome(self, state):
        return self.values[state] if state[1] >= ROOMS - 5 else None

    def estimate(self, state):
        return self.values[state]


def interpreted(game):
    twin = copy.copy(game)
    twin._is_compiled = False
    return twin


def expectimax(game, root, depth=None):
    """Each root move's value for its mover."""

    @functools.cache
    def value(state, left):
        if (outcome := game.outcome(state)) is not None:
            return outcome
        if left == 0:
            return game.estimate(state)
        moves, mover = list(game.moves(state)), game.to_move(state)
        if mover == CHANCE:
            return sum(game.probability(state, m) * value(game.play(state, m), left) for m in moves)
        return (min if mover else max)(value(game.play(state, m), left and left - 1) for m in moves)

    sign = -1 if game.to_move(root) else 1
    return {
        game.write_move(root, move): sign * float(value(game.play(root, move), depth and depth - 1))
        for move in game.moves(root)
    }


class Wager(bestmove.Game):
    """x may bet on a bent coin, pass for a draw, or fold."""

    win_value = 1
    NAMES = ("start", "fold", "pass", "bet", "heads", "tails")

    def __init__(self, chances=(0.75, 0.25), payoffs=(1, -1)):
        self.chances, self.payoffs = chances, payoffs

    def start(self):
        return 0

    def to_move(self, state):
        return CHANCE if state == 3 else int(state > 0)

    def moves(self, state):
        return [4, 5] if state else [1, 2, 3]

    def play(self, state, move):
        return move

    def probability(self, state, move):
        return self.chances[move - 4]

    def outcome(self, state):
        return self.payoffs[state - 4] if state > 3 else state - 2 if state in (1, 2) else None

    def write_move(self, state, move):
        return self.NAMES[move]


class Loaded(Wager):
    """The same odds, from a list that has heads three times."""

    probability = bestmove.Game.probability

    def moves(self, state):
        return [4, 4, 5, 4] if state else [1, 2, 3]
