"""What the parts that write LLVM share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from llvmlite import ir as llvm
from numba.core import cgutils, types
from numba.cpython.listobj import ListInstance
from numba.extending import intrinsic

I64, WIDE = llvm.IntType(64), llvm.IntType(128)
WHOLE = (types.Integer, types.Boolean, types.IntEnumMember)


class Typed(NamedTuple):
    """A value in LLVM, and its type in Numba."""

    type: Any
    value: Any


class Emitter(NamedTuple):
    context: Any
    builder: Any

    def call_runtime(self, name: str, result: Any, *arguments: Any) -> Any:
        """One of the functions of cpp/games/compiled/runtime.hpp."""
        kind = llvm.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"bestmove_{name}")
        return self.builder.call(function, arguments)

    def fail_if(self, condition: Any, fault: str) -> None:
        """`fault` continues a sentence such as: Hex.play() ..."""
        with self.builder.if_then(condition, likely=False):
            text = self.context.insert_const_string(self.builder.module, fault)
            self.call_runtime("fail", llvm.VoidType(), text)
            self.context.call_conv.return_user_exc(self.builder, RuntimeError)

    def cast(self, given: Typed, kind: Any) -> Any:
        return self.context.cast(self.builder, given.value, given.type, kind)

    def widen(self, number: Typed) -> Any:
        """A whole number of any type, in 128 bits."""
        extend = self.builder.sext if _is_signed(number.type) else self.builder.zext
        return extend(number.value, WIDE)

    def narrow(self, wide: Any, kind: Any, fault: str) -> Any:
        """The inverse, which fails if the number does not fit."""
        value = self.builder.trunc(wide, self.context.get_value_type(kind))
        self.fail_if(self.builder.icmp_signed("!=", self.widen(Typed(kind, value)), wide), fault)
        return value

    def items(self, group: Typed) -> list[Typed]:
        """A tuple's."""
        values = cgutils.unpack_tuple(self.builder, group.value, len(group.type))
        return list(map(Typed, group.type, values))

    def length(self, items: Typed) -> Any:
        """A list's."""
        return ListInstance(self.context, self.builder, *items).size

    @contextmanager
    def each_of(self, items: Typed) -> Iterator[tuple[Any, Typed]]:
        """A loop over a list: the index, and the item."""
        instance = ListInstance(self.context, self.builder, *items)
        with cgutils.for_range(self.builder, instance.size) as loop:
            yield loop.index, Typed(items.type.dtype, instance.getitem(loop.index))


def _is_signed(kind: Any) -> bool:
    return isinstance(kind, types.IntEnumMember) or getattr(kind, "signed", False)


def primitive(result: Callable[..., Any], emit: Callable[..., Any]) -> Any:
    """A function for compiled code, which takes one tuple of arguments.

    `result(*types)` gives its type, and `emit(emitter, *typed_values)` writes its code in place.
    """

    def resolve(_: Any, arguments: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            emitter = Emitter(context, builder)
            return emit(emitter, *emitter.items(Typed(arguments, values[0])))

        return result(*arguments)(arguments), generate

    return intrinsic(resolve)
