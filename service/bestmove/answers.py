"""What the answers for trees and for games have in common."""

from typing import Any

import msgspec


class Answer(msgspec.Struct, kw_only=True, omit_defaults=True):
    """An answer. A field with a default is left out of the JSON while it has that default."""

    def to_dict(self) -> dict[str, Any]:
        """The answer as HTTP gives it."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields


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
