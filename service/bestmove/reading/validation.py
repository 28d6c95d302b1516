"""Turns JSON and keyword arguments into request types, with errors that a person can act on."""

import codecs
import difflib
import functools
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

import msgspec

from bestmove.errors import (
    Error,
    InvalidRequestError,
    MalformedBodyError,
    TooLargeError,
    UnknownFieldError,
)

Nodes = Annotated[
    int, msgspec.Meta(ge=1, le=2**63 - 1, description="The most nodes that the search may visit.")
]
TimeMs = Annotated[
    float, msgspec.Meta(gt=0, le=1e12, description="The longest time to take, in milliseconds.")
]


class Request(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of every request type, and of the objects inside them."""


R = TypeVar("R", bound=Request)

_TRUTHS = {"yes": True, "on": True, "no": False, "off": False}


def decode(body: bytes, kind: type[R]) -> R:
    """Reads a request from JSON."""
    try:
        return msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=kind)
    except msgspec.ValidationError as fault:
        raise _explain(str(fault), kind) from None
    except UnicodeError:
        raise MalformedBodyError("The request is not valid UTF-8.") from None
    except msgspec.DecodeError as fault:
        raise MalformedBodyError(f"The request is not valid JSON in UTF-8: {fault}.") from None
    except RecursionError:
        raise TooLargeError("The request is nested too deeply.") from None


def convert(fields: Mapping[str, Any], kind: type[R], *, from_text: bool = False) -> R:
    """Reads a request from Python values or, with `from_text`, from a query or a CSV row."""
    if from_text:
        fields = {name: _from_text(value, kind, name) for name, value in fields.items()}
    else:
        fields = {name: _from_numpy(value) for name, value in fields.items()}
    try:
        return msgspec.convert(fields, kind, strict=not from_text)
    except msgspec.ValidationError as fault:
        raise _explain(str(fault), kind) from None
    except UnicodeError:
        raise InvalidRequestError("The request holds text that is not valid Unicode.") from None


def read_pairs(text: str, field: str) -> dict[str, str]:
    """Reads an object typed as `width=6,height=4`."""
    pairs = [pair.split("=") for pair in re.split(r"[\s,;]+", re.sub(r" ?= ?", "=", text))]
    if any(len(pair) != 2 for pair in pairs):
        raise InvalidRequestError(f'Write "{field}" as JSON, or as name=6,other=4.', field)
    return dict(pairs)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, if one is near, and lists them all."""
    names = list(known)
    nearest = difflib.get_close_matches(name[:100].lower(), names, n=1)
    guess = f'Did you mean "{nearest[0]}"? ' if nearest else ""
    return f"{guess}Choose from: {', '.join(names)}." if names else "There are none."


def _from_numpy(value: Any) -> Any:
    """Makes plain Python of an array, or of a number taken from one."""
    return value.tolist() if hasattr(value, "tolist") else value


def _from_text(value: Any, kind: type[Request], name: str) -> Any:
    """Tidies a typed word, number or object, where msgspec's lax mode alone would refuse it."""
    if not isinstance(value, str):
        return _from_numpy(value)
    word, types = value.strip().lower(), _types_at(kind, name)
    if any(isinstance(option, msgspec.inspect.StrType) for option in types):
        return value
    if any(isinstance(option, msgspec.inspect.BoolType) for option in types):
        return _TRUTHS.get(word, word)
    if any(isinstance(option, msgspec.inspect.IntType) for option in types):
        return int(word) if re.fullmatch(r"[-+]?[0-9]{1,30}", word) else word
    if any(isinstance(option, msgspec.inspect.FloatType) for option in types):
        return float(word) if re.fullmatch(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)", word) else word
    if any(isinstance(option, msgspec.inspect.DictType) for option in types):
        return read_pairs(value.strip(), name)
    if any(isinstance(option, msgspec.inspect.LiteralType) for option in types):
        return word
    return value


def _explain(message: str, kind: type[Request]) -> Error:
    """Rewrites a message from msgspec, such as "Expected `int` >= 1 - at `$.depth`"."""
    problem, found, place = message.rpartition(" - at `$")
    problem, path = (problem, place.strip(".`")) if found else (message, "")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        name = unknown[1][:100]
        field = f"{path}.{name}" if path else name
        advice = suggest(name, _choices(kind, path))
        return UnknownFieldError(f'Unknown field "{field}". {advice}', field)
    if choice := re.fullmatch(r"Invalid enum value '?(.*?)'?", problem, re.DOTALL):
        advice = suggest(choice[1], _choices(kind, path))
        return InvalidRequestError(f'"{path}" cannot be "{choice[1][:100]}". {advice}', path)
    problem = problem[:1].lower() + problem[1:].replace("`", "")
    if not path:
        return InvalidRequestError(f"The request is invalid: {problem}.")
    return InvalidRequestError(f'"{path}" is invalid: {problem}.', path)


@functools.lru_cache(maxsize=256)
def _types_at(kind: type[Request], path: str) -> list[msgspec.inspect.Type]:
    types = [msgspec.inspect.type_info(kind)]
    for name in re.findall(r"[A-Za-z_]\w*", path):
        types = [
            option
            for parent in types
            if isinstance(parent, msgspec.inspect.StructType)
            for field in parent.fields
            if field.encode_name == name
            for option in plain_types(field.type)
        ]
    return types


def _choices(kind: type[Request], path: str) -> list[str]:
    """The field names, or the fixed values, that are allowed at `path`."""
    choices: list[str] = []
    for option in _types_at(kind, path):
        if isinstance(option, msgspec.inspect.StructType):
            choices += [field.encode_name for field in option.fields]
        elif isinstance(option, msgspec.inspect.LiteralType):
            choices += map(str, option.values)
    return choices


def plain_types(info: msgspec.inspect.Type) -> list[msgspec.inspect.Type]:
    """The plain types inside annotations, unions and lists."""
    if isinstance(info, msgspec.inspect.Metadata):
        return plain_types(info.type)
    if isinstance(info, msgspec.inspect.UnionType):
        return [option for member in info.types for option in plain_types(member)]
    if isinstance(info, msgspec.inspect.CollectionType):
        return plain_types(info.item_type)
    return [info]
