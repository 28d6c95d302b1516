"""Why the search did not do what a student wrote."""

from bestmove.trees.answers import TraceEvent, show_value, to_value
from bestmove.trees.classroom.handwriting import Entry
from bestmove.trees.classroom.solution import Node, Solution
from bestmove.trees.requests import TreeRequest

_RULES = {
    "max": "MAX takes the greatest value that its visited children return.",
    "min": "MIN takes the least value that its visited children return.",
    "chance": "A chance node weighs what each child returns by its probability.",
}


def why_pruned(node: Node, cut: TraceEvent) -> str:
    assert node.parent is not None
    limit = {"max": cut.beta, "min": cut.alpha}.get(node.parent.player)
    tie = " This exercise cuts on a tie." if cut.value == limit else ""
    return f"You kept {node.title}, but the search never visits it. {cut.note}{tie}"


def why_visited(node: Node, request: TreeRequest) -> str:
    start = f"You pruned {node.title}, but the search visits it"
    if node.parent is None:
        return f"{start}: every search starts there."
    if request.algorithm == "minimax":
        return f"{start}: minimax prunes nothing."
    if node.index == 0:
        return f"{start}: a node's first child is always searched."
    parent = node.parent.title
    if node.parent.player == "chance":
        return f"{start}: the outcomes that remain could still bring {parent} between α and β."
    before = node.parent.before(node.steps[0].number)
    window = f"α = {show_value(before.alpha)} and β = {show_value(before.beta)}"
    reason = (
        "This exercise cuts only when α > β, so a tie does not cut."
        if before.alpha == before.beta
        else "α has not reached β, so there is no cut."
    )
    return f"{start}: at that moment {parent} has {window}. {reason}"


def why_value(node: Node, given: Entry, solution: Solution) -> str:
    request, value = solution.request, solution.result(node).event.value
    assert value is not None
    start = f"You wrote {given}, but {node.title}"
    if not node.children:
        return f"{start} is worth {show_value(value)}."
    start = f"{start} returns {show_value(value)}."
    if request.algorithm not in ("minimax", "alphabeta"):
        return start
    entry, cut = node.steps[0].event, node.last("cut")
    is_high = float(value) >= float(entry.beta)
    edge, limit = ("β", entry.beta) if is_high else ("α", entry.alpha)
    past = f"{edge} = {show_value(limit)}"
    clamp = f"Fail-hard clamps a value to the window, so it returns {past}."
    is_hard = request.fail == "hard" and request.algorithm != "minimax"
    if node.player == "chance":
        rule = cut.event.note if cut else _RULES["chance"]
        return f"{start} {rule} {clamp}" if is_hard and value == limit else f"{start} {rule}"
    returned = [float(child.steps[-1].event.value or 0) for child in node.children if child.steps]
    best = max(returned) if node.player == "max" else min(returned)
    if best != float(value):
        beyond = f"{show_value(to_value(best))}, which is {'above' if is_high else 'below'} {edge}"
        other = " Fail-soft would give your value." if given.number == best else ""
        return f"{start} Its best child gives {beyond}. {clamp}{other}"
    if given.number == float(limit) and (is_high or float(value) <= float(limit)):
        return (
            f"{start} Fail-soft returns its best child's value, even past {past}. "
            "Fail-hard would give your value."
        )
    return f"{start} {_RULES[node.player]}{' Pruned children do not count.' if cut else ''}"


def why_bound(node: Node, given: Entry, result: TraceEvent) -> str:
    number = show_value(result.value or 0)
    truth = {
        "exact": f"is worth exactly {number}",
        "lower": f"is worth at least {number}, and may be worth more: write ≥{number} or {number}",
        "upper": f"is worth at most {number}, and may be worth less: write ≤{number} or {number}",
        None: f"returns a clamped {number}, which is no such bound",
    }[result.bound]
    return f"You wrote {given}, but {node.title} {truth}."
