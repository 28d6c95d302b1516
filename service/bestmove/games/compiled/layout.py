"""How a state or a move lies in a record: a flat row of 64-bit words, which the core can copy."""

import enum
import functools
import math
import reprlib
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

WORD = 8
WHOLE = (int, np.integer, np.bool_)
_NUMBER = struct.Struct("=q")


class MisfitError(Exception):
    """A value that no record can hold, or not this one. Its text names the part."""


@dataclass(frozen=True)
class Number:
    name: str
    kind: type
    """bool, an IntEnum, or int."""
    size = WORD

    def pack(self, value: Any) -> bytes:
        if not isinstance(value, WHOLE):
            raise _misfit(self, value, "a whole number")
        if self.kind is bool and value not in (0, 1):
            raise _misfit(self, value, "True or False")
        if not -(2**63) <= int(value) < 2**63:
            raise MisfitError(f"{self.name} is {value}, which does not fit 64 bits with a sign")
        return _NUMBER.pack(int(value))

    def unpack(self, record: bytes, at: int = 0) -> Any:
        return self.kind(*_NUMBER.unpack_from(record, at))


@dataclass(frozen=True)
class Array:
    name: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]

    @functools.cached_property
    def size(self) -> int:
        return -(-math.prod(self.shape) * self.dtype.itemsize // WORD) * WORD

    def pack(self, value: Any) -> bytes:
        if not _is_whole_array(value) or value.shape != self.shape:
            raise _misfit(self, value, f"an array of whole numbers with the shape {self.shape}")
        if ((narrowed := value.astype(self.dtype)) != value).any():
            raise MisfitError(f"{self.name} has a number that does not fit {self.dtype}")
        return bytes(narrowed.tobytes().ljust(self.size, b"\0"))

    def unpack(self, record: bytes, at: int = 0) -> Any:
        return np.ndarray(self.shape, self.dtype, record, at).copy()


@dataclass(frozen=True)
class Group:
    name: str
    kind: Any
    """tuple, or a NamedTuple."""
    parts: tuple["Layout", ...]
    size: int

    def placed(self) -> Iterator[tuple["Layout", int]]:
        """Each part, and its offset in bytes."""
        at = 0
        for part in self.parts:
            yield part, at
            at += part.size

    def pack(self, value: Any) -> bytes:
        if not isinstance(value, tuple) or len(value) != len(self.parts):
            raise _misfit(self, value, f"a tuple of {len(self.parts)}")
        return b"".join(part.pack(item) for part, item in zip(self.parts, value, strict=True))

    def unpack(self, record: bytes, at: int = 0) -> Any:
        if self._numbers:
            return tuple.__new__(self.kind, self._numbers.unpack_from(record, at))
        items = []
        for part in self.parts:
            items.append(part.unpack(record, at))
            at += part.size
        return tuple.__new__(self.kind, items)

    @functools.cached_property
    def _numbers(self) -> struct.Struct | None:
        """Reads all the parts at once, if they are plain numbers, as a move's are."""
        is_plain = all(isinstance(part, Number) and part.kind is int for part in self.parts)
        return struct.Struct(f"={len(self.parts)}q") if is_plain else None


Layout = Number | Array | Group


def layout_of(example: Any, name: str) -> Layout:
    """The layout of all values with the shape of this one."""
    if isinstance(example, bool | np.bool_):
        return Number(name, bool)
    if isinstance(example, WHOLE):
        return Number(name, type(example) if isinstance(example, enum.IntEnum) else int)
    if _is_whole_array(example):
        return Array(name, example.dtype.newbyteorder("="), example.shape)
    if type(example) is tuple:
        names = [f"{name}[{index}]" for index in range(len(example))]
    elif isinstance(example, tuple) and hasattr(example, "_fields"):
        names = [f"{name}.{field}" for field in example._fields]
    else:
        raise MisfitError(f"{name} is {_show(example)}. {_instead_of(example)}")
    parts = tuple(map(layout_of, example, names))
    return Group(name, type(example), parts, sum(part.size for part in parts))


def parts_of(layout: Layout) -> Iterator[Layout]:
    """It, and all that it holds."""
    yield layout
    for part in layout.parts if isinstance(layout, Group) else ():
        yield from parts_of(part)


def locate(layout: Layout, path: tuple[Any, ...]) -> tuple[int, int, bool] | None:
    """Where a path into a value ends in its record: the lowest bit, the width, and if signed."""
    at, steps = 0, list(path)
    while isinstance(layout, Group):
        names: list[Any] = list(getattr(layout.kind, "_fields", range(len(layout.parts))))
        if not steps or steps[0] not in names:
            return None
        layout, offset = list(layout.placed())[names.index(steps.pop(0))]
        at += offset
    shape, kind = (layout.shape, layout.dtype) if isinstance(layout, Array) else ((), np.dtype("q"))
    indices, bits, width = steps[: len(shape)], steps[len(shape) :], 8 * kind.itemsize
    sizes = (*shape, width)[: len(steps)]
    if not len(shape) <= len(steps) == len(sizes):
        return None
    if not all(step in range(size) for step, size in zip(steps, sizes, strict=True)):
        return None
    bit = 8 * at + width * (int(np.ravel_multi_index(indices, shape)) if shape else 0)
    return (bit + bits[0], 1, False) if bits else (bit, width, kind.kind == "i" or width == 64)


def _is_whole_array(value: Any) -> bool:
    return type(value) is np.ndarray and value.dtype.kind in "biu" and value.ndim > 0


def _instead_of(value: Any) -> str:
    match value:
        case None:
            return "Use a number, such as -1, for none"
        case str() | bytes() | enum.Enum():
            return "Use whole numbers, and name them in write_move and write_position"
        case list() | set() | frozenset() | dict():
            return "Use a tuple or a NumPy array that always has one length"
        case float() | np.floating():
            return "Use a whole number"
        case np.ndarray():
            return "Give it a dtype of whole numbers, such as np.int8"
    return "Use a whole number, a NumPy array of them, or a tuple or NamedTuple of those"


def _misfit(layout: Layout, value: Any, wanted: str) -> MisfitError:
    return MisfitError(f"{layout.name} is {_show(value)}. It must always be {wanted}, as at first")


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with the shape {value.shape}"
    return f"{reprlib.repr(value)} (a {type(value).__name__})" if value is not None else "None"
