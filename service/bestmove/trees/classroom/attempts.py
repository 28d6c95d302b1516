"""A student's attempt at a tree, and the mark that it gets."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import UNSET, Meta, UnsetType

from bestmove.answers import Answer
from bestmove.trees.answers import Path
from bestmove.trees.requests import TreeRequest

Question = Literal["value", "best_move", "pruned", "comparisons", "values"]
QUESTIONS: tuple[Question, ...] = get_args(Question)

Written = int | float | str | None
"""A number, or what a student wrote for one. None and empty text are blank."""


class MarkRequest(TreeRequest):
    """A tree's request, and a student's answers. Absent ones are not marked."""

    value: Annotated[Written, Meta(description="The root's value.")] | UnsetType = UNSET
    best_move: (
        Annotated[int | str | None, Meta(description="An index, from 0, or a name.")] | UnsetType
    ) = UNSET
    pruned: (
        Annotated[
            list[Path | str] | str | None,
            Meta(description="The branches that are cut, or the leaves below them."),
        ]
        | UnsetType
    ) = UNSET
    comparisons: (
        Annotated[int | str | None, Meta(description="The leaves evaluated.")] | UnsetType
    ) = UNSET
    values: (
        Annotated[
            dict[str, Written] | str | None,
            Meta(
                description='What each visited inner node returns, as in {"root": 3, "1.0": "<=2"}.'
            ),
        ]
        | UnsetType
    ) = UNSET


class Mistake(msgspec.Struct):
    """Where an attempt first differs from the search."""

    field: Annotated[Question, Meta(description="The answer that is at fault.")]
    path: Annotated[Path, Meta(description="The node, as child indices from the root.")]
    reason: str
    step: Annotated[
        int | None, Meta(description="The event of the trace that shows it, counted from 1.")
    ]
    blank: Annotated[bool, Meta(description="Whether the attempt is only unfinished.")]


class MarkAnswer(Answer):
    """Whether an attempt is right, and if not, why."""

    correct: bool
    mistake: Mistake | None
