"""Turns the bare steps of a search into a trace: paths, bounds, and a sentence for each step."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from bestmove.trees.answers import Bound, EventKind, Path, Player, TraceEvent, show_value, to_value
from bestmove.trees.requests import TreeRequest

MAX_EVENTS = 50_000
MAX_PATH_STEPS = 8_000_000
"""The summed length of a trace's paths, which only very deep trees reach."""

Step = tuple[EventKind, int, int, Player, str | None, float, float, float]
"""What happened; the node's level, index among its siblings, player and name; α, β; the value."""

_ROLES = {"max": "MAX", "min": "MIN", "chance": "Chance", "leaf": "Leaf", "recall": "Node"}
_WORDS: dict[Bound | None, str] = {
    "exact": "",
    "lower": ": its value is at least that",
    "upper": ": its value is at most that",
    None: ", which says nothing about its value",
}


@dataclass(slots=True)
class Range:
    """Where a node's true value is proven to lie."""

    low: float = -math.inf
    high: float = math.inf

    def narrow(self, low: float, high: float) -> None:
        self.low, self.high = max(self.low, low), min(self.high, high)

    def bound(self, value: float) -> Bound | None:
        """What `value` is to the true value."""
        if self.low >= value:
            return "exact" if self.high <= value else "lower"
        return "upper" if self.high <= value else None


@dataclass(slots=True)
class _Visit:
    """A node that the search is inside."""

    path: Path
    player: Player
    label: str
    given: tuple[float, float]
    proven: Range
    """Over all visits."""
    children: dict[int, Range] = field(default_factory=dict)
    """What is proven of each child visited. PVS may visit one twice."""
    alpha: float = math.nan
    beta: float = math.nan
    value: float = math.nan
    child: int = -1
    children_exact: bool = True
    was_cut: bool = False


def narrate(steps: list[Step], request: TreeRequest, tick: Callable[[], None]) -> list[TraceEvent]:
    """The events for as many of the steps as a trace may hold."""
    narrator = _Narrator(request)
    events = []
    room = MAX_PATH_STEPS
    for step in steps[:MAX_EVENTS]:
        tick()
        room -= step[1]
        if room < 0:
            break
        events.append(narrator.tell(step))
    return events


class _Narrator:
    def __init__(self, request: TreeRequest) -> None:
        self.algorithm = request.algorithm
        self.is_strict = not request.prune_on_equal and self.algorithm not in ("mtdf", "sss")
        self.line: list[_Visit] = []
        self.proven: dict[tuple[int, ...], Range] = {}
        self.comparisons = 0
        self.passes = 0

    def tell(self, step: Step) -> TraceEvent:
        kind, _, _, _, _, alpha, beta, value = step
        repeated = kind == "enter" and bool(self.line) and self.line[-1].child == step[2]
        visit = self.arrive(step) if kind in ("enter", "leaf", "recall") else self.line[-1]
        bound = child = None
        if kind == "enter":
            note = self.entry_note(visit, repeated)
        elif kind == "update":
            child, note = visit.child, _update_note(visit, alpha, beta, value)
            visit.value = value
        elif kind == "cut":
            child, note = visit.child, _cut_note(visit, alpha, beta, value, self.is_strict)
            visit.was_cut = True
        else:
            bound = self.leave(kind, visit, value)
            note = _result_note(kind, visit, value, bound)
        visit.alpha, visit.beta = alpha, beta
        return TraceEvent(
            event=kind,
            path=visit.path,
            alpha=to_value(alpha),
            beta=to_value(beta),
            comparisons=self.comparisons,
            note=note,
            value=None if kind == "enter" else to_value(value),
            bound=bound,
            child=child,
        )

    def arrive(self, step: Step) -> _Visit:
        kind, level, index, player, name, alpha, beta, _ = step
        path = [*self.line[-1].path, index] if level else []
        if level:
            self.line[-1].child = index
        proven = self.proven.setdefault(tuple(path), Range())
        label = title_of(kind if kind in ("leaf", "recall") else player, name, path)
        self.line.append(_Visit(path, player, label, (alpha, beta), proven))
        return self.line[-1]

    def leave(self, kind: EventKind, visit: _Visit, value: float) -> Bound | None:
        """Works out what the visit has proven, and passes that to its parent."""
        if kind == "leaf":
            self.comparisons += 1
            visit.proven.narrow(value, value)
        elif kind == "return":
            visit.proven.narrow(*_proven_by(visit, value))
        self.line.pop()
        if self.line:
            parent, proven = self.line[-1], visit.proven
            parent.children[parent.child] = proven
            parent.children_exact &= proven.bound(value) == "exact"
        return visit.proven.bound(value)

    def entry_note(self, visit: _Visit, repeated: bool) -> str:
        alpha, beta = map(_show, visit.given)
        if self.algorithm == "minimax":
            return f"{visit.label} is entered."
        if self.algorithm in ("mtdf", "sss") and not visit.path:
            self.passes += 1
            return f"Pass {self.passes} asks whether the value is at least {beta}."
        again = " again, as it beat the null window," if repeated else ""
        return f"{visit.label} is entered{again} with α = {alpha} and β = {beta}."


def _proven_by(visit: _Visit, value: float) -> tuple[float, float]:
    """The range of an inner node that returns `value`."""
    lows = [child.low for child in visit.children.values()]
    highs = [child.high for child in visit.children.values()]
    if visit.player == "max":
        return max(lows), math.inf if visit.was_cut else max(highs)
    if visit.player == "min":
        return -math.inf if visit.was_cut else min(lows), min(highs)
    if visit.children_exact and not visit.was_cut:
        return visit.value, visit.value
    alpha, beta = visit.given
    return value if value > alpha else -math.inf, value if value < beta else math.inf


def _update_note(visit: _Visit, alpha: float, beta: float, value: float) -> str:
    if visit.player == "chance":
        return f"{visit.label} has a weighted sum of {_show(value)} so far."
    change = ""
    if alpha != visit.alpha:
        change = f", so α rises to {_show(alpha)}"
    elif beta != visit.beta:
        change = f", so β falls to {_show(beta)}"
    return f"{visit.label} takes {_show(value)} as its best so far{change}."


def _cut_note(visit: _Visit, alpha: float, beta: float, value: float, is_strict: bool) -> str:
    """It quotes the test that cut. Only a chance node's rounding makes a tie of a strict one."""
    worth, pruned = _show(value), "so its other children are pruned"
    if visit.player == "min" or (visit.player == "chance" and value <= alpha):
        sign = "<" if is_strict and value < alpha else "≤"
        reach, rival = f"at most {worth} {sign} α = {_show(alpha)}", "MAX"
    else:
        sign = ">" if is_strict and value > beta else "≥"
        reach, rival = f"at least {worth} {sign} β = {_show(beta)}", "MIN"
    if visit.player == "chance":
        return f"Whatever its other outcomes are, {visit.label} is worth {reach}, {pruned}."
    return f"{visit.label} is worth {reach}: {rival} gains nothing by coming here, {pruned}."


def _result_note(kind: EventKind, visit: _Visit, value: float, bound: Bound | None) -> str:
    if kind == "leaf":
        return f"{visit.label} is worth {_show(value)}."
    if kind == "recall":
        return f"{visit.label} is settled by an earlier pass as {_show(value)}{_WORDS[bound]}."
    return f"{visit.label} returns {_show(value)}{_WORDS[bound]}."


def title_of(role: str, name: str | None, path: Path) -> str:
    """How a sentence refers to a node. Its role is its player, `leaf` or `recall`."""
    return f"{_ROLES[role]} {_call(name, path)}"


def _call(name: str | None, path: Path) -> str:
    if name:
        return name if len(name) <= 40 else f"{name[:39]}…"
    if not path:
        return "at the root"
    return str(path) if len(path) <= 12 else f"at level {len(path)}"


def _show(number: float) -> str:
    return show_value(to_value(number))
