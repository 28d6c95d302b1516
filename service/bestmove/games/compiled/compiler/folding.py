"""Takes the objects out of a function, so that Numba sees only data and calls."""

import dataclasses
import enum
import inspect
import operator
from types import CellType, FunctionType, MethodType, ModuleType
from typing import Any, NoReturn, Protocol

import numba
import numpy as np
from numba.core import errors, ir, registry
from numba.core.extending import _Intrinsic

from bestmove.games.compiled.compiler import library
from bestmove.games.compiled.compiler.constants import common_type, constant
from bestmove.games.compiled.compiler.editing import Editor, is_operation
from bestmove.games.compiled.compiler.knowing import UNKNOWN, Closure, Knowledge, Method, Same
from bestmove.games.compiled.fingerprint import is_from_library, unwrapped

_CHANCE = ("random", "_random", "numpy.random", "secrets", "time")


class ObjectError(Exception):
    """An object is used in a way that needs it at run time. The text says what to write instead."""


@dataclasses.dataclass(frozen=True)
class Routine:
    """A function, and the objects that it is compiled for."""

    function: FunctionType | Closure
    known: frozenset[tuple[int, Same]] = frozenset()
    """By the argument's place."""
    entry: str | None = None
    """The method's name, if the core calls it."""

    @property
    def code(self) -> Any:
        return self.function.code if isinstance(self.function, Closure) else self.function.__code__

    def copy_of_function(self) -> FunctionType:
        """Numba tells recursion by the function's identity, so each routine needs its own."""
        old = self.function
        if isinstance(old, Closure):
            cells = tuple(CellType(None) for _ in old.code.co_freevars)
            return FunctionType(old.code, old.globals.value, closure=cells)
        new = FunctionType(old.__code__, old.__globals__, None, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        return new


class Compiler(Protocol):
    members: dict[str, Any]
    """The methods and properties of the named tuples in the game's states and moves."""

    def dispatcher(self, routine: Routine) -> Any: ...


class Folding:
    def __init__(self, editor: Editor, routine: Routine, compiler: Compiler) -> None:
        self._edit, self._compiler = editor, compiler
        self._is_closure = isinstance(routine.function, Closure)
        self._captured: Any = None
        captured = getattr(routine.function, "known", ())
        methods = {name for name, each in compiler.members.items() if inspect.isfunction(each)}
        self._known = Knowledge(
            editor.function,
            {place: same.value for place, same in routine.known},
            {place: same.value for place, same in captured} if self._is_closure else None,
            {"_replace", "sort", *library.METHODS, *methods},
        )
        sources = [each.value for each in _assignments(editor.function)]
        self._captures = {
            e.closure.name for e in sources if is_operation(e, "make_function") and e.closure
        }

    def run(self) -> None:
        for statement in self._edit.statements(self._unpack_captured):
            if isinstance(statement, ir.Assign):
                statement.value = self._fold(statement.value, statement.target)
            elif isinstance(statement, ir.SetAttr):
                raise ObjectError(
                    "A method may not set attributes. Put what changes in a new state"
                )
            else:
                self._require_data(statement.list_vars())
            self._edit.add(statement)

    def _unpack_captured(self) -> None:
        """A closure's first argument is a pair: its own, and what the closure has captured."""
        if self._is_closure:
            self._captured = self._edit.item(self._edit.first_argument(), 1)

    def _fold(self, source: Any, target: Any) -> Any:
        edit, known = self._edit, self._known
        value = known.of(source)
        if self._is_closure and isinstance(source, ir.Arg) and source.index == 0:
            return edit.item(edit.assign(source), 0)
        if self._is_closure and isinstance(source, ir.FreeVar):
            return edit.item(self._captured, source.index)
        if value is UNKNOWN:
            return source if target.name in self._captures else self._fold_operation(source)
        if value is ir.UNDEFINED:
            raise ObjectError(
                f"There is no `{source.attr if isinstance(source, ir.Expr) else source.name}`"
            )
        if not known.is_data(Same(value)) and not known.is_object(target):
            self._refuse(value)
        if isinstance(source, ir.Var | ir.Arg):
            return source
        if isinstance(value, Closure):
            return edit.group(*known.items_of(source.closure))
        if isinstance(value, Method):
            return source.value
        return self._constant(value)

    def _constant(self, value: Any) -> Any:
        edit, kind = self._edit, common_type([value])
        if isinstance(value, enum.IntEnum | np.integer) and kind:
            value = int(value)
        if isinstance(value, int) and not -(2**63) <= value < 2**64:
            raise ObjectError("A number must fit 64 bits with a sign. Split it, or use an array")
        is_table = isinstance(value, np.ndarray | list | tuple | set | frozenset | range)
        is_flat = type(value) is tuple and all(type(item) in (int, float, bool) for item in value)
        if kind and is_table and not (is_flat and isinstance(kind, numba.types.BaseTuple)):
            return edit.call_primitive(constant(value, kind))
        if self._known.is_data(Same(value)) or _is_numbas(value):
            return ir.Global(getattr(value, "__name__", "constant"), value, edit.loc)
        return ir.Const(None, edit.loc)

    def _fold_operation(self, source: Any) -> Any:
        edit, known = self._edit, self._known
        if is_operation(source, "call"):
            return self._fold_call(source)
        if is_operation(source, "getattr") and (member := self._compiler.members.get(source.attr)):
            return self._call_function(member.fget, [source.value], [])
        if is_operation(source, "getiter") and isinstance(table := known.of(source.value), dict):
            return ir.Expr.getiter(self._listed(table), edit.loc)
        if is_operation(source, "getitem") and isinstance(table := known.of(source.value), dict):
            return self._call_dict(table, "__getitem__", [source.index])
        is_test = is_operation(source, "binop") and source.fn is operator.contains
        if is_test and isinstance(table := known.of(source.lhs), dict):
            return ir.Expr.binop(source.fn, self._listed(table), source.rhs, edit.loc)
        if isinstance(source, ir.Expr | ir.Yield):
            self._require_data(source.list_vars())
        return source

    def _fold_call(self, call: Any) -> Any:
        callee, arguments = unwrapped(self._known.of(call.func)), list(call.args)
        keywords = list(call.kws)
        if isinstance(callee, Method):
            return self._call_method(callee.name, [call.func, *arguments], keywords)
        if isinstance(owner := getattr(callee, "__self__", None), dict):
            return self._call_dict(owner, callee.__name__, arguments)
        if isinstance(callee, type) and hasattr(callee, "_fields") and not call.vararg:
            return self._construct(callee, arguments, keywords)
        for count, keyword, function in library.FUNCTIONS.get(_hashable(callee), ()):
            if count in (None, len(arguments)) and (not keyword or keyword in dict(keywords)):
                if function in library.TYPED_BY_NUMBA:
                    return self._edit.call(function, *arguments)
                return self._call_function(function, arguments, keywords)
        if isinstance(callee, MethodType) and _is_users(function := unwrapped(callee.__func__)):
            arguments.insert(0, self._edit.constant(None))
            return self._call_function(function, arguments, keywords, call.vararg, callee.__self__)
        if isinstance(callee, Closure) and arguments:
            arguments[0] = self._edit.group(arguments[0], call.func)
            return self._call_function(callee, arguments, keywords)
        if _is_users(callee):
            return self._call_function(callee, arguments, keywords, call.vararg)
        if _is_numbas(callee):
            call.func = self._edit.external(callee)
        self._require_data(call.list_vars())
        return call

    def _call_function(
        self,
        function: Any,
        arguments: Any,
        keywords: Any,
        starred: Any = None,
        owner: Any = UNKNOWN,
    ) -> Any:
        names = Routine(function).code.co_varnames
        given = [*enumerate(arguments), *((names.index(n), v) for n, v in keywords if n in names)]
        known = {i: Same(self._known.of(each)) for i, each in given if self._known.is_object(each)}
        if owner is not UNKNOWN:
            known[0] = Same(owner)
        dispatcher = self._compiler.dispatcher(Routine(function, frozenset(known.items())))
        callee = self._edit.external(dispatcher)
        return ir.Expr.call(callee, arguments, keywords, self._edit.loc, starred)

    def _call_method(self, name: str, arguments: list[Any], keywords: list[Any]) -> Any:
        edit = self._edit
        arguments[0] = edit.assign(arguments[0])  # a new variable, which is the object as data
        if name == "_replace":
            names, values = [n for n, _ in keywords], [value for _, value in keywords]
            return edit.call_primitive(library.replacer(names), *arguments, *values)
        if name == "sort" and "key" not in dict(keywords):
            method = edit.assign(ir.Expr.getattr(arguments[0], name, edit.loc))
            return ir.Expr.call(method, arguments[1:], keywords, edit.loc)
        function = {"sort": library.SORT_BY_KEY, **library.METHODS, **self._compiler.members}[name]
        return self._call_function(function, arguments, keywords)

    def _call_dict(self, table: dict[Any, Any], name: str, arguments: list[Any]) -> Any:
        if name in ("keys", "values", "items"):
            return self._listed(getattr(table, name)())
        function = {"__getitem__": library.look_up, "get": library.look_up_or}.get(name)
        if not function:
            self._refuse(table)
        columns = [self._listed(table), self._listed(table.values())]
        return self._call_function(function, [*columns, *arguments], [])

    def _listed(self, items: Any) -> Any:
        if not (kind := common_type([listed := list(items)])):
            self._refuse(listed)
        return self._edit.call_primitive(constant(listed, kind))

    def _construct(self, kind: Any, arguments: list[Any], keywords: list[Any]) -> Any:
        self._require_data([*arguments, *dict(keywords).values()])
        try:
            fields = kind(*arguments, **dict(keywords))
        except TypeError as fault:
            raise ObjectError(str(fault)) from None
        edit = self._edit
        items = [f if isinstance(f, ir.Var) else edit.assign(self._constant(f)) for f in fields]
        return edit.call_primitive(library.constructor(kind), *items)

    def _require_data(self, variables: Any) -> None:
        for variable in variables:
            if self._known.is_object(variable) and not _is_numbas(self._known.of(variable)):
                self._refuse(self._known.of(variable))

    def _refuse(self, value: Any) -> NoReturn:
        name = getattr(value, "__name__", type(value).__name__)
        if _module_of(value).startswith(_CHANCE):
            advice = f"`{name}` would make the rules vary. The same move must give the same state"
        elif value is print:
            advice = "Machine code cannot print. Take `@bestmove.compiled` away while you debug"
        elif isinstance(value, dict):
            advice = "A constant dict can only be indexed, searched or looped over"
        elif isinstance(value, list | tuple | set | frozenset | np.ndarray):
            advice = "A constant table must hold numbers that fit 64 bits, or tables of one type"
        elif isinstance(value, type) and not is_from_library(value):
            advice = f"Machine code cannot make a {name}. Use a NamedTuple"
        elif (
            callable(value) and not isinstance(value, Closure | MethodType) and not _is_users(value)
        ):
            advice = f"`{name}` is not available. Write it with loops and lists"
        else:
            advice = (
                "An object or a function can only be called, passed on, or asked for attributes"
            )
        raise ObjectError(advice)


def _assignments(function: Any) -> list[Any]:
    return [each for block in function.blocks.values() for each in block.find_insts(ir.Assign)]


def _hashable(value: Any) -> Any:
    return value if callable(value) and isinstance(value, type | type(len)) else None


def _module_of(value: Any) -> str:
    owner = getattr(value, "__self__", None)
    is_method = owner is not None and not isinstance(owner, ModuleType)
    return str(getattr(type(owner) if is_method else value, "__module__", ""))


def _is_users(value: Any) -> bool:
    return isinstance(value, FunctionType) and not is_from_library(value)


def _is_numbas(value: Any) -> bool:
    """Whether Numba knows it by itself, as it does `len`, `np.zeros` and `np.int8`."""
    if isinstance(value, _Intrinsic):
        return True
    value = unwrapped(value)
    if isinstance(value, ModuleType | dict | list) or _is_users(value) or value is print:
        return False
    try:
        registry.cpu_target.typing_context.resolve_value_type(value)
    except (ValueError, errors.NumbaError):
        return False
    return not _module_of(value).startswith(_CHANCE)
