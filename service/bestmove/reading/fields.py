"""From text to request fields, in one way for flags, query strings and the cells of a table.

A value that makes no sense for its field is passed on, and validation then says what is wrong.
"""

import contextlib
import math
import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from bestmove.errors import InvalidRequestError
from bestmove.reading.numbers import plain_number, read_number
from bestmove.reading.schema import types_at

_TRUTHS = dict.fromkeys(("yes", "y", "on"), True) | dict.fromkeys(("no", "n", "off"), False)
_WORD = re.compile(r"""[^\s,;|\[\](){}"':=]+""")
_PAIR_NAME = re.compile(r"""(?<![\w-])([^\W\d][\w-]*)["']?\s*[=:]""")
_PART_NAME = re.compile(r"(\w+)(?:\.(\w+)|\[(\w+)\])")
_LONGEST_TEXT = 100_000


def read_fields(texts: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """Each value is a string, or a list of them if its name was repeated."""
    return {name: _read(value, kind, name) for name, value in join_parts(texts).items()}


def join_parts(texts: Mapping[str, Any]) -> dict[str, Any]:
    """Makes one object of parts named as in `options.width` or `options[width]`."""
    fields: dict[str, Any] = {}
    objects: dict[str, dict[str, Any]] = {}
    for name, value in texts.items():
        if part := _PART_NAME.fullmatch(name):
            objects.setdefault(part[1], {})[part[2] or part[3]] = value
        else:
            fields[name.removesuffix("[]")] = value
    for name in fields.keys() & objects.keys():
        raise InvalidRequestError(f'Give "{name}" whole or in parts, not both.', name)
    return fields | objects


def _read(value: Any, kind: type, path: str) -> Any:
    allowed = {type(option) for option in types_at(kind, path)}
    is_object = not allowed.isdisjoint((inspect.DictType, inspect.StructType))
    if isinstance(value, dict) and is_object:
        return {name: _read(part, kind, f"{path}.{name}") for name, part in value.items()}
    if isinstance(value, list) and all(isinstance(text, str) for text in value):
        if is_object:
            pairs = {name: part for text in value for name, part in _pairs(text, path).items()}
            return _read(pairs, kind, path)
        if inspect.ListType in allowed and inspect.StrType not in allowed:
            return _read(f"[{' '.join(value)}]", kind, path)
    if not isinstance(value, str) or not allowed or len(value) > _LONGEST_TEXT:
        return value
    if inspect.StrType in allowed:
        return _notation(value) if inspect.ListType in allowed else value
    word = value.strip().lower()
    if is_object:
        return None if word == "null" else _read([value], kind, path)
    if inspect.ListType in allowed:
        words = _WORD.findall(word)
        if len(words) != 1 or "[" in word or inspect.IntType not in allowed:
            return [_read(item, kind, f"{path}[]") for item in words]
        word = words[0]
    if inspect.BoolType in allowed:
        return _TRUTHS.get(word, word)
    return word if allowed.isdisjoint((inspect.IntType, inspect.FloatType)) else _number(word, path)


def _number(word: str, path: str) -> int | float | str:
    plain = plain_number(word, path)
    if re.fullmatch(r"-?[0-9]{1,30}", plain):  # A seed has more digits than a double.
        return int(plain)
    number = read_number(plain)
    return word if number is None or math.isnan(number) else number


def _notation(text: str) -> Any:
    """A JSON list of moves or of a board's rows, or else text. Notations have brackets too."""
    with contextlib.suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        return msgspec.json.decode(text, type=list[str | int | list[str | None] | None])
    return text


def _pairs(text: str, path: str) -> dict[str, Any]:
    """An object as JSON, or typed as `width=6,height=4`."""
    with contextlib.suppress(msgspec.DecodeError, RecursionError, UnicodeError):
        return msgspec.json.decode(text, type=dict[str, Any])
    before, *pairs = _PAIR_NAME.split(text)
    if not pairs or _WORD.search(before):
        example = "depth=4,branching=3,seed=7" if path == "random" else "name=6,other=4"
        raise InvalidRequestError(f'Write "{path}" as JSON, or as {example}.', path)
    names = [name.lower() if path == "random" else name for name in pairs[::2]]
    return dict(zip(names, (" ".join(_WORD.findall(part)) for part in pairs[1::2]), strict=True))
