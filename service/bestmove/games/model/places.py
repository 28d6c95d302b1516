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
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bestmove.protocol import Game

MOST_PLACES = 4000
_DEEPEST = 8
_MOST_ITEMS = 2048
_LONGEST_WORD = 2
"""A longer string is a row of characters."""

_Atom = str | int | bool
_Key = _Atom | tuple[_Atom | tuple[_Atom, ...], ...]
Path = tuple[str | int | tuple[_Key] | None, ...]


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
        if isinstance(value, Sequence):
            yield (*path, None), 1
        for step, part in itertools.islice(parts, _MOST_ITEMS):
            if not callable(part):
                yield from places_in(part, (*path, step))


def _parts(value: Any) -> Iterator[tuple[Any, Any]] | None:
    if isinstance(value, str):
        return enumerate(value) if len(value) > _LONGEST_WORD else None
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return zip(value._fields, value, strict=True)
    if isinstance(value, Sequence):
        return enumerate(value)
    if isinstance(value, Mapping):
        return (((key,), item) for key, item in value.items() if _is_plain(key))
    if isinstance(value, enum.Enum | float | None):
        return None
    state: Any = object.__getstate__(value)
    groups = state if isinstance(state, tuple) else [state]
    items = (item for group in groups for item in (group or {}).items())
    return ((name, part) for name, part in items if not name.startswith("__"))


def _is_plain(key: Any, depth: int = 0) -> bool:
    """Whether a model's file can hold it."""
    if isinstance(key, tuple):
        return depth < 2 and all(_is_plain(part, depth + 1) for part in key)
    return isinstance(key, str) or (isinstance(key, int) and -(2**63) <= key < 2**63)


def is_path(path: Path) -> bool:
    """Whether a state could have it. Python's own attributes would lead out of the state."""
    return len(path) <= _DEEPEST + 1 and not any(
        step.startswith("__") if isinstance(step, str) else not 0 <= step <= _MOST_ITEMS
        for step in path
        if isinstance(step, str | int)
    )


def path_text(path: Path) -> str:
    text = "state"
    for step in path:
        if step is None:
            return f"the length of {text}"
        key = step[0] if isinstance(step, tuple) else step
        text += f".{step}" if isinstance(step, str) else f"[{key!r}]"
    return text
