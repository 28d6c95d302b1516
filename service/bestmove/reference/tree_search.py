"""Minimax, alpha-beta, PVS, MTD(f), SSS* and Star1 on explicit trees, as textbooks give them."""

import math
import time
from dataclasses import dataclass, field

from bestmove.errors import LimitReachedError
from bestmove.reference.tree_nodes import Node
from bestmove.trees.answers import EventKind, Path
from bestmove.trees.requests import Algorithm
from bestmove.trees.trace import Step

INF = math.inf


@dataclass
class Search:
    """One search, and its counts. Each method returns a node's value and its best line."""

    algorithm: Algorithm
    least: float
    greatest: float
    """The least and the greatest leaf."""
    whole: bool
    """Whether all values are whole, so that a null window is 1 wide."""
    fail_hard: bool = False
    prune_on_equal: bool = True
    node_limit: int | None = None
    deadline: float | None = None

    nodes: int = 0
    leaves: int = 0
    cutoffs: int = 0
    table_hits: int = 0
    path: Path = field(default_factory=lambda: [0])
    memory: dict[Node, tuple[float, float]] | None = None
    visited: set[Node] | None = None
    steps: list[Step] | None = None

    def run(self, root: Node, alpha: float = -INF, beta: float = INF) -> tuple[float, Path]:
        if self.algorithm == "mtdf":
            return self.mtd(root, alpha, beta, guess=0), []
        if self.algorithm == "sss":
            return self.mtd(root, alpha, beta, guess=self.above(self.greatest)), []
        return self.value(root, alpha, beta)

    def mtd(self, root: Node, alpha: float, beta: float, guess: float) -> float:
        """Tests "is the value at least gamma?" until the bounds meet or leave the window."""
        clamps = self.fail_hard and bool(root.children)
        self.memory, self.fail_hard, self.prune_on_equal = {}, False, True
        lower, upper = -INF, INF
        while lower < upper and lower < beta and upper > alpha:
            gamma = self.above(guess) if guess == lower else guess
            gamma = clamp(gamma, self.above(alpha), beta)
            guess, _ = self.value(root, self.below(gamma), gamma)
            if guess < gamma:
                upper = guess
            else:
                lower = guess
        return clamp(guess, alpha, beta) if clamps else guess

    def value(self, node: Node, alpha: float, beta: float) -> tuple[float, Path]:
        """Visits a node. MTD(f) and SSS* remember bounds from their earlier passes."""
        self.count(node)
        if self.memory is None:
            return self.evaluate(node, alpha, beta)
        lower, upper = self.memory.get(node, (-INF, INF))
        if node in self.memory and (lower >= beta or upper <= alpha):
            self.table_hits += 1
            v = lower if lower >= beta else upper
            self.note("recall", node, alpha, beta, v)
            return v, []
        v, line = self.evaluate(node, alpha, beta)
        exact = not node.children
        self.memory[node] = (v if exact or v > alpha else lower, v if exact or v < beta else upper)
        return v, line

    def evaluate(self, node: Node, alpha: float, beta: float) -> tuple[float, Path]:
        if not node.children:
            self.leaves += 1
            self.note("leaf", node, alpha, beta, node.value)
            return node.value, []
        self.note("enter", node, alpha, beta, math.nan)
        if node.player == "max":
            return self.max_value(node, alpha, beta)
        if node.player == "min":
            return self.min_value(node, alpha, beta)
        return self.chance_value(node, alpha, beta), []

    def max_value(self, node: Node, alpha: float, beta: float) -> tuple[float, Path]:
        given = alpha, beta
        best, best_line = -INF, []
        for index, child in enumerate(node.children):
            if self.algorithm == "pvs" and index > 0 and child.children:
                v, line = self.descend(index, child, alpha, self.above(alpha))
                if alpha < v < beta:
                    v, line = self.descend(index, child, alpha, beta)
            else:
                v, line = self.descend(index, child, alpha, beta)
            if index == 0 or v > best:
                best, best_line = v, [index, *line]
                alpha = alpha if self.algorithm == "minimax" else max(alpha, best)
                self.note("update", node, alpha, beta, best)
            if self.passes(best, beta) and child is not node.children[-1]:
                self.cut(node, alpha, beta, best)
                break
        return self.leave(node, alpha, beta, best, given), best_line

    def min_value(self, node: Node, alpha: float, beta: float) -> tuple[float, Path]:
        given = alpha, beta
        best, best_line = INF, []
        for index, child in enumerate(node.children):
            if self.algorithm == "pvs" and index > 0 and child.children:
                v, line = self.descend(index, child, self.below(beta), beta)
                if alpha < v < beta:
                    v, line = self.descend(index, child, alpha, beta)
            else:
                v, line = self.descend(index, child, alpha, beta)
            if index == 0 or v < best:
                best, best_line = v, [index, *line]
                beta = beta if self.algorithm == "minimax" else min(beta, best)
                self.note("update", node, alpha, beta, best)
            if self.passes(alpha, best) and child is not node.children[-1]:
                self.cut(node, alpha, beta, best)
                break
        return self.leave(node, alpha, beta, best, given), best_line

    def chance_value(self, node: Node, alpha: float, beta: float) -> float:
        """Ballard's Star1: stops once no values of the other outcomes could reach the window."""
        total = seen = expected = size = 0.0
        for child in node.children:
            total += child.probability
        failed = None
        for index, child in enumerate(node.children):
            p = child.probability
            seen += p
            most, least = self.greatest * (total - seen), self.least * (total - seen)
            a = (alpha - expected - most) / p if p else -INF
            b = (beta - expected - least) / p if p else INF
            window = clamp(a, self.least, self.greatest), clamp(b, self.least, self.greatest)
            v, _ = self.descend(index, child, *((a, b) if self.algorithm == "minimax" else window))
            expected, size = expected + p * v, size + abs(p * v)
            result = tidy(expected, size)
            self.note("update", node, alpha, beta, result)
            failed = failed or ("low" if v <= a else "high" if v >= b else None)
            if failed == "low":
                result = min(tidy(expected + most, size), alpha)
            if failed == "high":
                result = max(tidy(expected + least, size), beta)
            if (self.passes(a, v) or self.passes(v, b)) and child is not node.children[-1]:
                self.cut(node, alpha, beta, result)
                break
        return self.leave(node, alpha, beta, result, (alpha, beta))

    def passes(self, high: float, low: float) -> bool:
        """The test for a cut."""
        return self.algorithm != "minimax" and (high >= low if self.prune_on_equal else high > low)

    def above(self, x: float) -> float:
        return x + 1 if self.whole and x + 1 != x else math.nextafter(x, INF)

    def below(self, x: float) -> float:
        return x - 1 if self.whole and x - 1 != x else math.nextafter(x, -INF)

    def descend(self, index: int, child: Node, alpha: float, beta: float) -> tuple[float, Path]:
        self.path.append(index)
        result = self.value(child, alpha, beta)
        self.path.pop()
        return result

    def cut(self, node: Node, alpha: float, beta: float, v: float) -> None:
        self.cutoffs += 1
        self.note("cut", node, alpha, beta, v)

    def leave(
        self, node: Node, alpha: float, beta: float, v: float, given: tuple[float, float]
    ) -> float:
        v = clamp(v, *given) if self.fail_hard else v
        self.note("return", node, alpha, beta, v)
        return v

    def count(self, node: Node) -> None:
        if self.nodes == self.node_limit:
            raise LimitReachedError("The search reached its limit of nodes.", "nodes")
        if self.deadline is not None and time.monotonic() >= self.deadline:
            raise LimitReachedError("The search reached its time limit.", "time_ms")
        self.nodes += 1
        if self.visited is not None:
            self.visited.add(node)

    def note(self, kind: EventKind, node: Node, alpha: float, beta: float, v: float) -> None:
        if self.steps is not None:
            level, index = len(self.path) - 1, self.path[-1]
            self.steps.append((kind, level, index, node.player, node.name, alpha, beta, v))


def clamp(x: float, low: float, high: float) -> float:
    return max(low, min(x, high))


def tidy(x: float, size: float) -> float:
    """The short decimal that `x` misses only by the rounding in a sum of this size, or else `x`."""
    decimal = round(x * 1e9, 0) / 1e9
    return decimal if abs(decimal - x) <= 4e-15 * size else x
