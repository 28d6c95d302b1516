"""The primitives by which a method takes its arguments from the core, and gives back its result."""

import math
from typing import Any

import numba
from llvmlite import ir as llvm
from numba.core import cgutils, types
from numba.cpython.listobj import ListInstance

from bestmove._core import games as core
from bestmove.games.compiled.compiler.constants import LONGEST_TUPLE
from bestmove.games.compiled.compiler.emitting import I64, WHOLE, WIDE, Emitter, Typed, primitive
from bestmove.games.compiled.layout import WORD, Array, Group, Layout, MisfitError, Number


def type_of(layout: Layout) -> Any:
    if isinstance(layout, Number):
        return types.boolean if layout.kind is bool else types.int64
    if isinstance(layout, Array):
        return types.Array(numba.from_dtype(layout.dtype), len(layout.shape), "C")
    parts = [type_of(part) for part in layout.parts]
    shapes = {(type_of(part), getattr(part, "shape", part.size)) for part in layout.parts}
    if layout.kind is tuple and len(parts) > LONGEST_TUPLE and len(shapes) == 1:
        return types.List(parts[0])
    return types.BaseTuple.from_types(parts, layout.kind)


def reader(layout: Layout) -> Any:
    """From a record's address to its value."""
    return primitive(lambda _: type_of(layout), lambda e, at: _read(e, layout, at.value))


def _read(emitter: Emitter, layout: Layout, at: Any) -> Any:
    (context, builder), kind = emitter, type_of(layout)
    if isinstance(layout, Number):
        return emitter.cast(Typed(types.int64, builder.load(_word(emitter, at))), kind)
    if isinstance(layout, Array):
        return _view(emitter, layout, at)
    if isinstance(kind, types.BaseTuple):
        parts = [_read(emitter, part, _after(emitter, at, I64(n))) for part, n in layout.placed()]
        return context.make_tuple(builder, kind, parts)
    first, items = layout.parts[0], ListInstance.allocate(context, builder, kind, len(layout.parts))
    items.size = I64(len(layout.parts))
    with cgutils.for_range(builder, items.size) as loop:
        place = _after(emitter, at, builder.mul(loop.index, I64(first.size)))
        items.inititem(loop.index, _read(emitter, first, place), incref=False)
    return items.value


def _view(emitter: Emitter, layout: Array, at: Any) -> Any:
    """It has no memory of its own, which is how the checks know that it may not be changed."""
    array = emitter.context.make_array(type_of(layout))(*emitter)
    size, shape = layout.dtype.itemsize, layout.shape
    emitter.context.populate_array(
        array,
        data=emitter.builder.bitcast(at, array.data.type),
        shape=[*map(I64, shape)],
        strides=[I64(size * math.prod(shape[axis + 1 :])) for axis in range(len(shape))],
        itemsize=I64(size),
        meminfo=None,
    )
    return array._getvalue()


def _write(emitter: Emitter, layout: Layout, at: Any, given: Typed) -> None:
    builder, kind = emitter.builder, given.type
    if isinstance(kind, types.Optional):
        holder = emitter.context.make_helper(builder, *given)
        emitter.fail_if(builder.not_(holder.valid), f"gave None for {layout.name}")
        _write(emitter, layout, at, Typed(kind.type, holder.data))
    elif isinstance(layout, Number) and isinstance(kind, WHOLE):
        field = type_of(layout)
        fault = f"gave a number that does not fit {layout.name}, a {field}"
        number = Typed(field, emitter.narrow(emitter.widen(given), field, fault))
        builder.store(emitter.cast(number, types.int64), _word(emitter, at))
    elif isinstance(layout, Array) and _is_like(kind, layout):
        _write_array(emitter, layout, at, given)
    elif isinstance(layout, Group) and _has_length(kind, len(layout.parts)):
        for (part, offset), item in zip(layout.placed(), emitter.items(given), strict=True):
            _write(emitter, part, _after(emitter, at, I64(offset)), item)
    elif isinstance(layout, Group) and isinstance(kind, types.List):
        is_wrong = builder.icmp_signed("!=", emitter.length(given), I64(len(layout.parts)))
        emitter.fail_if(is_wrong, f"gave another length for {layout.name} than it had at first")
        items = ListInstance(*emitter, *given)
        if isinstance(type_of(layout), types.List):
            with emitter.each_of(given) as (index, item):
                place = _after(emitter, at, builder.mul(index, I64(layout.parts[0].size)))
                _write(emitter, layout.parts[0], place, item)
        else:
            for index, (part, offset) in enumerate(layout.placed()):
                item = Typed(kind.dtype, items.getitem(I64(index)))
                _write(emitter, part, _after(emitter, at, I64(offset)), item)
    else:
        raise MisfitError(
            f"It gives {kind} for {layout.name}, which was {type_of(layout)} at first"
        )


def _is_like(kind: Any, layout: Array) -> bool:
    is_array = isinstance(kind, types.Array) and kind.ndim == len(layout.shape)
    return is_array and isinstance(kind.dtype, WHOLE)


def _has_length(kind: Any, length: int) -> bool:
    return isinstance(kind, types.BaseTuple) and len(kind) == length


def _write_array(emitter: Emitter, layout: Array, at: Any, given: Typed) -> None:
    (context, builder), field = emitter, type_of(layout)
    array = context.make_array(given.type)(context, builder, given.value)
    for size, wanted in zip(cgutils.unpack_tuple(builder, array.shape), layout.shape, strict=True):
        is_wrong = builder.icmp_signed("!=", size, I64(wanted))
        emitter.fail_if(is_wrong, f"gave another shape for {layout.name} than it had at first")
    if layout.size:  # The padding is part of the key.
        builder.store(I64(0), _word(emitter, _after(emitter, at, I64(layout.size - WORD))))
    if (given.type.dtype, given.type.layout) == (field.dtype, "C"):
        count = I64(math.prod(layout.shape))
        cgutils.raw_memcpy(builder, at, array.data, count, layout.dtype.itemsize)
        return
    view = context.make_array(field)(context, builder, _view(emitter, layout, at))
    with cgutils.loop_nest(builder, [*map(I64, layout.shape)], I64) as index:
        source = cgutils.get_item_pointer(context, builder, given.type, array, index)
        item = Typed(given.type.dtype, context.unpack_value(builder, given.type.dtype, source))
        fault = f"gave a number that does not fit {layout.name}, an array of {layout.dtype}"
        number = emitter.narrow(emitter.widen(item), field.dtype, fault)
        target = cgutils.get_item_pointer(context, builder, field, view, index)
        context.pack_value(builder, field.dtype, number, target)


def _after(emitter: Emitter, at: Any, offset: Any) -> Any:
    return emitter.builder.gep(at, [offset])


def _word(emitter: Emitter, at: Any) -> Any:
    return emitter.builder.bitcast(at, I64.as_pointer())


# --- Results, each as cpp/games/compiled/rules.hpp describes it ---


def _writer(write: Any) -> Any:
    return primitive(lambda *_: types.none, lambda e, out, given: write(e, out.value, given))


def state_writer(layout: Layout) -> Any:
    return _writer(lambda emitter, out, state: _write(emitter, layout, out, state))


def move_writer(layout: Layout) -> Any:
    def append(emitter: Emitter, out: Any, move: Typed) -> None:
        builder, most = emitter.builder, core.MOST_COMPILED_MOVES
        count = builder.load(_word(emitter, out))
        emitter.fail_if(builder.icmp_signed("==", count, I64(most)), f"gave over {most:,} moves")
        offset = builder.add(I64(WORD), builder.mul(count, I64(layout.size)))
        _write(emitter, layout, _after(emitter, out, offset), move)
        builder.store(builder.add(count, I64(1)), _word(emitter, out))

    return _writer(append)


def _write_value(emitter: Emitter, out: Any, given: Typed) -> None:
    builder, kind = emitter.builder, given.type
    if isinstance(kind, types.Optional):
        holder = emitter.context.make_helper(builder, *given)
        with builder.if_then(holder.valid):
            _write_value(emitter, out, Typed(kind.type, holder.data))
    elif isinstance(kind, (types.Float, *WHOLE)):
        if isinstance(kind, types.IntEnumMember):
            given = Typed(kind.dtype, given.value)
        value = builder.bitcast(emitter.cast(given, types.float64), I64)
        builder.store(value, _word(emitter, out))
        builder.store(I64(1), _word(emitter, _after(emitter, out, I64(WORD))))
    elif kind != types.none:
        raise MisfitError(f"It gives {kind}, where a number is needed")


def _write_truth(emitter: Emitter, out: Any, given: Typed) -> None:
    truth = emitter.context.is_true(emitter.builder, *given)
    emitter.builder.store(emitter.builder.zext(truth, I64), _word(emitter, out))


def _write_key(emitter: Emitter, out: Any, given: Typed) -> None:
    """Mixes the key into the hash that `out` holds."""
    (context, builder), kind, digest = emitter, given.type, _word(emitter, out)

    def feed(word: Any) -> None:
        mixed = builder.zext(builder.xor(builder.load(digest), word), WIDE)
        product = builder.mul(mixed, WIDE(0x9E3779B97F4A7C15))
        builder.store(
            builder.trunc(builder.xor(product, builder.lshr(product, WIDE(64))), I64), digest
        )

    if isinstance(kind, WHOLE):
        feed(builder.trunc(emitter.widen(given), I64))
    elif isinstance(kind, types.Float):
        feed(builder.bitcast(emitter.cast(given, types.float64), I64))
    elif isinstance(kind, types.BaseTuple):
        for item in emitter.items(given):
            _write_key(emitter, out, item)
    elif isinstance(kind, types.List):
        feed(emitter.length(given))
        with emitter.each_of(given) as (_, item):
            _write_key(emitter, out, item)
    elif isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, given.value)
        feed(array.nitems)
        with cgutils.loop_nest(builder, cgutils.unpack_tuple(builder, array.shape), I64) as index:
            source = cgutils.get_item_pointer(context, builder, kind, array, index)
            item = Typed(kind.dtype, context.unpack_value(builder, kind.dtype, source))
            _write_key(emitter, out, item)
    else:
        raise MisfitError(f"It gives {kind}. Give numbers, arrays, and tuples or lists of those")


write_player = _writer(lambda e, out, given: _write(e, Number("the player", int), out, given))
write_value, write_truth, write_key = map(_writer, (_write_value, _write_truth, _write_key))


def _reset_arena(emitter: Emitter) -> None:
    emitter.call_runtime("reset", llvm.VoidType())


reset_arena = primitive(lambda: types.none, _reset_arena)
