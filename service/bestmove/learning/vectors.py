"""Lets the fit work on whole rows of weights in vector instructions."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from bestmove.learning.weights import Floats

_CACHE_LINE = 64


@numba.njit(nogil=True)
def aligned_zeros(size: int) -> Floats:
    """They start a cache line, since a vector that spans two takes twice as long to read."""
    room = np.zeros(size + _CACHE_LINE, np.float32)
    return room[(_CACHE_LINE - np.intp(room.ctypes.data) % _CACHE_LINE) // room.itemsize :][:size]


def _add_row(_: Any, to: Any, there: Any, rows: Any, here: Any, width: Any) -> Any:
    """`to[there, :width] += rows[here, :width]`, where `width` is a constant.

    Numba cannot tell that two rows never overlap, so a loop adds short ones a number at a time.
    """
    vector = ir.VectorType(ir.FloatType(), max(1, width.literal_value))

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        def row(place: int) -> Any:
            kind, index = signature.args[place], given[place + 1]
            matrix = context.make_array(kind)(context, builder, given[place])
            start = cgutils.get_item_pointer(context, builder, kind, matrix, [index, index.type(0)])
            return builder.bitcast(start, vector.as_pointer())

        target, source = row(0), row(2)
        total = builder.fadd(builder.load(target, align=4), builder.load(source, align=4))
        builder.store(total, target, align=4)

    return types.void(to, types.intp, rows, types.intp, width), generate


add_row = intrinsic(prefer_literal=True)(_add_row)
