"""The parts of everyday Python that Numba lacks. These functions are compiled like the rules."""

import builtins
import itertools
import operator
from typing import Any

import numpy as np
from numba.core import types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, overload_attribute, overload_method

from bestmove.games.compiled.compiler.emitting import Emitter, Typed, primitive


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _sum(items: Any, start: Any = 0) -> Any:
    for item in items:
        start = start + item
    return start


def _next(items: Any, default: Any) -> Any:
    for item in items:
        return item
    return default


def _reversed(items: Any) -> Any:
    return list(items)[::-1]


def _sorted(items: Any, key: Any, reverse: bool = False) -> Any:
    """By insertion, since the lists of a game are short and Numba's sorts are slow to compile."""
    result = list(items)
    ranks = [key(item) for item in result]
    for end in range(1, len(result)):
        at = end
        while at > 0 and (ranks[at - 1] < ranks[at] if reverse else ranks[at] < ranks[at - 1]):
            ranks[at - 1], ranks[at] = ranks[at], ranks[at - 1]
            result[at - 1], result[at] = result[at], result[at - 1]
            at -= 1
    return result


def _itself(item: Any) -> Any:
    return item


def _sorted_plainly(items: Any, reverse: bool = False) -> Any:
    return _sorted(items, _itself, reverse)


def _sort(items: Any, key: Any, reverse: bool = False) -> None:
    items[:] = _sorted(items, key, reverse)


def _least(items: Any, key: Any) -> Any:
    return _sorted(items, key)[0]


def _greatest(items: Any, key: Any) -> Any:
    return _sorted(items, key, True)[0]


def _least_or(items: Any, default: Any) -> Any:
    listed = list(items)
    return min(listed) if listed else default


def _greatest_or(items: Any, default: Any) -> Any:
    listed = list(items)
    return max(listed) if listed else default


def _product(firsts: Any, seconds: Any) -> Any:
    listed = list(seconds)
    return [(first, second) for first in firsts for second in listed]


def _square(items: Any, repeat: int) -> Any:
    if repeat != 2:
        raise NotImplementedError
    listed = list(items)
    return _product(listed, listed)


def _pairs(items: Any, size: int) -> Any:
    if size != 2:
        raise NotImplementedError
    listed = list(items)
    return [(first, second) for at, first in enumerate(listed) for second in listed[at + 1 :]]


def _map(function: Any, items: Any) -> Any:
    return [function(item) for item in items]


def _filter(function: Any, items: Any) -> Any:
    return [item for item in items if function(item)]


def _power(base: Any, exponent: Any) -> Any:
    return base**exponent


def _pairwise(items: Any) -> Any:
    listed = list(items)
    return list(zip(listed[:-1], listed[1:]))  # noqa: B905, RUF007


def _zip(firsts: Any, seconds: Any, strict: bool) -> Any:
    firsts_listed, seconds_listed = list(firsts), list(seconds)
    if strict and len(firsts_listed) != len(seconds_listed):
        raise ValueError
    return list(zip(firsts_listed, seconds_listed))  # noqa: B905


def _bit_length(number: int) -> int:
    return 64 - int(leading_zeros(abs(number + 0)))


def bit_count(number: int) -> int:
    rest, count = abs(number + 0), 0
    while rest:
        rest &= rest - 1
        count += 1
    return count


def _all_along(array: Any, axis: int) -> Any:
    return ~_any_along(array == 0, axis)


def _any_along(array: Any, axis: int) -> Any:
    return (array != 0).sum(axis=axis + array.ndim * (axis < 0)) > 0


def _diagonal(array: Any, offset: int = 0) -> Any:
    return np.diag(array, offset)


def _trace(array: Any, offset: int = 0) -> Any:
    return np.diag(array, offset).sum()


def _ravel(array: Any) -> Any:
    return array.ravel()


def flat(array: Any) -> Any:
    """Numba does not check the indices of its own `array.flat`."""
    raise NotImplementedError


def _listed(array: Any) -> Any:
    return [item + 0 for item in array]


def _tuple(items: Any) -> Any:
    """A length that only the running code knows makes it a list."""
    raise NotImplementedError


def look_up(keys: Any, values: Any, key: Any) -> Any:
    return values[keys.index(key)]


def look_up_or(keys: Any, values: Any, key: Any, default: Any = None) -> Any:
    return values[keys.index(key)] if key in keys else default


def write_each(write: Any, out: Any, items: Any) -> None:
    for item in items:
        write((out, item))


def forwarder(method: Any, count: int) -> Any:
    """A plain method of `count` arguments, for one that is static or has more with defaults."""
    if count == 2:
        return lambda _, state: method(state)
    return lambda _, state, move: method(state, move)


def require(condition: bool) -> None:
    if not condition:
        raise RuntimeError


# By the number of positional arguments, or None for any, and a keyword that must be among the rest.
_Table = dict[Any, list[tuple[int | None, str | None, Any]]]
FUNCTIONS: _Table = {
    builtins.any: [(1, None, _any)],
    builtins.all: [(1, None, _all)],
    builtins.sum: [(None, None, _sum)],
    builtins.int: [(1, None, np.int64)],  # Numba's own leaves a narrow number narrow
    builtins.next: [(2, None, _next)],
    builtins.reversed: [(1, None, _reversed)],
    builtins.sorted: [(1, "key", _sorted), (1, None, _sorted_plainly)],
    builtins.min: [(1, "key", _least), (1, "default", _least_or)],
    builtins.max: [(1, "key", _greatest), (1, "default", _greatest_or)],
    builtins.map: [(2, None, _map)],
    builtins.filter: [(2, None, _filter)],
    builtins.pow: [(2, None, _power)],
    builtins.tuple: [(1, None, _tuple)],
    builtins.zip: [(2, "strict", _zip)],
    itertools.product: [(2, None, _product), (1, "repeat", _square)],
    itertools.pairwise: [(1, None, _pairwise)],
    itertools.combinations: [(2, None, _pairs)],
    np.all: [(2, None, _all_along), (1, "axis", _all_along)],
    np.any: [(2, None, _any_along), (1, "axis", _any_along)],
    np.diagonal: [(None, None, _diagonal)],
    np.trace: [(None, None, _trace)],
}
METHODS: _Table = {
    "all": [(1, None, _all_along), (0, "axis", _all_along)],
    "any": [(1, None, _any_along), (0, "axis", _any_along)],
    "bit_count": [(0, None, bit_count)],
    "bit_length": [(0, None, _bit_length)],
    "diagonal": [(None, None, _diagonal)],
    "sort": [(0, "key", _sort)],
    "tobytes": [(0, None, _ravel)],
    "tolist": [(0, None, _listed)],
    "trace": [(None, None, _trace)],
}
TYPED_BY_NUMBA = (_tuple, np.int64)


def find(table: _Table, key: Any, call: Any) -> Any:
    """Our function for a call, or None."""
    for count, keyword, function in table.get(key, ()):
        if count in (None, len(call.args)) and (not keyword or keyword in dict(call.kws)):
            return function
    return None


# --- Gaps in Numba's rules for None, enums, arrays and lists ---


@overload(bool, strict=False)
def _truth(value: Any) -> Any:
    """checks.py sees to None."""
    if not isinstance(value, types.Optional):
        return None
    unwrap = primitive(lambda kind: kind.type, lambda e, given: e.cast(given, given.type.type))
    return lambda value: bool(unwrap((value,)))


@overload_attribute(types.Integer, "value", strict=False)
def _value_of_enum(number: Any) -> Any:
    return lambda number: number


@overload(flat, strict=False)
def _flat(array: Any) -> Any:
    if not isinstance(array, types.Array):
        return lambda array: array.flat
    if array.layout == "C":
        return lambda array: array.ravel()
    return lambda array: np.broadcast_to(array.ravel(), array.size)  # a copy, and so read-only


@overload(np.array, strict=False)
def _copy(object: Any, dtype: Any = None) -> Any:
    if not isinstance(object, types.Array):
        return None
    if dtype in (None, types.none):
        return lambda object, dtype=None: object.copy()
    return lambda object, dtype=None: object.astype(dtype)


@overload(operator.getitem, strict=False, jit_options={"boundscheck": True})
def _items_at(array: Any, places: Any) -> Any:
    return (lambda array, places: array[np.array(places)]) if _picks(array, places) else None


@overload(operator.setitem, strict=False, jit_options={"boundscheck": True})
def _set_items(items: Any, where: Any, value: Any) -> Any:
    if _picks(items, where):
        return lambda items, where, value: operator.setitem(items, np.array(where), value)
    if isinstance(items, types.List) and isinstance(where, types.Boolean):
        return lambda items, where, value: operator.setitem(items, np.int64(where), value)
    return None


def _picks(array: Any, places: Any) -> bool:
    """Only in one dimension. In more, the list may stand for a tuple."""
    return isinstance(array, types.Array) and array.ndim == 1 and isinstance(places, types.List)


# --- Tuples whose lengths only the running code knows. Each rule fills a gap in Numba's own. ---


@overload(_tuple, strict=False)
def _as_tuple(items: Any) -> Any:
    return (
        (lambda items: items) if isinstance(items, types.BaseTuple) else lambda items: list(items)
    )


@overload(operator.getitem, strict=False)
def _slice_of_tuple(items: Any, part: Any) -> Any:
    if isinstance(items, types.UniTuple) and isinstance(part, types.SliceType):
        return lambda items, part: list(items)[part]
    return None


@overload(operator.getitem, strict=False)
def _item_by_truth(items: Any, truth: Any) -> Any:
    if isinstance(items, types.UniTuple | types.List) and isinstance(truth, types.Boolean):
        return lambda items, truth: items[np.int64(truth)]
    return None


def _mixes(left: Any, right: Any) -> bool:
    kinds = (left, right)
    has_list = any(isinstance(kind, types.List) for kind in kinds)
    return has_list and any(isinstance(kind, types.BaseAnonymousTuple) for kind in kinds)


@overload(operator.add, strict=False)
def _join(left: Any, right: Any) -> Any:
    if not _mixes(left, right):
        return None
    if types.Tuple(()) in (left, right):
        return (lambda left, right: left) if right == types.Tuple(()) else lambda left, right: right
    return lambda left, right: list(left) + list(right)


@overload(operator.iadd, strict=False)
def _extend(left: Any, right: Any) -> Any:
    def extend(left: Any, right: Any) -> Any:
        left.extend(right)
        return left

    return extend if isinstance(left, types.List) and isinstance(right, types.UniTuple) else None


@overload(operator.eq, strict=False)
def _equal(left: Any, right: Any) -> Any:
    return (lambda left, right: list(left) == list(right)) if _mixes(left, right) else None


@overload(operator.ne, strict=False)
def _unequal(left: Any, right: Any) -> Any:
    return (lambda left, right: list(left) != list(right)) if _mixes(left, right) else None


@overload_method(types.UniTuple, "count", strict=False)
def _count(items: Any, wanted: Any) -> Any:
    return lambda items, wanted: list(items).count(wanted)


# --- Named tuples ---


def widened(kind: Any) -> Any:
    """With 64 bits for each whole number, so that an array's item has the type of any other."""
    if isinstance(kind, types.BaseAnonymousTuple):
        return types.Tuple([widened(part) for part in kind])
    is_narrow = isinstance(kind, types.Integer) and kind != types.uint64
    return types.int64 if is_narrow else types.unliteral(kind)


def _named(kind: type, items: list[Any]) -> Any:
    return types.BaseTuple.from_types([widened(item) for item in items], kind)


def _make(emitter: Emitter, kind: type, items: list[Typed]) -> Any:
    named = _named(kind, [item.type for item in items])
    return emitter.context.make_tuple(emitter.builder, named, [*map(emitter.cast, items, named)])


def constructor(kind: type) -> Any:
    """A primitive that makes a named tuple from all its fields."""
    return primitive(
        lambda *items: _named(kind, [*items]), lambda e, *items: _make(e, kind, [*items])
    )


def replacer(names: list[str]) -> Any:
    """A primitive for `_replace`: it takes a named tuple, and a value for each of `names`."""

    def merged(kind: Any, old: Any, new: Any) -> list[Any]:
        if not set(names) <= set(getattr(kind, "fields", ())):
            raise TypeError(f"{kind} lacks a field that is given to _replace")
        fields = dict(zip(kind.fields, old, strict=True)) | dict(zip(names, new, strict=True))
        return list(fields.values())

    def emit(emitter: Emitter, old: Typed, *new: Typed) -> Any:
        return _make(emitter, old.type.instance_class, merged(old.type, emitter.items(old), new))

    return primitive(lambda old, *new: _named(old.instance_class, merged(old, old, new)), emit)
