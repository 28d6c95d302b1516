"""Minimax and fail-soft alpha-beta over a game, and with dice expectiminimax and Star1."""

import itertools
import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from bestmove.errors import LimitReachedError
from bestmove.games.requests import MAX_DEPTH
from bestmove.reference.rules import Rules, State
from bestmove.reference.tree_search import clamp, tidy


class Line(NamedTuple):
    """A value for MAX, and the moves that lead to the leaf that has it, or to the first roll."""

    value: float
    moves: tuple[str, ...] = ()
    ends_game: bool = False

    def after(self, move: str) -> "Line":
        return Line(self.value, (move, *self.moves), self.ends_game)


@dataclass
class Minimax:
    """One search. MAX is whoever moves at the root, and may move several times in a row.

    `plies` counts the players' moves, and not the rolls.
    """

    rules: Rules
    root: State
    depth: int | None
    prune: bool
    node_limit: float = math.inf
    deadline: float = math.inf

    nodes: int = 0
    leaves: int = 0
    estimates: int = 0
    cutoffs: int = 0
    deepest: int = 0
    met_dice: bool = False
    rolls: int = 0
    """On the line that is being searched."""

    def best_line(self, moves: list[str]) -> Line:
        """The first of the best among these moves at the root. A finished game has none."""
        if not moves:
            return self.value(self.root, -math.inf, math.inf, 0)
        self.visit(0)
        return self.max_value(self.root, moves, -math.inf, math.inf, 0)

    def value(self, state: State, alpha: float, beta: float, plies: int) -> Line:
        self.visit(plies)
        self.met_dice |= self.rules.is_chance(state)
        moves = self.rules.moves(state)
        if not moves:
            return self.leaf(state, self.rules.utility(state, plies), ends_game=True)
        if self.rules.can_claim_draw(state):
            return self.leaf(state, 0)
        if plies == self.depth:
            self.estimates += 1
            return self.leaf(state, self.rules.estimate(state))
        if plies + self.rolls == MAX_DEPTH:
            raise LimitReachedError(f'A line ran past {MAX_DEPTH} plies. Set "depth".', "depth")
        if self.rules.is_chance(state):
            self.rolls += 1
            expected = self.chance_value(state, alpha, beta, plies)
            self.rolls -= 1
            return Line(expected)
        if self.is_max(state):
            return self.max_value(state, moves, alpha, beta, plies)
        return self.min_value(state, moves, alpha, beta, plies)

    def max_value(
        self, state: State, moves: list[str], alpha: float, beta: float, plies: int
    ) -> Line:
        best = Line(-math.inf)
        for tried, move in enumerate(moves, start=1):
            line = self.value(self.rules.play(state, move), alpha, beta, plies + 1)
            if line.value > best.value:
                best = line.after(move)
            alpha = max(alpha, best.value)
            if self.prune and best.value >= beta:
                self.cutoffs += tried < len(moves)
                break
        return best

    def min_value(
        self, state: State, moves: list[str], alpha: float, beta: float, plies: int
    ) -> Line:
        best = Line(math.inf)
        for tried, move in enumerate(moves, start=1):
            line = self.value(self.rules.play(state, move), alpha, beta, plies + 1)
            if line.value < best.value:
                best = line.after(move)
            beta = min(beta, best.value)
            if self.prune and best.value <= alpha:
                self.cutoffs += tried < len(moves)
                break
        return best

    def chance_value(self, state: State, alpha: float, beta: float, plies: int) -> float:
        """Ballard's Star1: stops once no values of the other rolls could reach the window."""
        rolls, most = self.rules.rolls(state), self.rules.max_value
        *_, total = itertools.accumulate(p for _, p in rolls)
        seen = expected = size = 0.0
        for tried, (roll, p) in enumerate(rolls, start=1):
            seen += p
            rest, a, b = most * (total - seen), -math.inf, math.inf
            if self.prune and most < math.inf and p:
                a, b = (alpha - expected - rest) / p, (beta - expected + rest) / p
            window = clamp(a, -most, most), clamp(b, -most, most)
            v = self.value(self.rules.play(state, roll), *window, plies).value
            expected, size = expected + p * v, size + abs(p * v)
            if not a < v < b:
                self.cutoffs += tried < len(rolls)
                if v <= a:
                    return min(tidy(expected + rest, size), alpha)
                return max(tidy(expected - rest, size), beta)
        return tidy(expected, size)

    def is_max(self, state: State) -> bool:
        return self.rules.to_move(state) == self.rules.to_move(self.root)

    def leaf(self, state: State, value_for_mover: float, ends_game: bool = False) -> Line:
        self.leaves += 1
        return Line(value_for_mover if self.is_max(state) else -value_for_mover, (), ends_game)

    def visit(self, plies: int) -> None:
        if self.nodes >= self.node_limit:
            raise LimitReachedError("The search needs more nodes than its limit.", "nodes")
        if time.monotonic() >= self.deadline:
            raise LimitReachedError("The search needs more time than its limit.", "time_ms")
        self.nodes += 1
        self.deepest = max(self.deepest, plies)
