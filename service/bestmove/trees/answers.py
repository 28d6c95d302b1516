"""The answer about a tree."""

import math
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Raw, UnsetType

from bestmove.answers import Answer, Comparisons, Stats
from bestmove.trees.requests import Value
from bestmove.trees.text.nested import read_json

Bound = Literal["exact", "lower", "upper"]
Player = Literal["max", "min", "chance"]
EventKind = Literal["enter", "leaf", "update", "cut", "return", "recall"]
Path = list[int]


class RootMove(msgspec.Struct, omit_defaults=True):
    """One child of the root, and its exact value."""

    move: int
    value: Value
    name: str | None = None


class TraceEvent(msgspec.Struct, omit_defaults=True):
    """One step of a search."""

    event: EventKind
    path: Annotated[Path, Meta(description="The node, as child indices from the root.")]
    alpha: Annotated[Value, Meta(description="The node's alpha after this step.")]
    beta: Annotated[Value, Meta(description="The node's beta after this step.")]
    comparisons: Annotated[int, Meta(description="The leaves evaluated so far.")]
    note: Annotated[str, Meta(description="A sentence that explains the step.")]
    value: Annotated[Value | None, Meta(description="The node's value so far.")] = None
    bound: Annotated[
        Bound | None, Meta(description="What `value` says about the node's true value.")
    ] = None
    child: Annotated[
        int | None,
        Meta(description="The child that caused an update or a cut. A cut skips all after it."),
    ] = None


class TreeAnswer(Answer, kw_only=True):
    """The best move and the tree's value, which is MAX's payoff."""

    best_move: Annotated[
        int | None,
        Meta(
            description="The index, from 0, of the first best child. Null at a leaf or a chance "
            "node, and when no move reaches the window."
        ),
    ]
    best_move_name: Annotated[str | None, Meta(description="Its name, if it has one.")] = None
    value: Value
    bound: Annotated[
        Bound, Meta(description="With a root window, `value` may be a bound on the true value.")
    ]
    pv: Annotated[Path, Meta(description="The best line, to a leaf or a chance node.")]
    comparisons: Comparisons
    stats: Stats
    seed: Annotated[int | None, Meta(description="A random tree's seed.")] = None
    moves: Annotated[list[RootMove] | None, Meta(description="Every move, best first.")] = None
    pruned: Annotated[
        list[Path] | None, Meta(description="The subtrees never visited, from left to right.")
    ] = None
    trace: list[TraceEvent] | None = None
    trace_truncated: Annotated[
        bool | None, Meta(description="With a trace: whether it was cut short at its limit.")
    ] = None
    # Kept as JSON, because no encoder can recurse as deep as a tree may go.
    tree_json: (
        Annotated[
            Raw,
            Meta(description="The tree in normal form: every node is an object with its player."),
        ]
        | UnsetType
    ) = msgspec.field(default=UNSET, name="tree")

    @property
    def tree(self) -> dict[str, Any] | None:
        """The tree in normal form, if the request included it."""
        return None if self.tree_json is UNSET else dict(read_json(self.tree_json))

    def to_dict(self) -> dict[str, Any]:
        """The answer as HTTP gives it."""
        fields = Answer.to_dict(msgspec.structs.replace(self, tree_json=UNSET))
        return fields if self.tree_json is UNSET else {**fields, "tree": self.tree}


def to_value(number: float) -> Value:
    """A number as answers give it: whole ones as integers, and infinities as strings."""
    if -(2.0**63) < number < 2.0**63:
        return int(number) if number % 1 == 0 else number
    if math.isinf(number):
        return "inf" if number > 0 else "-inf"
    return number


def show_value(value: Value) -> str:
    """A value as sentences and pictures give it."""
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return {"inf": "∞", "-inf": "−∞"}.get(text, text)
