"""Makes machine code as safe as Python: what would wrap, or change what it may not, is a fault.

Numba checks indices itself. It raises where None is tested or compared, so that is done here.
"""

import functools
import operator
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import numpy as np
from numba.core import cgutils, ir, lowering, types

from bestmove.games.compiled.compiler import library
from bestmove.games.compiled.compiler.emitting import I64, WHOLE, WIDE, Emitter, Typed
from bestmove.games.compiled.layout import MisfitError

_OVERFLOW = "made a number that does not fit 64 bits with a sign"
_WITH_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_IN_128_BITS = {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
}
_CHANGING_METHODS = {
    "append",
    "clear",
    "extend",
    "fill",
    "insert",
    "pop",
    "remove",
    "reverse",
    "sort",
}
_CHANGING_FUNCTIONS = (np.fill_diagonal, np.place, np.put, np.put_along_axis, np.putmask)
_GIVEN_ITEMS = {np.array: 0, np.full: 1, np.full_like: 1}
"""Those that make an array, and the argument that has its items."""


class CheckedLowering(lowering.Lower):
    @property
    def _emitter(self) -> Emitter:
        return Emitter(self.context, self.builder)

    def _typed(self, variable: Any) -> Typed:
        kind, value = self.typeof(variable.name), self.loadvar(variable.name)
        if isinstance(kind, types.Optional):
            return Typed(kind.type, self._emitter.cast(Typed(kind, value), kind.type))
        return Typed(kind, value)

    def _is(self, variable: Any, wanted: Any) -> bool:
        kind = self.typeof(variable.name)
        return isinstance(kind.type if isinstance(kind, types.Optional) else kind, wanted)

    def _here(self, fault: str) -> str:
        if self.loc.filename == library.__file__:
            return fault
        return f"{fault}, at line {self.loc.line} of {PurePath(self.loc.filename).name}"

    def lower_inst(self, inst: Any) -> None:
        if isinstance(inst, ir.SetItem | ir.StaticSetItem | ir.DelItem):
            self._require_own(inst.target)
            if not isinstance(inst, ir.DelItem) and self._is(inst.target, types.Array):
                self._require_fit(inst.value, self._typed(inst.target).type.dtype)
        try:
            super().lower_inst(inst)
        except Exception as fault:
            vars(fault).setdefault("loc", inst.loc)
            raise

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        if self._is_wide_mask(index) and self._is(value, (*WHOLE, types.Float)):
            kinds, values = zip(*map(self._typed, (target, index, value)), strict=True)
            return self.context.compile_internal(
                self.builder, _set_where, types.none(*kinds), values
            )
        return super().lower_setitem(target, index, value, signature)

    def _is_wide_mask(self, index: Any) -> bool:
        """Numba takes only masks of one dimension."""
        kind = self.typeof(index.name)
        return isinstance(kind, types.Array) and kind.dtype == types.boolean and kind.ndim > 1

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        changes = expr.op == "getattr" and expr.attr in _CHANGING_METHODS
        if changes or expr.op == "inplace_binop":
            self._require_own(expr.value if changes else expr.lhs)
        if expr.op == "unary" and expr.fn is operator.neg:
            self._require_negatable(expr.value)
        if expr.op == "getitem" and self._is_wide_mask(expr.index):
            raise MisfitError(
                "Write `array.ravel()[mask.ravel()]` for a mask of several dimensions"
            )
        is_item = expr.op == "static_getitem" and isinstance(expr.index, int)
        if is_item and self._may_be_none(expr.value) and self._is(expr.value, types.BaseTuple):
            item = self._emitter.items(self._typed(expr.value))[expr.index]
            return self._emitter.cast(item, resty)
        if expr.op == "binop" and resty == types.boolean:
            lower = functools.partial(super().lower_expr, resty, expr)
            holds_none = isinstance(getattr(self.typeof(expr.lhs.name), "dtype", 0), types.Optional)
            if expr.fn is operator.contains and self._may_be_none(expr.rhs) and not holds_none:
                return self._unless_none(expr.rhs, lower)
            is_equality = expr.fn in (operator.eq, operator.ne)
            if is_equality and (self._may_be_none(expr.lhs) or self._may_be_none(expr.rhs)):
                sides = self._is_some(expr.lhs), self._is_some(expr.rhs)
                as_none = self.builder.icmp_unsigned(
                    "==" if expr.fn is operator.eq else "!=", *sides
                )
                return self._either(self.builder.and_(*sides), lower, as_none)
        if expr.op in ("binop", "inplace_binop"):
            result = self.fndesc.calltypes[expr].return_type
            are_whole = self._is(expr.lhs, WHOLE) and self._is(expr.rhs, WHOLE)
            if are_whole and isinstance(result, types.Integer):
                operation = expr.fn if expr.op == "binop" else expr.immutable_fn
                left, right = self._typed(expr.lhs), self._typed(expr.rhs)
                if (value := self._exactly(operation, left, right, result)) is not None:
                    return self._emitter.cast(Typed(result, value), resty)
        return super().lower_expr(resty, expr)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        callee, result = self.typeof(expr.func.name), self.fndesc.calltypes[expr].return_type
        if isinstance(callee, types.RecursiveCall):
            is_deep = self._emitter.call_runtime("stack_is_deep", cgutils.int8_t)
            fault = self._here("recursed too deeply")
            self._emitter.fail_if(cgutils.as_bool_bit(self.builder, is_deep), fault)
        elif expr.args and isinstance(callee, types.NumberClass):
            self._require_fit(expr.args[0], callee.dtype)
        elif getattr(callee, "typing_key", 0) is bool and any(map(self._may_be_none, expr.args)):
            return self._unless_none(
                expr.args[0], functools.partial(super().lower_call, resty, expr)
            )
        elif expr.args:
            self._check_arguments(callee, expr.args, result)
        return super().lower_call(resty, expr)

    def _check_arguments(self, callee: Any, arguments: list[Any], result: Any) -> None:
        function = getattr(callee, "typing_key", None)
        if function is abs:
            self._require_negatable(arguments[0])
        elif function in _CHANGING_FUNCTIONS:
            self._require_own(arguments[0])
        elif isinstance(function, np.ufunc):
            for output in arguments[function.nin :]:
                self._require_own(output)
        elif function == (types.Array, "fill"):
            self._require_fit(arguments[0], callee.this.dtype)
        elif function in _GIVEN_ITEMS and len(arguments) > _GIVEN_ITEMS[function]:
            self._require_fit(arguments[_GIVEN_ITEMS[function]], result.dtype)

    def _may_be_none(self, variable: Any) -> bool:
        return isinstance(self.typeof(variable.name), types.Optional)

    def _is_some(self, variable: Any) -> Any:
        kind = self.typeof(variable.name)
        if isinstance(kind, types.Optional):
            return self.context.make_helper(self.builder, kind, self.loadvar(variable.name)).valid
        return cgutils.bool_t(kind != types.none)

    def _unless_none(self, variable: Any, lower: Callable[[], Any]) -> Any:
        """False for None, where Numba's own test would raise."""
        return self._either(self._is_some(variable), lower, cgutils.false_bit)

    def _either(self, condition: Any, lower: Callable[[], Any], otherwise: Any) -> Any:
        result = cgutils.alloca_once_value(self.builder, otherwise)
        with self.builder.if_then(condition):
            self.builder.store(lower(), result)
        return self.builder.load(result)

    def _require_negatable(self, variable: Any) -> None:
        if self.typeof(variable.name) == types.int64:
            is_least = self.builder.icmp_signed("==", self.loadvar(variable.name), I64(-(2**63)))
            self._emitter.fail_if(is_least, self._here(_OVERFLOW))

    def _require_own(self, variable: Any) -> None:
        """A state's arrays and constant ones have no memory to count. Constant lists count 0."""
        if not self._is(variable, types.Array | types.List):
            return
        builder, holder = self.builder, self._typed(variable)
        info = self.context.make_helper(builder, *holder).meminfo
        if isinstance(holder.type, types.List):
            info = builder.load(builder.bitcast(info, I64.as_pointer()))
        fault = self._here("changed an array or list that it did not make")
        self._emitter.fail_if(cgutils.is_null(builder, info), f"{fault}. Change a copy() of it")

    def _require_fit(self, variable: Any, field: Any) -> None:
        emitter, fault = self._emitter, self._here(f"made a number that does not fit {field}")

        def check(given: Typed) -> None:
            if isinstance(given.type, types.Integer):
                emitter.narrow(emitter.widen(given), field, fault)
            elif isinstance(given.type, types.Float):
                real, builder = emitter.cast(given, types.float64), emitter.builder
                ends = ("<=", field.minval - 1), (">=", field.maxval + 1)
                beyond = [builder.fcmp_unordered(op, real, real.type(end)) for op, end in ends]
                emitter.fail_if(builder.or_(*beyond), fault)
            elif isinstance(given.type, types.BaseTuple):
                for item in emitter.items(given):
                    check(item)
            elif isinstance(given.type, types.List):
                with emitter.each_of(given) as (_, item):
                    check(item)

        if isinstance(field, types.Integer):
            check(self._typed(variable))

    def _exactly(self, operation: Any, left: Typed, right: Typed, result: Any) -> Any:
        """Python's result or a fault. None where Numba's own result is always right."""
        emitter, builder, fault = self._emitter, self.builder, self._here(_OVERFLOW)
        wide_left, wide_right = emitter.widen(left), emitter.widen(right)
        if operation in _WITH_OVERFLOW and types.uint64 not in (left.type, right.type, result):
            operands = builder.trunc(wide_left, I64), builder.trunc(wide_right, I64)
            checked = getattr(builder, f"{_WITH_OVERFLOW[operation]}_with_overflow")(*operands)
            emitter.fail_if(builder.extract_value(checked, 1), fault)
            return builder.extract_value(checked, 0)
        if operation in _IN_128_BITS:
            wide = getattr(builder, _IN_128_BITS[operation])(wide_left, wide_right)
            return emitter.narrow(wide, result, fault)
        if operation is operator.floordiv and result == types.int64:
            is_least = builder.icmp_signed("==", wide_left, WIDE(-(2**63)))
            negates = builder.icmp_signed("==", wide_right, WIDE(-1))
            emitter.fail_if(builder.and_(is_least, negates), fault)
        if operation in (operator.lshift, operator.rshift, operator.pow):
            is_negative = builder.icmp_signed("<", wide_right, WIDE(0))
            emitter.fail_if(is_negative, self._here("used a negative shift or power"))
        if operation is operator.pow:
            signature = types.int64(types.int64, types.int64)
            operands = tuple(emitter.narrow(n, types.int64, fault) for n in (wide_left, wide_right))
            real = self.context.compile_internal(builder, _is_huge_power, signature, operands)
            emitter.fail_if(cgutils.is_not_null(builder, real), fault)
        elif operation in (operator.lshift, operator.rshift):
            return self._shift(
                operation, emitter.narrow(wide_left, result, fault), wide_right, result
            )
        return None

    def _shift(self, operation: Any, value: Any, wide_count: Any, kind: Any) -> Any:
        builder, last = self.builder, kind.bitwidth - 1
        is_far = builder.icmp_signed(">", wide_count, WIDE(last))
        count = builder.trunc(builder.select(is_far, WIDE(last), wide_count), value.type)
        shift_right = builder.ashr if kind.signed else builder.lshr
        if operation is operator.rshift:
            shifted = shift_right(value, count)
            return shifted if kind.signed else builder.select(is_far, value.type(0), shifted)
        shifted = builder.shl(value, count)
        has_lost = builder.icmp_signed("!=", shift_right(shifted, count), value)
        has_lost = builder.or_(has_lost, builder.and_(is_far, cgutils.is_not_null(builder, value)))
        self._emitter.fail_if(has_lost, self._here(_OVERFLOW))
        return shifted


def _set_where(array: Any, mask: Any, value: Any) -> None:
    if array.shape != mask.shape:
        raise IndexError
    for place in np.ndindex(mask.shape):
        if mask[place]:
            array[place] = value


def _is_huge_power(base: int, exponent: int) -> int:
    return int(abs(float(base)) ** float(exponent) >= 2.0**63)
