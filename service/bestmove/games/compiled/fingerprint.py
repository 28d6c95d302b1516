"""A hash of all that a game's machine code rests on: its code, and every value that it can reach.

Code reaches a value only by a name that it holds. So this takes each name in each function that it
finds, and looks it up in each object that it finds. That finds more than is used, and never less.
"""

import enum
import functools
import hashlib
import inspect
import io
import os
import pickle
import sys
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_STANDARD_LIBRARY = PurePath(os.__file__).parent
_PLAIN: tuple[Any, ...] = (tuple, list, dict, set, frozenset, int, float, str, bytes)
_MOST_PROPERTIES = 3
"""In a chain such as `a.b.c`. A property may make a new object that has the property again."""


def fingerprint(roots: Iterable[object], names: Iterable[str]) -> str:
    """`names` are those that are looked up from outside."""
    return hashlib.sha256(_Walk(roots, names).written.getvalue()).hexdigest()


def reached(roots: Iterable[object], names: Iterable[str]) -> list[Any]:
    """The classes, functions and other objects that the fingerprint covers."""
    return _Walk(roots, names).objects


def is_from_library(value: object) -> bool:
    """Whether a module, class or function is Python's or NumPy's, and so known by its name."""
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    module = sys.modules.get(name) if isinstance(name, str) else None
    if module is None:
        return False
    package = module.__name__.partition(".")[0]
    if package in ("numpy", "numba"):
        return True
    # A user's own module may have a name such as `pipes`, and `exec` gives its classes "builtins".
    is_users = _is_users_file(getattr(module, "__file__", None) or "")
    if package == "__main__" or package not in sys.stdlib_module_names or is_users:
        return False
    if isinstance(value, FunctionType):
        return value.__globals__ is vars(module)
    return not isinstance(value, type) or getattr(module, value.__name__, None) is value


@functools.cache
def _is_users_file(file: str) -> bool:
    return file.endswith(".py") and not PurePath(file).is_relative_to(_STANDARD_LIBRARY)


def unwrapped(value: Any) -> Any:
    """The plain function inside `numba.njit` or `functools.cache`."""
    kind = type(value)
    if kind.__name__ == "CPUDispatcher" or kind.__name__ == "_lru_cache_wrapper":
        return value.__wrapped__
    return value


class _Walk(pickle.Pickler):
    """Pickles plain data, which is quick. Any other object is given a number, and read later."""

    def __init__(self, roots: Iterable[object], names: Iterable[str]) -> None:
        self.written = io.BytesIO()
        super().__init__(self.written)
        self.objects: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._names = dict.fromkeys(names)
        self._depths: list[int] = []
        """For each object, the properties that led to it."""
        self._add(list(roots), 0)
        self._finish()

    def _add(self, value: object, depth: int) -> None:
        self.dump(value)
        self._depths += [depth] * (len(self.objects) - len(self._depths))

    def reducer_override(self, value: Any) -> Any:
        if value is str:
            return NotImplemented
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
            return str, ((value.dtype.str, value.shape, value.tobytes()),)
        if isinstance(value, np.ndarray | np.generic):
            return str, ((repr(value.dtype), value.tolist()),)
        if isinstance(value, tuple) and not hasattr(value, "__dict__"):
            return str, ((type(value), tuple(value)),)
        if isinstance(value, CodeType):
            place = (
                value.co_filename.rpartition(os.sep)[2],
                value.co_firstlineno,
                value.co_linetable,
            )
            names = value.co_names, value.co_varnames, value.co_argcount, value.co_qualname
            return str, ((value.co_code, value.co_consts, names, place),)
        if isinstance(value, MethodType):
            return str, ((value.__func__, value.__self__),)
        if isinstance(value, BuiltinMethodType) and isinstance(value.__self__, dict):
            return str, ((value.__name__, value.__self__),)
        if isinstance(value, range | slice | complex | np.dtype):
            return str, (repr(value),)
        value = unwrapped(value)
        if self._numbers.setdefault(id(value), len(self.objects)) == len(self.objects):
            self.objects.append(value)
        return str, (self._numbers[id(value)],)

    def _finish(self) -> None:
        """Each object may bring new objects and new names."""
        names_seen: list[int] = []
        while names_seen != [len(self._names)] * len(self.objects):
            for index, value in enumerate(self.objects):
                depth = self._depths[index]
                if index == len(names_seen):
                    names_seen.append(0)
                    self._add(self._contents(value), depth)
                fresh, names_seen[index] = list(self._names)[names_seen[index] :], len(self._names)
                if not fresh or (isinstance(value, FunctionType) and not vars(value)):
                    continue  # There is nothing to look up, and most objects are such functions.
                computed = [n for n in fresh if isinstance(getattr(type(value), n, None), property)]
                self._add(_attributes(value, [n for n in fresh if n not in computed]), depth)
                if computed and depth < _MOST_PROPERTIES:
                    self._add(_attributes(value, computed), depth + 1)

    def _contents(self, value: Any) -> object:
        name = getattr(value, "__name__", None) if callable(value) else None
        if isinstance(value, FunctionType) and not is_from_library(value):
            names = dict.fromkeys(_names_in(value.__code__))
            self._names |= names
            used = [(each, value.__globals__[each]) for each in names if each in value.__globals__]
            cells = [_held_by(cell) for cell in value.__closure__ or ()]
            return value.__code__, value.__defaults__, value.__kwdefaults__, used, cells
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, type):
            bases = () if is_from_library(value) else value.__mro__[1:]
            parts = [getattr(value, part, None) for part in ("_fields", "_field_defaults")]
            members = [*getattr(value, "__members__", {}).items()]
            return value.__module__, name, bases, parts, members
        if isinstance(value, enum.Enum):
            return type(value), value.value
        for plain in _PLAIN:
            if isinstance(value, plain):
                return type(value), plain(value)
        return type(value), name, getattr(value, "__module__", None)


def _attributes(owner: Any, names: list[str]) -> list[tuple[str, object]]:
    """Of a library, only its numbers."""
    if callable(owner) and is_from_library(owner):
        return []
    if inspect.ismodule(owner) and is_from_library(owner):
        return [(n, vars(owner)[n]) for n in names if isinstance(vars(owner).get(n), int | float)]
    found = []
    for name in names:
        try:
            if not name.startswith("__"):
                value = getattr(owner, name)
                found.append((name, value.fget if isinstance(value, property) else value))
        except Exception:  # Most names are another object's, and a property may fail.
            pass
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _held_by(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None
