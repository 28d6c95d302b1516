"""The places in a state that hold numbers, or other plain values.

A path leads from the state to one of them, by steps of four kinds:

| step     | leads to                                                |
|----------|---------------------------------------------------------|
| "name"   | an attribute                                            |
| 3        | an item of a sequence or an array, or a bit of a number |
| (key,)   | a dict's item, or whether a set has the key             |
| None     | the length                                              |
"""

import enum
import itertools
from collections.abc import Iterator
from typing import Any

from bestmove.protocol import Game

Path = tuple[Any, ...]

_DEEPEST = 8
_MOST_ITEMS = 1024
_LONGEST_WORD = 2
"""A longer string is a row of characters."""


def observe(rules: Game[Any, Any], state: Any) -> Any:
    """What the network is shown of a state. An adapter may know better than its attributes."""
    view = getattr(rules, "_observation", None)
    return view(state) if view else state


def places_in(value: Any, path: Path = ()) -> Iterator[tuple[Path, int]]:
    """Each path, and how many bits it has if it leads to a whole number."""
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, int):
        yield path, max(1, value.bit_length())
    elif isinstance(value, set | frozenset):
        yield from (((*path, (key,)), 1) for key in value if _is_plain(key))
    elif (parts := _parts(value)) is None:
        yield path, 0
    elif len(path) < _DEEPEST:
        if isinstance(value, tuple | list | str | bytes | bytearray):
            yield (*path, None), 1
        for step, part in itertools.islice(parts, _MOST_ITEMS):
            if not callable(part):
                yield from places_in(part, (*path, step))


def _parts(value: Any) -> Iterator[tuple[Any, Any]] | None:
    if isinstance(value, str):
        return enumerate(value) if len(value) > _LONGEST_WORD else None
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return zip(value._fields, value, strict=True)
    if isinstance(value, tuple | list | bytes | bytearray):
        return enumerate(value)
    if isinstance(value, dict):
        return (((key,), item) for key, item in value.items() if _is_plain(key))
    if isinstance(value, enum.Enum | float | None):
        return None
    state: Any = object.__getstate__(value)
    groups = state if isinstance(state, tuple) else [state]
    return (item for group in groups for item in (group or {}).items())


def _is_plain(key: Any) -> bool:
    """Whether a model's file can hold it."""
    if isinstance(key, tuple):
        return all(map(_is_plain, key))
    return isinstance(key, str) or (isinstance(key, int) and -(2**63) <= key < 2**63)


def frozen(path: Any) -> Any:
    """A path as it was before a file turned its tuples into lists."""
    return tuple(map(frozen, path)) if isinstance(path, list | tuple) else path


def path_text(path: Path) -> str:
    text = "state"
    for step in path:
        if step is None:
            return f"the length of {text}"
        key = step[0] if isinstance(step, tuple) else step
        text += f".{step}" if isinstance(step, str) else f"[{key!r}]"
    return text
