"""The public functions for trees."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from bestmove.trees.answers import TreeAnswer
from bestmove.trees.classroom.attempts import MarkAnswer, MarkRequest
from bestmove.trees.classroom.exercises import Exercise, make_exercises, read_request
from bestmove.trees.classroom.marking import run_mark
from bestmove.trees.drawing import MAX_DRAWN_NODES
from bestmove.trees.fields import convert_as
from bestmove.trees.run import convert_request, draw_tree, run_tree


def search_tree(tree: Any = None, **fields: Any) -> TreeAnswer:
    """Finds the best move in a game tree, given as nested lists, node objects or text.

    `fields` are those of an HTTP request, such as `algorithm`, `root` and `include`. In place of
    `tree`, give `leaves` with `branching`, or `random`. In a notebook, the answer draws itself.

    >>> search_tree([[3, 5], [2, 9]]).value
    3
    """
    request = convert_request({"tree": tree, **fields})
    answer = run_tree(request)
    if (answer.comparisons.without_pruning or 0) > MAX_DRAWN_NODES:
        return answer  # and the large request can be freed
    if request.random is not None:
        request.random = replace(request.random, seed=answer.seed)
    return answer._drawn_by(lambda: draw_tree(request, "svg"))


def exercises(count: int = 40, **fields: Any) -> list[Exercise]:
    """Different random trees to search by hand, whose keys do not depend on the rule for ties.

    `fields` are those of `random`, `min_cuts`, `root`, `fail`, and the `url` of the service that
    the links lead to. In a notebook, each exercise draws its blank tree.

    >>> [exercise.id for exercise in exercises(3, depth=3, min_cuts=2)]
    [1, 2, 3]
    """
    made = make_exercises(read_request({"count": count, **fields}))
    return [each._drawn_by(partial(_draw_blank, each.request)) for each in made]


def mark(tree: Any = None, **fields: Any) -> MarkAnswer:
    """Marks a student's `value`, `best_move`, `pruned`, `comparisons` and inner nodes' `values`.

    The other fields are those of `search_tree`. Answers that are left out are not marked.

    >>> mark([[3, 5], [2, 9]], value=3, pruned=[]).mistake.path
    [1, 1]
    """
    if isinstance(values := fields.get("values"), Mapping):
        fields["values"] = {
            str([node] if isinstance(node, int) else node): value for node, value in values.items()
        }
    return run_mark(convert_as({"tree": tree, **fields}, MarkRequest))


def _draw_blank(fields: dict[str, Any]) -> str:
    return draw_tree(convert_request(fields), "svg", blank=True)
