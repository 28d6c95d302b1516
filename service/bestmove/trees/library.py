"""The public function for trees."""

from typing import Any

from msgspec.structs import replace

from bestmove.trees.answers import TreeAnswer
from bestmove.trees.drawing import MAX_DRAWN_NODES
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
