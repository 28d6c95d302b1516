"""Turns JSON and keyword arguments into request types, with errors that a person can act on."""

import codecs
import difflib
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
from bestmove.reading.fields import read_fields
from bestmove.reading.schema import types_at

Nodes = Annotated[
    int, msgspec.Meta(ge=1, le=2**63 - 1, description="The most nodes that the search may visit.")
]
TimeMs = Annotated[
    float, msgspec.Meta(gt=0, le=1e12, description="The longest time to take, in milliseconds.")
]


class Request(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of every request type, and of the objects inside them."""


R = TypeVar("R", bound=Request)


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
    """Reads a request from Python values or, with `from_text`, from flags, a query or cells."""
    if from_text:
        fields = read_fields(fields, kind)
    fields = {name: _from_numpy(value) for name, value in fields.items()}
    try:
        return msgspec.convert(fields, kind, strict=not from_text)
    except msgspec.ValidationError as fault:
        raise _explain(str(fault), kind) from None
    except UnicodeError:
        raise InvalidRequestError("The request holds text that is not valid Unicode.") from None


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, if one is near, and lists them all."""
    names = list(known)
    nearest = difflib.get_close_matches(name[:100].lower(), names, n=1)
    guess = f'Did you mean "{nearest[0]}"? ' if nearest else ""
    return f"{guess}Choose from: {', '.join(names)}." if names else "There are none."


def _from_numpy(value: Any) -> Any:
    """Makes plain Python of an array, or of a number taken from one."""
    return value.tolist() if hasattr(value, "tolist") else value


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


def _choices(kind: type[Request], path: str) -> list[str]:
    """The field names, or the fixed values, that are allowed at `path`."""
    choices: list[str] = []
    for option in types_at(kind, path):
        if isinstance(option, msgspec.inspect.StructType):
            choices += [field.encode_name for field in option.fields]
        elif isinstance(option, msgspec.inspect.LiteralType):
            choices += map(str, option.values)
    return choices
