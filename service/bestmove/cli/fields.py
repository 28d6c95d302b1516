"""Request fields as command-line flags."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import click
from msgspec import inspect

from bestmove.reading.schema import plain_types
from bestmove.reading.validation import Request

F = TypeVar("F", bound=Callable[..., Any])

# Giving one of these flags again adds to it.
_LISTS = ("moves", "search_moves", "include")
_BOARD = re.compile(r"-[-xo*._/|\s]{8,}(?:[bw;].*)?", re.IGNORECASE | re.DOTALL)


class PositionCommand(click.Command):
    """A command whose position may start with dashes, which stand for empty cells."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A leading space makes it an argument, and positions are read without outer spaces.
        return super().parse_args(ctx, [f" {a}" if _BOARD.fullmatch(a) else a for a in args])


def request_options(kind: type[Request], skip: Collection[str] = ()) -> Callable[[F], F]:
    """Adds a flag for each field. Values stay text, for the request type to check."""
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)

    def decorate(command: F) -> F:
        for field in reversed(info.fields):
            if field.encode_name not in skip:
                command = _option(field)(command)
        return command

    return decorate


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that were set, ready for `convert(..., from_text=True)`."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in options.items()
        if value not in (None, ())
    }


def _option(field: inspect.Field) -> Callable[[F], F]:
    flag = field.encode_name.replace("_", "-")
    types = [t for t in plain_types(field.type) if not isinstance(t, inspect.NoneType)]
    text = _description(field.type).replace("`", "")
    if all(isinstance(t, inspect.BoolType) for t in types):
        return click.option(f"--{flag}/--no-{flag}", default=None, help=text)
    if any(isinstance(t, inspect.DictType) for t in types):
        return click.option(f"--{flag}", metavar="NAME=N,...", multiple=True, help=text)
    metavar = _metavar(types)
    if field.encode_name in _LISTS:
        return click.option(f"--{flag}", metavar=metavar, multiple=True, callback=_join, help=text)
    return click.option(f"--{flag}", metavar=metavar, help=text)


def _metavar(types: list[inspect.Type]) -> str:
    if len(types) == 1 and isinstance(types[0], inspect.LiteralType):
        return "|".join(map(str, types[0].values))
    return "N" if isinstance(types[0], inspect.IntType | inspect.FloatType) else "TEXT"


def _join(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> str | None:
    return " ".join(texts) if texts else None


def _description(info: inspect.Type) -> str:
    if isinstance(info, inspect.Metadata):
        return str((info.extra_json_schema or {}).get("description", ""))
    if isinstance(info, inspect.UnionType):
        return next(filter(None, map(_description, info.types)), "")
    return ""
