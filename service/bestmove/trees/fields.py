"""Reads a tree request from Python values, or from the strings of a query, a row or a flag."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from bestmove.reading import validation
from bestmove.trees.requests import R, TreeRequest
from bestmove.trees.text.nested import write_json


def convert_request(fields: Mapping[str, Any], from_text: bool = False) -> TreeRequest:
    return convert_as(fields, TreeRequest, from_text)


def convert_as(fields: Mapping[str, Any], kind: type[R], from_text: bool = False) -> R:
    """A string as `tree` is a tree typed as text. With `from_text`, any field may be a string."""
    trees = {
        name: Raw(write_json(fields[name]))
        for name in ("tree", "leaves")
        if name in fields and not isinstance(fields[name], Raw)
    }
    return validation.convert({**fields, **trees}, kind, from_text=from_text)
