"""What a reader hands to the workers."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import msgspec

from bestmove.batch.expectations import Expected
from bestmove.errors import Error


class RawRow(msgspec.Struct, array_like=True, gc=False):
    """A row as a reader found it. Turning it into a request is left to the workers."""

    line: int
    content: bytes
    form: Literal["json", "cells", "line", "scored_line", "puzzle", "request"] = "json"
    """What `content` is. `cells`: a JSON object of texts, whose moves in a `puzzle` go on with
    the solution. `line`: a position or moves, which in a `scored_line` end in a number. `request`:
    a game and a request, pickled by this job."""
    expected: Expected | None = None
    extra: bytes = b""
    """A JSON object to pass through, if there is any."""
    problem: dict[str, Any] | None = None
    """Why the reader refused the row, if it did."""

    def passing(self, extra: Mapping[str, Any]) -> Self:
        self.extra = msgspec.json.encode(extra) if extra else b""
        return self


def refused(line: int, error: Error) -> RawRow:
    """The raw row for input of which nothing can be used."""
    return RawRow(line, b"{}", problem=error.to_dict())
