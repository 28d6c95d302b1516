from collections.abc import Callable

from typing_extensions import Buffer

from bestmove.trees.findings import Findings, FlatNode

class Allowance:
    """The nodes and the time that one request may use, over all its phases."""

    def __init__(
        self, nodes: int | None, time_ms: float | None, cancelled: Callable[[], bool] | None, /
    ) -> None: ...
    def tick(self) -> None:
        """Marks one small step of work. Raises LimitReachedError when the time is up."""

class Tree:
    @property
    def size(self) -> int: ...
    def levels(self) -> list[int] | None:
        """The branching at each level, if the tree is uniform and MAX and MIN take turns."""
    def nodes(self) -> list[FlatNode]: ...

def find_tree(request: Buffer, long_text: int, /) -> tuple[tuple[int, int], bool] | None:
    """Where a request's "tree" or "leaves" is, and whether it is "leaves".

    It finds a list, an object, or a string of more than `long_text` bytes.
    """

def unquote(json: Buffer, /) -> Buffer:
    """The text of a JSON string, in UTF-8."""

def from_json(json: Buffer, first: str, allowance: Allowance, /) -> Tree: ...
def from_leaves(
    json: Buffer, fit_levels: Callable[[int], list[int]], first: str, allowance: Allowance, /
) -> Tree: ...
def generate(
    levels: list[int],
    least: int,
    greatest: int,
    seed: int,
    order: str,
    first: str,
    allowance: Allowance,
    /,
) -> Tree: ...
def search(
    tree: Tree,
    allowance: Allowance,
    *,
    algorithm: str,
    window: tuple[float, float],
    fail_hard: bool,
    prune_on_equal: bool,
    depth: int | None,
    pruned: bool,
    moves: bool,
    events: int,
) -> Findings: ...
