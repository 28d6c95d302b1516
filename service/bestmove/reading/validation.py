"""Turns JSON and keyword arguments into request types, with errors that a person can act on."""

import codecs
import contextlib
import functools
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Raw, inspect

from bestmove.errors import InvalidRequestError, MalformedBodyError, TooLargeError
from bestmove.reading.fields import read_fields
from bestmove.reading.messages import explain
from bestmove.reading.messages import suggest as suggest
from bestmove.reading.schema import types_at

MAX_FIELD_BYTES = 2**20
"""The most JSON in any field but a tree. No legal value comes near it."""

Nodes = Annotated[
    int, msgspec.Meta(ge=1, le=2**63 - 1, description="The most nodes that the search may visit.")
]
TimeMs = Annotated[
    float, msgspec.Meta(gt=0, le=1e12, description="The longest time to take, in milliseconds.")
]


class Request(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of every request type, and of the objects inside them."""


R = TypeVar("R", bound=Request)

_decode_any = msgspec.json.Decoder(float_hook=float).decode  # The hook lets 1e999 through as inf.


def decode(body: bytes, kind: type[R]) -> R:
    """Reads a request from JSON."""
    body = check_sizes(body.removeprefix(codecs.BOM_UTF8), kind)
    with _explaining(kind):
        try:
            return msgspec.json.decode(body, type=kind)
        except msgspec.ValidationError as fault:
            if "got `float`" not in str(fault):
                raise
        fields = {
            name: raw if _holds(kind, name, inspect.RawType) else _decode_any(raw)
            for name, raw in _split(body, kind).items()
        }
    return convert(fields, kind)


def convert(fields: Mapping[str, Any], kind: type[R], *, from_text: bool = False) -> R:
    """Reads a request from Python values or, with `from_text`, from flags, a query or cells."""
    plain = read_fields(fields, kind) if from_text else fields
    plain = {name: _from_numpy(value) for name, value in plain.items()}
    with _explaining(kind):
        try:
            return msgspec.convert(plain, kind, strict=not from_text)
        except msgspec.ValidationError as fault:
            if "got `float`" not in str(fault):
                raise
        return msgspec.convert(_with_whole_numbers(plain, kind, ""), kind, strict=not from_text)


def check_sizes(body: bytes, kind: type[Request]) -> bytes:
    """Refuses a long field unread: as Python objects, a list takes twenty times its text's size.

    What comes back is the same request, and is safe to decode.
    """
    if len(body) <= MAX_FIELD_BYTES:
        return body
    with _explaining(kind):
        fields = _split(body, kind)
    for name, raw in fields.items():
        is_free_text = _holds(kind, name, inspect.AnyType) and memoryview(raw)[0] == ord('"')
        if len(raw) > MAX_FIELD_BYTES and not (is_free_text or _holds(kind, name, inspect.RawType)):
            raise TooLargeError(f'"{name}" is too long: it may take 1 MB of JSON.', name)
    return msgspec.json.encode(fields)  # A name that was given twice now comes once.


@contextlib.contextmanager
def _explaining(kind: type[Request]) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as fault:
        raise explain(str(fault), kind) from None
    except UnicodeEncodeError:
        raise InvalidRequestError("The request holds text that is not valid Unicode.") from None
    except UnicodeError:
        raise MalformedBodyError("The request is not valid UTF-8.") from None
    except msgspec.DecodeError as fault:
        raise MalformedBodyError(f"The request is not valid JSON in UTF-8: {fault}.") from None
    except RecursionError:
        raise TooLargeError("The request is nested too deeply.") from None


def _split(body: bytes, kind: type[Request]) -> dict[str, Raw]:
    """Each field's JSON, without copying it."""
    fields = msgspec.structs.asdict(msgspec.json.decode(body, type=_undecoded(kind)))
    return {name: raw for name, raw in fields.items() if raw is not UNSET}


@functools.cache
def _undecoded(kind: type[Request]) -> type[msgspec.Struct]:
    fields = [(name, Raw, UNSET) for name in kind.__struct_fields__]
    is_strict = kind.__struct_config__.forbid_unknown_fields
    return msgspec.defstruct("Undecoded", fields, forbid_unknown_fields=is_strict)


def _holds(kind: type[Request], path: str, wanted: type[inspect.Type]) -> bool:
    return any(isinstance(option, wanted) for option in types_at(kind, path))


def _with_whole_numbers(value: Any, kind: type[Request], path: str) -> Any:
    """Reads 2.0 as 2 where a fraction is not allowed. Many programs write every number so."""
    if isinstance(value, float) and value.is_integer():
        is_whole = _holds(kind, path, inspect.IntType) and not _holds(kind, path, inspect.FloatType)
        return int(value) if is_whole else value
    if isinstance(value, Mapping) and types_at(kind, path):
        return {n: _with_whole_numbers(part, kind, f"{path}.{n}") for n, part in value.items()}
    if isinstance(value, list | tuple) and types_at(kind, path):
        return [_with_whole_numbers(item, kind, f"{path}[]") for item in value]
    return value


def _from_numpy(value: Any) -> Any:
    """Makes plain Python of an array, or of a number taken from one."""
    return value.tolist() if hasattr(value, "tolist") else value
