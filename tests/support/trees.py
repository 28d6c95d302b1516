"""Well-known trees, and oracles that share nothing with the core or the reference."""

import heapq
import math

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
LECTURE = [[[[10, 5], [7, 11]], [[12, 8], [9, 8]]], [[[5, 12], [11, 12]], [[9, 8], [7, 10]]]]


def true_values(node, depth=None, path=()):
    """The expectiminimax value at every path of a tree in normal form."""
    if "children" not in node or depth == len(path):
        return {path: float(node["value"])}
    values = {}
    for index, child in enumerate(node["children"]):
        values |= true_values(child, depth, (*path, index))
    below = [values[*path, index] for index in range(len(node["children"]))]
    if node["player"] == "chance":
        odds = [child["probability"] for child in node["children"]]
        values[path] = math.fsum(p * value for p, value in zip(odds, below, strict=True))
    else:
        values[path] = {"max": max, "min": min}[node["player"]](below)
    return values


def stockman_leaves(root):
    """The leaves that SSS* evaluates with its original OPEN list, ties going to the leftmost."""

    def at(path):
        node = root
        for index in path:
            node = node["children"][index]
        return node

    evaluated = []
    waiting = [(-math.inf, (), False)]
    while True:
        cost, path, solved = heapq.heappop(waiting)
        node = at(path)
        if solved and not path:
            return evaluated
        if solved:
            parent = path[:-1]
            if at(parent)["player"] == "max":
                waiting = sorted(entry for entry in waiting if entry[1][: len(parent)] != parent)
                successors = [(cost, parent, True)]
            elif path[-1] + 1 < len(at(parent)["children"]):
                successors = [(cost, (*parent, path[-1] + 1), False)]
            else:
                successors = [(cost, parent, True)]
        elif "children" not in node:
            evaluated.append(list(path))
            successors = [(max(cost, -node["value"]), path, True)]
        else:
            width = len(node["children"]) if node["player"] == "max" else 1
            successors = [(cost, (*path, index), False) for index in range(width)]
        for successor in successors:
            heapq.heappush(waiting, successor)


def leaves_in(answer):
    """The paths of the leaves that a search evaluated, in order."""
    return [event.path for event in answer.trace if event.event == "leaf"]
