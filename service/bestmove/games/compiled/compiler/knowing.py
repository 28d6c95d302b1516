"""What is known of a function's variables before it runs.

`self`, modules, classes, dicts and functions never reach machine code. The compiler follows them
through the variables, and takes from them what the code asks for.
"""

import enum
import functools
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


class Knowledge:
    def __init__(
        self,
        function: Any,
        arguments: dict[int, Any],
        captured: dict[int, Any] | None,
        methods: Any,
    ) -> None:
        """`captured` is None unless the function is a Closure's. `methods` has Methods' names."""
        self._definitions = ir_utils.build_definitions(function.blocks)
        self._globals = function.func_id.func.__globals__
        self._owner = function.func_id.func
        self._arguments, self._captured, self._methods = arguments, captured, methods
        self._found: dict[int, tuple[Any, Any]] = {}
        self.is_data = functools.cache(lambda same: is_data(same.value))

    def items_of(self, closure: Any) -> list[Any]:
        return list(self._definitions[closure.name][0].items) if closure else []

    def definition(self, variable: Any) -> Any:
        """Its only one, or None."""
        found, *others = self._definitions[variable.name]
        return None if others else self.definition(found) if isinstance(found, ir.Var) else found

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
            if self.is_object(source.value) or isinstance(owner, enum.Enum):
                return getattr(owner, source.attr, ir.UNDEFINED)
            return Method(source.attr) if source.attr in self._methods else UNKNOWN
        if operation == "make_function":
            items = enumerate(self.items_of(source.closure))
            known = tuple((i, Same(self.of(item))) for i, item in items if self.is_object(item))
            return Closure(source.code, known, Same(self._globals))
        if operation == "call" and self.of(source.func) is super:
            first = self._definitions[self._owner.__code__.co_varnames[0]][0]
            cells = dict(
                zip(self._owner.__code__.co_freevars, self._owner.__closure__, strict=True)
            )
            return super(cells["__class__"].cell_contents, self.of(first))
        return UNKNOWN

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
