"""Reads a request's fields from a query string."""

import re
from typing import Any
from urllib.parse import parse_qs

import msgspec

from bestmove.errors import InvalidRequestError

_NESTED_NAME = re.compile(r"(\w+)(?:\.(\w+)|\[(\w+)\])")


def read_query(query: str) -> dict[str, Any]:
    """The fields, for `convert(..., from_text=True)`.

    A list is a repeated name, or JSON. An object is `options.width=6`, `options[width]=6`, or JSON.
    An empty value is no value, as an empty box in a form is.
    """
    fields: dict[str, Any] = {}
    objects: dict[str, dict[str, Any]] = {}
    for name, texts in _split(query).items():
        value = _value(texts[0]) if len(texts) == 1 else texts
        if nested := _NESTED_NAME.fullmatch(name):
            objects.setdefault(nested[1], {})[nested[2] or nested[3]] = value
        else:
            fields[name.removesuffix("[]")] = value
    for name in fields.keys() & objects.keys():
        raise InvalidRequestError(f'The query gives "{name}" both whole and in parts.', name)
    return fields | objects


def refuse_query(query: str) -> None:
    """Fields in the query beside a JSON body would otherwise be lost without a word."""
    if query:
        raise InvalidRequestError("With a JSON body, put every field in it and none in the query.")


def _split(query: str) -> dict[str, list[str]]:
    try:
        # WSGI hands over raw bytes as Latin-1. A bare name, as in `?solve`, means true.
        pairs = query.encode("latin-1").decode().split("&")
        flagged = "&".join(pair if "=" in pair else f"{pair}=true" for pair in pairs if pair)
        return parse_qs(flagged, errors="strict")
    except UnicodeError:
        raise InvalidRequestError("The query is not valid UTF-8.") from None


def _value(text: str) -> Any:
    if text.startswith(("[", "{")):
        try:
            return msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError):
            pass  # Notations have brackets too. The field's own reader will judge it.
    return text
