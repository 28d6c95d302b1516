"""Reads a tree request from Python values, or from the strings of a query, a row or a flag."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw

from bestmove.reading import validation
from bestmove.trees.requests import TreeRequest
from bestmove.trees.text.nested import write_json


def convert_request(fields: Mapping[str, Any], from_text: bool = False) -> TreeRequest:
    """A string as `tree` is a tree typed as text. With `from_text`, any field may be a string."""
    trees = {
        name: Raw(write_json(fields[name]))
        for name in ("tree", "leaves")
        if name in fields and not isinstance(fields[name], Raw)
    }
    return validation.convert({**fields, **trees}, TreeRequest, from_text=from_text)
