"""Values that may be nested deeper than Python can recurse, and their JSON."""

import json
import math
import numbers
import re
from collections.abc import Callable, Generator, Iterator, Mapping
from decimal import Decimal
from typing import Any, TypeVar, cast

import msgspec

from bestmove.errors import Error, InvalidTreeError, TooLargeError

MAX_DEPTH = 2000
MAX_NESTING = 2 * MAX_DEPTH + 2
"""A level of named nodes nests twice: an object, and its list of children."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\s\[\]{},:]+')


T = TypeVar("T")
Recursion = Generator[Any, Any, T]
"""A function that calls itself as `result = yield itself(...)`, and is run by `recurse`."""


def recurse(call: Recursion[T]) -> T:
    """Runs a recursion without using Python's stack."""
    calls = [call]
    result: Any = None
    while calls:
        try:
            calls.append(calls[-1].send(result))
            result = None
        except StopIteration as done:
            calls.pop()
            result = done.value
        if len(calls) > 2 * MAX_NESTING:
            raise too_deep()
    return cast(T, result)


def untimed() -> None:
    """The `tick` of work that has no time limit."""


def too_deep() -> TooLargeError:
    return TooLargeError(f"A tree may be at most {MAX_DEPTH:,} levels deep.", "tree")


def write_json(value: object, tick: Callable[[], None] = untimed) -> bytes:
    """Like a JSON encoder, but infinities and NaN are written by name, and arrays are lists."""
    try:
        try:
            text = _ENCODER.encode(value)
        except RecursionError:
            return _write_stepwise(value, tick)
        # msgspec writes every number that is not finite as null.
        return (
            _write_stepwise(value, tick) if b"null" in text and not isinstance(value, str) else text
        )
    except UnicodeError:
        raise InvalidTreeError("The tree holds text that is not valid Unicode.", "tree") from None
    except (TypeError, ValueError, OverflowError) as fault:
        if isinstance(fault, Error):
            raise
        raise InvalidTreeError(f"The tree cannot be read: {fault}.", "tree") from None


def read_json(text: msgspec.Raw | bytes) -> Any:
    """The value of JSON that is well formed, apart from infinities and NaN written by name."""
    try:
        return msgspec.json.decode(text)
    except (RecursionError, msgspec.DecodeError):
        return _read_stepwise(bytes(text).decode())


def _plain(value: object) -> object:
    """The built-in form of a NumPy array, a fraction, a range and the like."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} is no number, list or node")


_ENCODER = msgspec.json.Encoder(enc_hook=_plain, decimal_format="number")


def _write_stepwise(root: object, tick: Callable[[], None]) -> bytes:
    text = bytearray()
    stack = [(iter([(b"", root)]), b"")]
    while stack:
        members, closer = stack[-1]
        for prefix, member in members:
            tick()
            text += prefix
            value = member.tolist() if hasattr(member, "tolist") else member
            if isinstance(value, Mapping | list | tuple):
                opener, closer = (b"{", b"}") if isinstance(value, Mapping) else (b"[", b"]")
                text += opener
                stack.append((_members(value), closer))
                break
            if isinstance(value, float | Decimal) and not math.isfinite(value):
                text += json.dumps(float(value)).encode()
            else:
                text += _ENCODER.encode(value)
        else:
            text += closer
            stack.pop()
        if len(stack) > MAX_NESTING:
            raise too_deep()
    return bytes(text)


def _members(value: Mapping[Any, Any] | list[Any] | tuple[Any, ...]) -> Iterator[tuple[bytes, Any]]:
    """Each member of a container, with the text that goes before it."""
    for index, item in enumerate(value):
        comma = b"," if index else b""
        if isinstance(value, Mapping):
            yield comma + _ENCODER.encode(str(item)) + b":", value[item]
        else:
            yield comma, item


def _read_stepwise(text: str) -> Any:
    stack: list[list[Any]] = [[]]
    for token in _TOKEN.findall(text):
        if token in ("[", "{"):
            stack.append([])
        elif token in ("]", "}"):
            items = stack.pop()
            is_list = token == "]"
            stack[-1].append(items if is_list else dict(zip(items[::2], items[1::2], strict=True)))
        else:
            stack[-1].append(json.loads(token))
    return stack[0][0]
