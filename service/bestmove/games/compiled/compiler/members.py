"""The methods and properties of named tuples and IntEnums, which are found by an object's type."""

import enum
import functools
from collections.abc import Iterable, Mapping
from types import FunctionType
from typing import Any

import numpy as np
from numba.core import types

from bestmove.games.compiled.compiler import library
from bestmove.games.compiled.compiler.emitting import Emitter, Typed, primitive
from bestmove.games.compiled.fingerprint import is_from_library, unwrapped


class Members:
    """By name, and then by class. In machine code an IntEnum is an `int`, which stands for all."""

    def __init__(self, reached: Iterable[object] = ()) -> None:
        self.methods: dict[str, dict[type, Any]] = {}
        self.properties: dict[str, dict[type, Any]] = {}
        self._fields: set[str] = set()
        for kind in reached:
            if isinstance(kind, type) and issubclass(kind, tuple | enum.IntEnum):
                self._add(kind)

    def _add(self, kind: type) -> None:
        self._fields.update(getattr(kind, "_fields", ()))
        bases = [base for base in reversed(kind.__mro__) if not is_from_library(base)]
        for name, member in {n: m for base in bases for n, m in vars(base).items()}.items():
            is_property = isinstance(member, property)
            function = unwrapped(member.fget if is_property else member)
            is_own = name[:2] != "__" and name not in ("_replace", "_asdict")
            if is_own and isinstance(function, FunctionType):
                found = (self.properties if is_property else self.methods).setdefault(name, {})
                key = int if issubclass(kind, int) else kind
                found[key] = function if found.get(key, function) is function else None

    def may_be_data(self, name: str) -> bool:
        return name in self._fields or name in self.properties or hasattr(np.ndarray, name)


def chooser(dispatchers: Mapping[type, Any]) -> Any:
    """A primitive that calls the function for an object's class, or else the one for `object`.

    It takes a tuple of arguments for each function, and the object comes first in them all.
    """

    def choose(groups: Any) -> tuple[int, Any, Any]:
        owner = groups[0][0]
        owner = owner.type if isinstance(owner, types.Optional) else owner
        kind = int if isinstance(owner, types.Integer) else getattr(owner, "instance_class", object)
        index = [*dispatchers].index(kind if kind in dispatchers else object)
        dispatcher = [*dispatchers.values()][index]
        callee = types.Dispatcher(dispatcher)
        return index, callee, callee.get_call_type(dispatcher.typingctx, tuple(groups[index]), {})

    def emit(emitter: Emitter, *groups: Typed) -> Any:
        index, callee, signature = choose([group.type for group in groups])
        arguments = [*map(emitter.cast, emitter.items(groups[index]), signature.args)]
        return emitter.context.get_function(callee, signature)(emitter.builder, arguments)

    return primitive(lambda *groups: choose(groups)[2].return_type, emit)


@functools.cache
def plain_member(name: str, count: int | None, keywords: tuple[str, ...]) -> Any:
    """A function that gets an attribute, or calls it with `count` arguments and those keywords."""
    places = [f"_{place}" for place in range(count or 0)]
    call = "" if count is None else f"({', '.join([*places, *(f'{k}={k}' for k in keywords)])})"
    source = f"lambda {', '.join(['_owner', *places, *keywords])}: _owner.{name}{call}"
    return eval(compile(source, library.__file__, "eval"), {})
