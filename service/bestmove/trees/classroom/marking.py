"""Compares an attempt with the search, step by step, and finds the first difference."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from msgspec import UNSET

from bestmove.control import UNLIMITED, Control
from bestmove.errors import InvalidRequestError
from bestmove.trees.answers import TraceEvent, show_value
from bestmove.trees.classroom import reasons
from bestmove.trees.classroom.attempts import QUESTIONS, MarkAnswer, MarkRequest, Mistake, Question
from bestmove.trees.classroom.handwriting import (
    Entry,
    IllegibleError,
    NodeReader,
    is_blank,
    read_entry,
    read_moves,
    says_nothing,
)
from bestmove.trees.classroom.solution import Node, Solution
from bestmove.trees.drawing import name_move
from bestmove.trees.requests import Value
from bestmove.trees.run import allow, load
from bestmove.trees.text.source import quote

_TWO_DECIMALS = 0.00501
_BLANKS: dict[Question, str] = {
    "value": "The value is blank.",
    "best_move": "The best move is blank.",
    "pruned": 'What is pruned is blank. If nothing is, write "none".',
    "comparisons": "The number of comparisons is blank.",
    "values": "The values of the inner nodes are blank.",
}


class _Finding(NamedTuple):
    kind: Literal["right", "wrong", "missed", "blank"]
    """`missed` is a cut that the attempt lacks, and `blank` any other answer that it lacks."""
    question: Question
    node: Node
    step: int | None
    why: Callable[[], str]


def run_mark(request: MarkRequest, control: Control = UNLIMITED) -> MarkAnswer:
    """Marks an attempt. What a student wrote may be wrong, but raises only if it is ambiguous."""
    if request.random and request.random.seed is None:
        raise InvalidRequestError('"random" needs the "seed" of the tree.', "random.seed")
    allowance = allow(request, control)
    solution = Solution(load(request, allowance)[0], request, allowance)
    mistake = _first_mistake(request, solution, allowance.tick)
    return MarkAnswer(correct=mistake is None, mistake=mistake)


def _first_mistake(
    attempt: MarkRequest, solution: Solution, tick: Callable[[], None]
) -> Mistake | None:
    if all(getattr(attempt, question) is UNSET for question in QUESTIONS):
        return Mistake("value", [], "There is no answer to mark.", None, blank=True)
    findings = []
    try:
        for finding in _examine(attempt, solution):
            tick()
            findings.append(finding)
    except IllegibleError as error:
        return Mistake(error.question, [], error.reason, None, blank=False)
    findings.sort(key=lambda finding: finding.step or math.inf)
    # A cut that is missed after the last thing answered may only not have been reached yet.
    answered = [i for i, finding in enumerate(findings) if finding.kind in ("right", "wrong")]
    reached = findings[: answered[-1] + 1] if answered else []
    faults = [
        *(finding for finding in reached if finding.kind in ("wrong", "missed")),
        *(finding for finding in findings if finding.kind == "blank"),
        *(finding for finding in findings if finding.kind == "missed"),
    ]
    if not faults:
        return None
    kind, question, node, step, why = faults[0]
    return Mistake(question, node.path, why(), step, blank=kind == "blank")


def _examine(attempt: MarkRequest, solution: Solution) -> Iterator[_Finding]:
    root, reader = solution.root, NodeReader(solution.nodes)
    given = {q: answer for q in QUESTIONS if (answer := getattr(attempt, q)) is not UNSET}
    if attempt.best_move is None and solution.answer.best_move is None:
        given["best_move"] = "none"
    for question in [question for question, answer in given.items() if is_blank(answer)]:
        del given[question]
        yield _Finding("blank", question, root, None, partial(_BLANKS.__getitem__, question))
    cut = reader.pruned(given["pruned"]) if "pruned" in given else None
    values = reader.values(given.get("values", {}))
    valued = {node for node, _ in values}
    yield from _cuts(cut, valued, solution)
    for node, entry in values:
        if node.steps:
            yield _value("values", node, entry, solution)
    if "value" in given:
        valued.add(root)
        yield _value("value", root, read_entry(given["value"], "value"), solution)
    if "values" in given:
        for node in solution.nodes:
            if node.children and node.steps and node not in valued:
                yield _Finding(
                    "blank", "values", node, node.steps[-1].number, partial(_needs, node)
                )
    if "best_move" in given:
        yield _total("best_move", root, _fault_of_move(given["best_move"], solution))
    if "comparisons" in given:
        count = read_entry(given["comparisons"], "comparisons")
        yield _total("comparisons", root, _fault_of_count(count, solution))


def _cuts(cut: set[Node] | None, valued: set[Node], solution: Solution) -> Iterator[_Finding]:
    """Pruning all of a node's children is a way to prune it. Giving it a value is keeping it."""
    covered = set(cut or ())
    for node in reversed(solution.nodes):
        if node.children and covered.issuperset(node.children):
            covered.add(node)
    kept, touched = _with_ancestors(valued), _with_ancestors(cut or ())
    for node in solution.nodes:
        if node.steps and cut and node in cut:
            why = partial(reasons.why_visited, node, solution.request)
            yield _Finding("wrong", "pruned", node, node.steps[0].number, why)
        elif not node.steps and node.parent and (step := node.parent.last("cut")):
            why = partial(reasons.why_pruned, node, step.event)
            if node in kept:
                yield _Finding("wrong", "values", node, step.number, why)
            elif node in covered:
                yield _Finding("right", "pruned", node, step.number, why)
            elif cut is not None:
                yield _Finding(
                    "wrong" if node in touched else "missed", "pruned", node, step.number, why
                )


def _with_ancestors(nodes: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    for node in nodes:
        for ancestor in node.upwards():
            if ancestor in found:
                break
            found.add(ancestor)
    return found


def _value(question: Question, node: Node, given: Entry, solution: Solution) -> _Finding:
    step, result = solution.result(node)
    if not _agrees(given.number, float(result.value or 0), solution.leaf_values):
        why = partial(reasons.why_value, node, given, solution)
        return _Finding("wrong", question, node, step, why)
    entry = node.last("enter") or node.steps[0]
    fits = _fits_bound(given, result, entry.event)
    why = partial(reasons.why_bound, node, given, result)
    return _Finding("right" if fits else "wrong", question, node, step, why)


def _agrees(given: float, value: float, leaves: set[float]) -> bool:
    """A fraction may be rounded to two decimals, unless that makes it the value of a leaf."""
    if math.isinf(value) or value.is_integer() or given in leaves:
        return given == value
    return abs(given - value) <= _TWO_DECIMALS * min(1, abs(value) * 10)


def _fits_bound(given: Entry, result: TraceEvent, entry: TraceEvent) -> bool:
    """A value outside its window may be written as a bound, even if it happens to be exact."""
    if given.bound in (None, result.bound):
        return True
    value = float(result.value or 0)
    is_outside = (
        value >= float(entry.beta) if given.bound == "lower" else value <= float(entry.alpha)
    )
    return result.bound == "exact" and is_outside


def _needs(node: Node) -> str:
    return f"{node.title} needs a value."


def _total(question: Question, root: Node, fault: str | None) -> _Finding:
    """An answer about the whole search."""
    return _Finding("wrong" if fault else "right", question, root, None, lambda: str(fault))


def _fault_of_count(count: Entry, solution: Solution) -> str | None:
    counts = solution.answer.comparisons
    if count == Entry(counts.with_pruning, None):
        return None
    hint = " Pruned leaves do not count." if count.number == counts.without_pruning else ""
    return f"You counted {count} comparisons, but the search makes {counts.with_pruning}.{hint}"


def _fault_of_move(written: int | str, solution: Solution) -> str | None:
    """The search's own move is right, and so is any move of the best value."""
    found, moves = solution.answer.best_move, solution.answer.moves or []
    chosen = read_moves(written, moves)
    if not chosen and found is None and says_nothing(written):
        return None
    if not moves:
        return f"You chose {quote(str(written))}, but no player moves at the root."
    if not chosen:
        return f"You chose {quote(str(written))}, which is no move. Moves count from 0."
    best = moves[0]
    if any(move.move == found or _tie(move.value, best.value) for move in chosen):
        return None
    yours, right = (
        f"{name_move(move.move, move.name)} is worth {show_value(move.value)}"
        for move in (chosen[0], best)
    )
    return (
        f"Your move {yours}, but move {right}, which is better for {solution.root.player.upper()}."
    )


def _tie(one: Value, other: Value) -> bool:
    """Expectations that are equal may have been rounded apart."""
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-12)
    return one == other
