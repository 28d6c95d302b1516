"""The rules' tables, as data in the machine code. Numba alone takes no lists or ragged tuples.

A constant list is a Numba list whose memory is static, so all that lists can do works on it.
"""

from collections.abc import Sequence
from typing import Any

import numba
import numpy as np
from llvmlite import ir as llvm
from numba.core import cgutils, types

from bestmove.games.compiled.compiler.emitting import I64, Emitter, primitive
from bestmove.games.compiled.layout import WHOLE

LONGEST_TUPLE = 8
"""A longer one with items of one type is a list in compiled code, where indexing it is cheap."""

_COLLECTIONS = (list, tuple, set, frozenset, range)


def common_type(values: Sequence[Any]) -> Any:
    """The type that holds each of these, or None."""

    def all_are(kind: Any) -> bool:
        return all(isinstance(value, kind) for value in values)

    if values and all_are(bool | np.bool_):
        return types.boolean
    if all_are(WHOLE):
        return types.int64 if all(-(2**63) <= int(value) < 2**63 for value in values) else None
    if all_are((*WHOLE, float, np.floating)):
        return types.float64
    if all_are(np.ndarray):
        (dtype, ndim), *others = {(value.dtype, value.ndim) for value in values}
        fits = not others and dtype.kind in "biuf" and dtype.isnative
        return types.Array(numba.from_dtype(dtype), ndim, "C") if fits else None
    if not all_are(_COLLECTIONS):
        return None
    item = common_type([each for value in values for each in value])
    (kind, length), *others = {(type(value), len(value)) for value in values}
    if issubclass(kind, tuple) and length and not others:
        columns = [common_type(column) for column in zip(*values, strict=True)]
        is_record = hasattr(kind, "_fields") or item is None
        if is_record or (item == types.float64 and length <= LONGEST_TUPLE):
            return None if None in columns else types.BaseTuple.from_types(columns, kind)
        if length <= LONGEST_TUPLE:
            return types.UniTuple(item, length)
    return None if item is None else types.List(item)


def constant(value: Any, kind: Any) -> Any:
    """A primitive that gives the value."""

    def emit(emitter: Emitter) -> Any:
        model = emitter.context.data_model_manager[kind]
        return model.from_data(emitter.builder, _data(emitter, value, kind))

    return primitive(lambda: kind, emit)


def _data(emitter: Emitter, value: Any, kind: Any) -> Any:
    stored = emitter.context.get_data_type(kind)
    if isinstance(kind, types.BaseTuple):
        return stored([_data(emitter, *pair) for pair in zip(value, kind, strict=True)])
    if isinstance(kind, types.List):
        size, null = I64(len(value)), cgutils.voidptr_t(None)
        row = llvm.ArrayType(emitter.context.get_data_type(kind.dtype), len(value))
        items = row([_data(emitter, item, kind.dtype) for item in value])
        payload = _static(emitter, _struct(size, size, cgutils.int8_t(0), items))
        info = _static(emitter, _struct(I64(0), null, null, payload, I64(0)))
        return stored([info.bitcast(stored.elements[0]), None])
    if isinstance(kind, types.Array):
        array = value.copy(order="C")
        data = _static(emitter, cgutils.make_bytearray(array.tobytes()))
        data.global_constant = False  # so that a write which no check has seen cannot crash
        sizes = [array.size, array.itemsize, data.bitcast(stored.elements[4])]
        return stored([None, None, *sizes, list(array.shape), list(array.strides)])
    return stored(float(value) if isinstance(kind, types.Float) else int(value))


def _struct(*fields: Any) -> Any:
    return llvm.Constant.literal_struct(fields)


def _static(emitter: Emitter, data: Any) -> Any:
    variable = cgutils.global_constant(emitter.builder, "table", data, linkage="private")
    variable.align, variable.unnamed_addr = 8, True
    return variable
