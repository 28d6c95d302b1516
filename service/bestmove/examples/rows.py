"""Boards as rows of text, such as "x.o/.x./..o", for the examples that have one kind of piece."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.int8]
"""A cell is EMPTY, or holds its owner's number plus one."""
EMPTY = 0


def cell_name(row: int, column: int) -> str:
    """The cell a1 is at the top left."""
    return f"{chr(ord('a') + column)}{row + 1}"


def write_rows(cells: Cells, widths: Sequence[int]) -> str:
    marks = "".join([".xo"[cell] for cell in cells.tolist()])
    return "/".join([marks[start:end] for start, end in pairwise(accumulate(widths, initial=0))])


def read_rows(
    text: str, widths: Sequence[int], advice: str, ending: str = ""
) -> tuple[Cells, int, list[str]]:
    """The cells, the mover who follows them, and the groups of the pattern `ending`."""
    rows = "[ /]*".join(f"([xo._-]{{{n}}}|[xo._-](?: [xo._-]){{{n - 1}}})" for n in widths)
    tidy = " ".join(text.lower().replace(",", " ").strip().replace("\n", "/").split())
    if not (found := re.fullmatch(f"{rows}[ /]+([xo]){ending}", tidy)):
        raise ValueError(advice)
    marks = "".join(found.groups()[: len(widths)]).replace(" ", "")
    mover, *rest = found.groups()[len(widths) :]
    return np.array(["xo".find(mark) + 1 for mark in marks], np.int8), "xo".index(mover), rest
