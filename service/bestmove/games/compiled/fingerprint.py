"""A hash of all that a game's machine code rests on: its code, and every value that it can reach.

Code reaches a value only by a name that it holds. So this takes each name in each function that it
finds, and looks it up in each object that it finds. That finds more than is used, and never less.
"""

import enum
import hashlib
import inspect
import io
import pickle
import sys
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba"} - {"__main__"}


def fingerprint(roots: Iterable[object], names: Iterable[str]) -> str:
    """`names` are those that are looked up from outside."""
    written = io.BytesIO()
    walk = _Walk(written, names)
    walk.dump(list(roots))
    walk.finish()
    return hashlib.sha256(written.getvalue()).hexdigest()


def is_from_library(value: object) -> bool:
    """Whether a module, class or function is Python's or NumPy's, and so known by its name."""
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    module = sys.modules.get(name) if isinstance(name, str) else None
    if module is None or module.__name__.partition(".")[0] not in _LIBRARIES:
        return False
    # A user's own module may have a name such as `code`, and `exec` gives its classes "builtins".
    if isinstance(value, FunctionType):
        return value.__globals__ is vars(module) or module.__name__.startswith("num")
    return not isinstance(value, type) or getattr(module, value.__name__, None) is value


def unwrapped(value: Any) -> Any:
    """The plain function inside `numba.njit` or `functools.cache`."""
    kind = type(value)
    if kind.__name__ == "CPUDispatcher" or kind.__name__ == "_lru_cache_wrapper":
        return value.__wrapped__
    return value


class _Walk(pickle.Pickler):
    """Pickles plain data, which is quick. Any other object is given a number, and read later."""

    def __init__(self, file: io.BytesIO, names: Iterable[str]) -> None:
        super().__init__(file)
        self._objects: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._names = dict.fromkeys(names)

    def reducer_override(self, value: Any) -> Any:
        if value is str:
            return NotImplemented
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
            return str, ((value.dtype.str, value.shape, value.tobytes()),)
        if isinstance(value, CodeType):
            place = PurePath(value.co_filename).name, value.co_firstlineno, value.co_linetable
            names = value.co_names, value.co_varnames, value.co_argcount, value.co_qualname
            return str, ((value.co_code, value.co_consts, names, place),)
        if isinstance(value, MethodType):
            return str, ((value.__func__, value.__self__),)
        if isinstance(value, range):
            return str, (repr(value),)
        value = unwrapped(value)
        if self._numbers.setdefault(id(value), len(self._objects)) == len(self._objects):
            self._objects.append(value)
        return str, (self._numbers[id(value)],)

    def finish(self) -> None:
        """Each object may bring new objects and new names."""
        names_seen: list[int] = []
        while names_seen != [len(self._names)] * len(self._objects):
            for index, value in enumerate(self._objects):
                if index == len(names_seen):
                    names_seen.append(0)
                    self.dump(self._contents(value))
                fresh, names_seen[index] = list(self._names)[names_seen[index] :], len(self._names)
                self.dump(list(_attributes(value, fresh)))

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
            return value.__module__, name, bases, getattr(value, "_field_defaults", None)
        if isinstance(value, enum.Enum):
            return type(value), value.value
        for plain in (tuple, list, dict, set, frozenset):
            if isinstance(value, plain):
                return type(value), getattr(value, "_fields", None), plain(value)
        for number in (int, float):
            if isinstance(value, number):
                return number(value)
        return type(value), name, getattr(value, "__module__", None)


def _attributes(owner: Any, names: list[str]) -> Iterator[tuple[str, object]]:
    if (inspect.ismodule(owner) or callable(owner)) and is_from_library(owner):
        return
    for name in names:
        try:
            if not name.startswith("__"):
                value = getattr(owner, name)
                yield name, value.fget if isinstance(value, property) else value
        except Exception:  # Most names are another object's, and a property may fail.
            pass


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
