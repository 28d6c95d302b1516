"""The request to search a tree."""

import math
import secrets
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import UNSET, Meta, Raw, UnsetType, field

from bestmove.errors import InvalidRequestError, InvalidTreeError, TooLargeError
from bestmove.reading.validation import Nodes, Request, TimeMs
from bestmove.trees.text.nested import MAX_DEPTH

MAX_BRANCHING = 2**24
MAX_GENERATED_LEAVES = 10**15
SAFE_INTEGER = 2**53 - 1
"""Up to here, a double holds every integer, and so does JavaScript."""

Algorithm = Literal["alphabeta", "minimax", "pvs", "mtdf", "sss"]
Order = Literal["random", "best", "worst"]
Part = Literal["pruned", "trace", "moves", "tree"]
Value = int | float | Literal["inf", "-inf"]

_Width = Annotated[int, Meta(ge=1, le=MAX_BRANCHING)]
Branching = _Width | Annotated[list[_Width], Meta(min_length=1, max_length=MAX_DEPTH)]
_Whole = Annotated[int, Meta(ge=-SAFE_INTEGER, le=SAFE_INTEGER)]
_Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]

_ABSENT = (UNSET, Raw(b"null"))

_VALUE_SCHEMA: dict[str, Any] = {"anyOf": [{"type": "number"}, {"enum": ["inf", "-inf"]}]}
NODE_SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "player": {"enum": ["max", "min", "chance"]},
        "value": {**_VALUE_SCHEMA, "description": "A leaf's value, or an inner node's estimate."},
        "probability": {
            "type": ["number", "string"],
            "description": 'Under a chance node: a number, or a fraction such as "1/3".',
        },
        "children": {"type": "array", "description": "Nodes, from left to right."},
        "position": {"type": "string", "description": "In a game's tree. The search ignores it."},
    },
    "additionalProperties": False,
}
_TREE = Meta(
    description="A number (a leaf), a list of nodes, a node object, or a tree typed as text.",
)
_LEAVES = Meta(
    description="The leaves of a uniform tree, from left to right. Needs `branching`.",
    extra_json_schema={
        "anyOf": [
            {"type": "array", "items": _VALUE_SCHEMA, "minItems": 1},
            {"type": ["string", "null"]},
        ]
    },
)


class RandomTree(Request, kw_only=True):
    """A uniform tree with random whole leaves. A seed gives the same tree everywhere."""

    depth: Annotated[_Count | None, Meta(description="The levels below the root.")] = None
    turns: Annotated[_Count | None, Meta(description="Turns per player: half the depth.")] = None
    branching: Annotated[Branching, Meta(description="Children per node, or a number per level.")]
    min: Annotated[_Whole, Meta(description="The least value that a leaf may have.")] = 1
    max: Annotated[_Whole, Meta(description="The greatest value that a leaf may have.")] = 20
    seed: Annotated[
        Annotated[int, Meta(ge=0, le=2**63 - 1)] | None,
        Meta(description="Chosen for you if absent. The answer reports it."),
    ] = None
    order: Annotated[
        Order, Meta(description="Sorts each node's children by their true values for its player.")
    ] = "random"

    def levels(self) -> list[int]:
        """The branching at each level. Raises if there is no such tree, or it is too large."""
        if self.min > self.max:
            raise InvalidRequestError(
                f'"random.min" ({self.min}) is above "random.max" ({self.max}).', "random.min"
            )
        depth = self._depth()
        if depth > MAX_DEPTH:
            raise TooLargeError(f"A tree may be at most {MAX_DEPTH:,} levels deep.", "random")
        levels = self.branching if isinstance(self.branching, list) else [self.branching] * depth
        if len(levels) != depth:
            raise InvalidRequestError(
                f'"random.branching" lists {len(levels)} levels, but the depth is {depth}.',
                "random.branching",
            )
        if math.prod(levels) > MAX_GENERATED_LEAVES:
            raise TooLargeError(
                f"A random tree may have at most {MAX_GENERATED_LEAVES:,} leaves. "
                "Lower its depth or its branching.",
                "random",
            )
        return levels

    def pick_seed(self) -> int:
        """The seed that was given, or else a new one that is short enough to copy."""
        return secrets.randbits(32) if self.seed is None else self.seed

    def _depth(self) -> int:
        if self.depth is not None and self.turns is not None:
            raise InvalidRequestError('"random" takes "depth" or "turns", not both.', "random")
        if self.depth is not None:
            return self.depth
        if self.turns is not None:
            return 2 * self.turns
        if isinstance(self.branching, list):
            return len(self.branching)
        raise InvalidRequestError('"random" needs "depth" or "turns".', "random")


class TreeRequest(Request):
    """A tree to search: exactly one of `tree`, `leaves` with `branching`, and `random`."""

    tree: Annotated[Raw, _TREE] | UnsetType = UNSET
    leaves: Annotated[Raw, _LEAVES] | UnsetType = UNSET
    branching: Annotated[
        Branching | None,
        Meta(description="With a row of leaves: children per node, or a number per level."),
    ] = None
    random: Annotated[RandomTree | None, Meta(description="Generates a uniform tree.")] = None
    root: Annotated[
        Literal["max", "min"],
        Meta(description="Who moves first. Levels alternate unless a node names its player."),
    ] = "max"
    algorithm: Annotated[
        Algorithm,
        Meta(description="With chance nodes, minimax is expectiminimax and alphabeta is Star1."),
    ] = "alphabeta"
    fail: Annotated[
        Literal["soft", "hard"],
        Meta(description="With hard, every inner node's value is clamped to its window."),
    ] = "soft"
    prune_on_equal: Annotated[
        bool, Meta(description="Cut when alpha >= beta; if false, only when alpha > beta.")
    ] = True
    alpha: Annotated[Value | None, Meta(description="The root window's lower end.")] = None
    beta: Annotated[Value | None, Meta(description="The root window's upper end.")] = None
    depth: Annotated[
        _Count | None, Meta(description="Stop at this level and use inner nodes' values.")
    ] = None
    nodes: Nodes | None = None
    time_ms: TimeMs | None = None
    include: Annotated[list[Part], Meta(description="More parts for the answer.")] = field(
        default_factory=list
    )

    def source(self) -> Raw | RandomTree:
        """The value of the field that holds the tree. Raises unless there is exactly one."""
        tree, leaves = self.tree not in _ABSENT, self.leaves not in _ABSENT
        random = self.random is not None
        if tree + leaves + random != 1:
            raise InvalidRequestError(
                'Give exactly one of "tree", "leaves" (with "branching") and "random".', "tree"
            )
        if leaves and self.branching is None:
            raise InvalidRequestError('"leaves" needs "branching".', "branching")
        if random and self.branching is not None:
            raise InvalidRequestError('Put "branching" inside "random".', "branching")
        return self.random or cast(Raw, self.tree if tree else self.leaves)

    def window(self) -> tuple[float, float]:
        """The root's α and β. Raises unless α is below β."""
        alpha = -math.inf if self.alpha is None else _exactly(self.alpha, "alpha")
        beta = math.inf if self.beta is None else _exactly(self.beta, "beta")
        if not alpha < beta:
            raise InvalidRequestError(
                f'"alpha" ({alpha:.16g}) must be below "beta" ({beta:.16g}).', "alpha"
            )
        return alpha, beta


R = TypeVar("R", bound=TreeRequest)


def _exactly(value: Value, name: str) -> float:
    if isinstance(value, int) and not (abs(value) < 2**63 and float(value) == value):
        raise InvalidRequestError(f'"{name}" is too large an integer to hold exactly.', name)
    return float(value) + 0.0  # which turns -0 into 0


def fit_levels(leaves: int, branching: int | list[int]) -> list[int]:
    """The branching at each level of the uniform tree that has so many leaves."""
    if isinstance(branching, list):
        if (wanted := math.prod(branching)) != leaves:
            needs = f"{wanted:,}" if wanted <= MAX_GENERATED_LEAVES else "far more"
            raise InvalidTreeError(
                f"There are {leaves:,} leaves, but this branching needs {needs}.", "leaves"
            )
        return branching
    depth, fits = 0, 1
    while fits < leaves and branching > 1:
        depth, fits = depth + 1, fits * branching
    if fits != leaves:
        nearest = f"{fits // branching:,} or {fits:,}" if depth else "1"
        raise InvalidTreeError(
            f"{leaves:,} leaves fit no tree with branching {branching}; {nearest} would.", "leaves"
        )
    return [branching] * depth
