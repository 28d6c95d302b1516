"""Mends Numba's reading of bytecode. Importing this adds what it lacks or misreads."""

import dis
from types import CodeType
from typing import Any

from numba.core import ir
from numba.core.byteflow import TraceRunner
from numba.core.interpreter import Interpreter

_EMPTY_HANDLER = b"\x80\0\0\0"
"""It covers no instruction. Numba takes it that a generator has a handler."""


def without_handlers(code: CodeType) -> CodeType:
    """From Python 3.12 on, a comprehension has one, and Numba takes it for a `try`."""
    inner = (without_handlers(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_exceptiontable=_EMPTY_HANDLER, co_consts=tuple(inner))


def line_of_handler(code: CodeType) -> int | None:
    """That of the first `except`, `finally` or `with` in a function or in one that it holds."""
    for each in dis.get_instructions(code):
        if each.opname == "PUSH_EXC_INFO":
            return next(line for _, end, line in code.co_lines() if end > each.offset and line)
        if isinstance(each.argval, CodeType) and (line := line_of_handler(each.argval)):
            return line
    return None


def _trace_set_add(_: Any, state: Any, inst: Any) -> None:
    """In a comprehension, the set lies below the iterators. Numba takes the top of the stack."""
    value, names = state.pop(), {"addvar": state.make_temp(), "res": state.make_temp()}
    state.append(inst, value=value, target=state.peek(inst.arg), **names)


def _trace_copy(_: Any, state: Any, inst: Any) -> None:
    state.push(state.peek(inst.arg))
    if state._bytecode[inst.next].opname.startswith("STORE_"):
        state.append(inst)


def _read_copy(reader: Any, _: Any) -> None:
    """Numba drops a temporary that is stored at once, but `:=` needs it. So this comes between."""
    reader.store(ir.Const(None, reader.loc), "_between", redefine=True)


def _trace_super(runner: Any, state: Any, inst: Any) -> None:
    """From Python 3.12 on, `super().name` is one instruction: a call, and then a LOAD_ATTR."""
    owner, kind, function = state.pop(), state.pop(), state.pop()
    state.push(proxy := state.make_temp())
    runner.op_LOAD_ATTR(state, inst)
    state.instructions[-1][1].update(item=proxy, call=(function, kind, owner))


def _read_super(reader: Any, inst: Any, item: str, res: str, call: tuple[str, ...]) -> None:
    function, *arguments = map(reader.get, call)
    reader.store(ir.Expr.call(function, arguments, (), reader.loc), item)
    name = reader.code_names[inst.arg >> 2]
    reader.store(ir.Expr.getattr(reader.get(item), name, reader.loc), res)


TraceRunner.op_SET_ADD = _trace_set_add
TraceRunner.op_COPY, Interpreter.op_COPY = _trace_copy, _read_copy
TraceRunner.op_LOAD_SUPER_ATTR, Interpreter.op_LOAD_SUPER_ATTR = _trace_super, _read_super
