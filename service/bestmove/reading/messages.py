"""Says in a user's words what msgspec found wrong with a request."""

import difflib
import re
from collections.abc import Iterable

from msgspec import inspect

from bestmove.errors import Error, InvalidRequestError, UnknownFieldError
from bestmove.reading.schema import types_at

_PLACE = re.compile(r" - at `(?:key` in `)?\$\.?([^`]*)`$")
_GOT = {
    "str": "text",
    "int": "a number",
    "float": "a decimal number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
# An upper limit from here on only keeps a number within its C++ type, and few need to hear of it.
_HUGE = 2**31 - 1


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, if one is near, and lists them all."""
    names = list(known)
    nearest = difflib.get_close_matches(name[:100].lower(), names, n=1)
    guess = f'Did you mean "{nearest[0]}"? ' if nearest else ""
    return f"{guess}Choose from: {', '.join(names)}." if names else "There are none."


def explain(message: str, kind: type) -> Error:
    """Rewrites a message such as "Expected `int` >= 1 - at `$.depth`"."""
    message = message if len(message) < 600 else message[:300] + message[-300:]
    place = _PLACE.search(message)
    problem, path = (message[: place.start()], place[1]) if place else (message, "")
    allowed = types_at(kind, path)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        name = unknown[1][:100]
        field = f"{path}.{name}" if path else name
        return UnknownFieldError(
            f'Unknown field "{field}". {suggest(name, _names(allowed))}', field
        )
    subject = f'"{path}"' if path else "The request"
    if path.endswith("[...]"):
        path = path.removesuffix("[...]")
        subject = f'Each value in "{path}"'
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return InvalidRequestError(f'{subject} needs "{missing[1]}".', path or None)
    choice = re.fullmatch(r"Invalid enum value '?(.*?)'?", problem, re.DOTALL)
    if choice and all(isinstance(t, inspect.LiteralType | inspect.NoneType) for t in allowed):
        advice = suggest(choice[1], _names(allowed))
        return InvalidRequestError(f'{subject} cannot be "{choice[1][:100]}". {advice}', path)
    if "`key` in" in message:
        return InvalidRequestError(f"The names in {subject} must be text.", path or None)
    is_too_large = "<=" in problem or "out of range" in problem
    if any(isinstance(option, inspect.FloatType) for option in allowed):
        allowed = [option for option in allowed if not isinstance(option, inspect.IntType)]
    wanted = " or ".join(filter(None, (_describe(option, is_too_large) for option in allowed)))
    got = f'"{choice[1][:100]}"' if choice else _GOT.get(problem.rpartition("got `")[2][:-1])
    detail = f"{subject} must be {wanted or 'a JSON value'}{f', not {got}' if got else ''}."
    return InvalidRequestError(detail, path or None)


def _names(allowed: list[inspect.Type]) -> Iterable[str]:
    """The field names, or the fixed values, among these types."""
    for option in allowed:
        if isinstance(option, inspect.StructType):
            yield from (field.encode_name for field in option.fields)
        elif isinstance(option, inspect.LiteralType):
            yield from map(str, option.values)


def _describe(option: inspect.Type, is_too_large: bool) -> str | None:
    match option:
        case inspect.IntType():
            return "a whole number" + _range(option, is_too_large)
        case inspect.FloatType():
            return "a number" + _range(option, is_too_large)
        case inspect.StrType(max_length=most):
            return f"text of up to {most:,} characters" if most and is_too_large else "text"
        case inspect.ListType(min_length=least, max_length=most):
            is_told = most and (least or is_too_large)
            return f"a list of {least or 'up'} to {most:,} items" if is_told else "a list"
        case inspect.LiteralType(values=values):
            return " or ".join(f'"{value}"' for value in values)
        case inspect.BoolType():
            return "true or false"
        case inspect.StructType() | inspect.DictType():
            return "an object with named fields"
    return None


def _range(number: inspect.IntType | inspect.FloatType, is_too_large: bool) -> str:
    most = int(number.le) if number.le and (number.le < _HUGE or is_too_large) else None
    if number.gt is not None:
        return f" above {number.gt:g}" + (f", up to {most:,}" if most else "")
    if number.ge is None:
        return ""
    return f" from {number.ge:,} to {most:,}" if most else f" of at least {number.ge:,}"
