"""What the answers for trees and for games have in common."""

from collections.abc import Callable
from typing import Any, Self, cast

import msgspec

from bestmove.errors import Error


class Answer(msgspec.Struct, kw_only=True, omit_defaults=True, dict=True):
    """An answer. A field with a default is left out of the JSON while it has that default."""

    def to_dict(self) -> dict[str, Any]:
        """The answer as HTTP gives it."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields

    def _drawn_by(self, draw: Callable[[], str]) -> Self:
        """Says how to draw this answer, should a notebook ask. It is no field of the answer."""
        vars(self)["_draw"] = draw
        return self

    def _repr_svg_(self) -> str | None:
        """The picture that Jupyter shows. None makes it show the fields instead."""
        try:
            return cast(str, vars(self)["_draw"]()) if "_draw" in vars(self) else None
        except Error:
            return None


class Comparisons(msgspec.Struct):
    """Leaves evaluated by plain minimax (null if not counted), and by this search."""

    without_pruning: int | None
    with_pruning: int


class Stats(msgspec.Struct):
    """The work that a search did."""

    nodes: int
    cutoffs: int
    table_hits: int
    depth: int
    time_ms: float
