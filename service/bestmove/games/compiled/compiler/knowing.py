"""What is known of a function's variables before it runs.

`self`, modules, classes, dicts and functions never reach machine code. The compiler follows them
through the variables, and takes from them what the code asks for.
"""

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, MethodType
from typing import Any

from numba.core import ir, ir_utils

from bestmove.games.compiled.compiler.constants import common_type

UNKNOWN: Any = object()


@dataclass(frozen=True)
class Closure:
    """A lambda or a generator expression. At run time, its variable holds what it has captured."""

    code: CodeType
    known: tuple[tuple[int, "Same"], ...]
    """Those of its free variables that are."""
    globals: "Same"


@dataclass(frozen=True)
class Method:
    """One that the compiler supplies. At run time, its variable holds the object."""

    name: str


BINARY = Method("bin")
"""What `bin` gives, which is only good for `.count("1")`."""


class Same:
    """Holds a value, and equals only a holder of that very one."""

    def __init__(self, value: Any) -> None:
        self.value = value
        if isinstance(value, MethodType):
            self._key: object = (id(value.__func__), id(value.__self__))
        else:
            self._key = value if isinstance(value, Closure | Method) else id(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


def is_data(value: Any) -> bool:
    """Whether machine code can hold it."""
    is_simple = value is None or isinstance(value, str | bytes | slice | complex | int | enum.Enum)
    return is_simple or common_type([value]) is not None


def _item(table: Any, index: Any) -> Any:
    """Of a table that machine code cannot hold, such as a dict of settings."""
    if isinstance(table, dict) and isinstance(index, str | int | enum.Enum):
        return table.get(index, UNKNOWN)
    is_place = isinstance(table, list | tuple) and isinstance(index, int)
    return table[index] if is_place and -len(table) <= index < len(table) else UNKNOWN


class Knowledge:
    def __init__(
        self,
        function: Any,
        arguments: dict[int, Any],
        captured: dict[int, Any] | None,
        is_method: Callable[[str, bool], bool],
    ) -> None:
        """`captured` is None unless the function is a Closure's.

        `is_method` takes an attribute's name, and whether it is called on the spot.
        """
        self._definitions = ir_utils.build_definitions(function.blocks)
        self._globals = function.func_id.func.__globals__
        self._owner = function.func_id.func
        self._arguments, self._captured, self._is_method = arguments, captured, is_method
        calls = (call for block in function.blocks.values() for call in block.find_exprs("call"))
        self._called = {id(each) for call in calls for each in self._sources(call.func.name, set())}
        self._found: dict[int, tuple[Any, Any]] = {}
        self.is_data = functools.cache(lambda same: is_data(same.value))

    def items_of(self, closure: Any) -> list[Any]:
        return list(self._definitions[closure.name][0].items) if closure else []

    def note(self, variable: Any, value: Any) -> Any:
        """Gives back a new variable, whose value is known from now on."""
        self._found[id(variable)] = variable, value
        return variable

    def is_object(self, variable: Any) -> bool:
        """Whether it is known, and is no data."""
        value = self.of(variable)
        return value is not UNKNOWN and not self.is_data(Same(value))

    def of(self, source: Any) -> Any:
        """The value of a variable or an expression, or UNKNOWN."""
        if id(source) not in self._found:
            self._found[id(source)] = source, UNKNOWN
            self._found[id(source)] = source, self._evaluate(source)
        return self._found[id(source)][1]

    def _evaluate(self, source: Any) -> Any:
        if isinstance(source, ir.Var):
            values = {Same(self.of(each)) for each in self._sources(source.name, set())}
            return values.pop().value if len(values) == 1 else UNKNOWN
        if isinstance(source, ir.Arg):
            return self._arguments.get(source.index, UNKNOWN)
        if isinstance(source, ir.FreeVar) and self._captured is not None:
            return self._captured.get(source.index, UNKNOWN)
        if isinstance(source, ir.Const | ir.Global | ir.FreeVar):
            return source.value
        operation = getattr(source, "op", None)
        if operation == "getattr":
            owner = self.of(source.value)
            if owner is BINARY and source.attr == "count":
                return Method("count of digits")
            if self.is_object(source.value) or isinstance(owner, enum.Enum):
                return getattr(owner, source.attr, ir.UNDEFINED)
            is_method = self._is_method(source.attr, id(source) in self._called)
            return Method(source.attr) if is_method else UNKNOWN
        if operation == "getitem" and self.is_object(source.value):
            return _item(self.of(source.value), self.of(source.index))
        if operation == "make_function":
            items = enumerate(self.items_of(source.closure))
            known = tuple((i, Same(self.of(item))) for i, item in items if self.is_object(item))
            return Closure(source.code, known, Same(self._globals))
        return self._evaluate_call(source) if operation == "call" else UNKNOWN

    def _evaluate_call(self, call: Any) -> Any:
        function = self.of(call.func)
        if function is bin:
            return BINARY
        if function is super:
            return super(*map(self.of, call.args)) if call.args else self._own_super()
        if (function is type or function is len) and [*map(self.is_object, call.args)] == [True]:
            owner = self.of(call.args[0])
            if function is type or isinstance(owner, list | tuple | dict | enum.EnumType):
                return function(owner)
        return UNKNOWN

    def _own_super(self) -> Any:
        code = self._owner.__code__
        kind = self._owner.__closure__[code.co_freevars.index("__class__")].cell_contents
        return super(kind, self.of(self._definitions[code.co_varnames[0]][0]))

    def _sources(self, name: str, seen: set[str]) -> list[Any]:
        """The expressions that reach a variable, through any others."""
        if name in seen:
            return []
        seen.add(name)
        return [
            source
            for each in self._definitions.get(name, ())
            for source in (self._sources(each.name, seen) if isinstance(each, ir.Var) else [each])
        ]
