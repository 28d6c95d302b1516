"""Takes the objects out of a function, so that Numba sees only data and calls."""

import contextlib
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
from bestmove.games.compiled.compiler.bytecode import without_handlers
from bestmove.games.compiled.compiler.constants import common_type, constant
from bestmove.games.compiled.compiler.editing import Editor, is_operation
from bestmove.games.compiled.compiler.knowing import (
    BINARY,
    UNKNOWN,
    Closure,
    Knowledge,
    Method,
    Same,
)
from bestmove.games.compiled.compiler.members import Members, chooser, plain_member
from bestmove.games.compiled.fingerprint import is_from_library, unwrapped

_CHANCE = ("random", "_random", "numpy.random", "secrets", "time")
_DTYPES = {int: np.int64, float: np.float64, bool: np.bool_}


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
    sees_members: bool = True

    @property
    def code(self) -> Any:
        return self.function.code if isinstance(self.function, Closure) else self.function.__code__

    def copy_of_function(self) -> FunctionType:
        """Numba tells recursion by the function's identity, so each routine needs its own.

        Numba mixes up arguments that are keyword-only, so the copy has none.
        """
        old = self.function
        if isinstance(old, Closure):
            cells = tuple(CellType(None) for _ in old.code.co_freevars)
            return FunctionType(old.code, old.globals.value, closure=cells)
        code = without_handlers(old.__code__)
        defaults = None if code.co_kwonlyargcount else old.__defaults__
        count = code.co_argcount + code.co_kwonlyargcount
        code = code.replace(co_argcount=count, co_kwonlyargcount=0)
        return FunctionType(code, old.__globals__, None, defaults, old.__closure__)


class Compiler(Protocol):
    members: Members

    def dispatcher(self, routine: Routine) -> Any: ...


class Folding:
    def __init__(self, editor: Editor, routine: Routine, compiler: Compiler) -> None:
        self._edit, self._routine, self._compiler = editor, routine, compiler
        self._members = compiler.members if routine.sees_members else Members()
        self._is_closure = isinstance(routine.function, Closure)
        self._captured: Any = None
        captured = getattr(routine.function, "known", ())
        self._known = Knowledge(
            editor.function,
            {place: same.value for place, same in routine.known},
            {place: same.value for place, same in captured} if self._is_closure else None,
            self._is_method,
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

    def _is_method(self, name: str, is_called: bool) -> bool:
        is_ours = name == "_replace" or name in library.METHODS or name in self._members.methods
        return is_ours and (is_called or not self._members.may_be_data(name))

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
            return source.args[0] if value is BINARY else source.value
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
        if is_operation(source, "getattr") and source.attr in self._members.properties:
            plain = plain_member(source.attr, None, ())
            return self._call_member(self._members.properties[source.attr], plain, [source.value])
        if is_operation(source, "getattr") and source.attr == "flat":
            return edit.call(library.flat, source.value)
        if is_operation(source, "unary") and source.fn is operator.not_:
            self._require_data([source.value])
            return ir.Expr.unary(source.fn, edit.call(bool, source.value), edit.loc)
        table = known.of(source.value) if is_operation(source, "getiter") else None
        if isinstance(table, dict | enum.EnumType):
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
            return self._call_method(callee.name, call)
        if isinstance(callee, type) and issubclass(callee, enum.IntEnum):
            values = self._listed(callee)
            return self._call_function(library.look_up, [values, values, *arguments], [])
        if isinstance(owner := getattr(callee, "__self__", None), dict):
            return self._call_dict(owner, callee.__name__, arguments)
        if isinstance(callee, type) and hasattr(callee, "_fields") and not call.vararg:
            return self._construct(callee, arguments, keywords)
        is_librarys = callable(callee) and is_from_library(callee) and not call.vararg
        if is_librarys and (function := library.find(library.FUNCTIONS, callee, call)):
            if function in library.TYPED_BY_NUMBA:
                return self._edit.call(function, *arguments)
            return self._call_function(function, arguments, keywords)
        if isinstance(callee, MethodType) and _is_users(function := unwrapped(callee.__func__)):
            arguments.insert(0, self._edit.constant(None))
            return self._call_function(function, arguments, keywords, call.vararg, callee.__self__)
        if isinstance(callee, Closure):
            if not arguments:
                raise ObjectError(
                    "Move the inner function out of the method, and pass what it needs"
                )
            arguments[0] = self._edit.group(arguments[0], call.func)
            return self._call_function(callee, arguments, keywords)
        if _is_users(callee):
            return self._call_function(callee, arguments, keywords, call.vararg)
        if _is_numbas(callee):
            call.func = self._edit.external(callee)
        if callee is not isinstance:
            call.args = [self._as_dtype(each) for each in arguments]
            call.kws = [(name, self._as_dtype(each)) for name, each in keywords]
        self._require_data(call.list_vars())
        return call

    def _as_dtype(self, variable: Any) -> Any:
        """Numba does not take `dtype=int`."""
        value = self._known.of(variable)
        is_dtype = isinstance(value, type) and value in _DTYPES
        return self._edit.external(_DTYPES[value]) if is_dtype else variable

    def _call_function(
        self,
        function: Any,
        arguments: Any,
        keywords: Any,
        starred: Any = None,
        owner: Any = UNKNOWN,
    ) -> Any:
        if isinstance(function, FunctionType) and not starred:
            arguments, keywords = self._bind(function, arguments, keywords), []
        routine = self._routine_for(function, arguments, owner)
        callee = self._edit.external(self._compiler.dispatcher(routine))
        return ir.Expr.call(callee, arguments, keywords, self._edit.loc, starred)

    def _bind(self, function: FunctionType, arguments: Any, keywords: Any) -> list[Any]:
        """A variable for each parameter, those with defaults too."""
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            bound = signature.bind(*arguments, **dict(keywords))
        except TypeError as fault:
            raise ObjectError(f"The call does not fit {function.__name__}(): {fault}") from None
        bound.apply_defaults()
        return [self._variable(each) for each in (*bound.args, *bound.kwargs.values())]

    def _variable(self, value: Any) -> Any:
        if isinstance(value, ir.Var):
            return value
        return self._known.note(self._edit.assign(self._constant(value)), value)

    def _routine_for(self, function: Any, arguments: list[Any], owner: Any = UNKNOWN) -> Routine:
        of, is_object = self._known.of, self._known.is_object
        known = {place: Same(of(each)) for place, each in enumerate(arguments) if is_object(each)}
        if owner is not UNKNOWN:
            known[0] = Same(owner)
        return Routine(function, frozenset(known.items()))

    def _call_method(self, name: str, call: Any) -> Any:
        edit, keywords = self._edit, list(call.kws)
        arguments = [edit.assign(call.func), *call.args]  # A new variable is the object as data.
        if name == "_replace":
            names, values = [n for n, _ in keywords], [value for _, value in keywords]
            return edit.call_primitive(library.replacer(names), *arguments, *values)
        if name == "count of digits" and [*map(self._known.of, call.args)] == ["1"]:
            return self._call_function(library.bit_count, arguments[:1], [])
        if name in self._members.methods and not call.vararg:
            plain = plain_member(name, len(call.args), tuple(dict(keywords)))
            return self._call_member(self._members.methods[name], plain, arguments, keywords)
        if function := library.find(library.METHODS, name, call):
            return self._call_function(function, arguments, keywords)
        if not name.isidentifier():
            self._refuse(BINARY)
        call.func = edit.assign(ir.Expr.getattr(arguments[0], name, edit.loc))
        self._require_data(call.list_vars())
        return call

    def _call_member(
        self, functions: dict[type, Any], plain: Any, arguments: list[Any], keywords: Any = ()
    ) -> Any:
        """Only the object's type will tell whose member it is. `plain` is for all other types."""
        own: Any = self._routine.function
        if [*functions.values()] == [own] and not self._members.may_be_data(own.__name__):
            return self._call_function(own, arguments, keywords)  # Numba must see a recursion.
        dispatchers, groups = {}, []
        for kind, function in {**functions, object: plain}.items():
            with contextlib.suppress(ObjectError):  # Another class's may take other arguments.
                if function:
                    bound = self._bind(function, arguments, keywords)
                    routine = self._routine_for(function, bound)
                    routine = dataclasses.replace(routine, sees_members=function is not plain)
                    dispatchers[kind] = self._compiler.dispatcher(routine)
                    groups.append(self._edit.group(*bound))
        return self._edit.call_primitive(chooser(dispatchers), *groups)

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
        return self._edit.call_primitive(library.constructor(kind), *map(self._variable, fields))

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
        elif value is BINARY:
            advice = "Machine code has no text. Use `bit_count()`, `bit_length()` and shifts"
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
