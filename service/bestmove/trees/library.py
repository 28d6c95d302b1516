"""The public function for trees."""

from typing import Any

from bestmove.trees.answers import TreeAnswer
from bestmove.trees.run import convert_request, run_tree


def search_tree(tree: Any = None, **fields: Any) -> TreeAnswer:
    """Finds the best move in a game tree, given as nested lists, node objects or text.

    `fields` are those of an HTTP request, such as `algorithm`, `root` and `include`. In place of
    `tree`, give `leaves` with `branching`, or `random`.

    >>> search_tree([[3, 5], [2, 9]]).value
    3
    """
    return run_tree(convert_request({"tree": tree, **fields}))
