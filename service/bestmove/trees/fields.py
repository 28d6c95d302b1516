"""Reads a tree request from Python values, or from the strings of a query, a row or a flag."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Raw

from bestmove.errors import InvalidRequestError
from bestmove.formats.nested import write_json
from bestmove.formats.source import read_number
from bestmove.reading import validation
from bestmove.trees.requests import TreeRequest

_WORD = re.compile(r"""[^\s,;|\[\](){}"':=]+""")


def convert_request(fields: Mapping[str, Any], from_text: bool = False) -> TreeRequest:
    """A string as `tree` is a tree typed as text. With `from_text`, any field may be a string."""
    plain = {name: _convert(name, value, from_text) for name, value in fields.items()}
    return validation.convert(plain, TreeRequest, from_text=from_text)


def _convert(name: str, value: Any, from_text: bool) -> Any:
    if name in ("tree", "leaves"):
        return value if isinstance(value, Raw) else Raw(write_json(value))
    if from_text and name == "include" and isinstance(value, list):
        return _from_text(name, " ".join(map(str, value)))
    return _from_text(name, value) if from_text and isinstance(value, str) else value


def _from_text(name: str, text: str) -> Any:
    if name == "include":
        return _WORD.findall(text.lower())
    if name == "branching":
        widths = _WORD.findall(text)
        return widths[0] if len(widths) == 1 and "[" not in text else widths
    if name == "random":
        return _read_random(text)
    if name in ("alpha", "beta") and (number := read_number(text.strip())) is not None:
        return number
    return text.strip().lower()


def _read_random(text: str) -> Any:
    """JSON, or pairs such as `depth=4,branching=3`."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        before, *pairs = re.split(r"""\b([A-Za-z_]+)["']?\s*[=:]""", text[:100_000])
    if not pairs or _WORD.search(before):
        raise InvalidRequestError('"random" must look like depth=4,branching=3,seed=7.', "random")
    return {
        name.lower(): _from_text(name.lower(), " ".join(_WORD.findall(value)))
        for name, value in zip(pairs[::2], pairs[1::2], strict=True)
    }
