"""The one file that a command writes. Unasked, it replaces only an earlier picture."""

import contextlib
import importlib.util
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import click

from bestmove.errors import Error
from bestmove.trees.drawing import BLANK_CAPTION
from bestmove.trees.pictures.shapes import PICTURE_TITLE

OUTPUT_PATH = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace the file even if it is no earlier picture."
)

PLOT_TITLE = "Mean comparisons in a bestmove experiment"
STRENGTH_TITLE = "Strength in a run of bestmove train"

_HEAD_BYTES = 1 << 22
_CAPTION = f"(?:Best\\ move:|{re.escape(BLANK_CAPTION)})"
_TITLES = "|".join(map(re.escape, [PICTURE_TITLE, PLOT_TITLE, STRENGTH_TITLE]))
_PICTURE = re.compile(
    rf"""<svg\ [^>]*+>\n<title>{_CAPTION}
    | digraph\ tree\ \{{\n\ +graph\ \[label="{_CAPTION}
    | [▲▼●](?:.++\n)+\n{_CAPTION}
    | %\ {re.escape(PICTURE_TITLE)}\n
    | (?:.PNG|%PDF|<\?xml)(?s:.*?)(?:{_TITLES})
    """,
    re.VERBOSE,
)
"""How our pictures begin: in SVG, in DOT, as text, in TikZ, and from Matplotlib."""


class OpenFile(Protocol):
    def fileno(self) -> int: ...


def check_output(
    path: Path | None, overwrite: bool, source: OpenFile | None = None, *, is_picture: bool = True
) -> None:
    """Call it before the work is done. `source` is the command's input, if that is a file."""
    if path is None or str(path) == "-":
        return
    with writing(path):
        if not path.is_file():
            return
        if source and _is_open_as(path, source):
            raise Error("The output is the input. Choose another file.")
        if overwrite:
            return
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    if head and not is_picture:
        raise Error(f"{path} exists. --overwrite replaces it.")
    if head and not _PICTURE.match(head.decode(errors="replace")):
        raise Error(f"{path} exists, and is no earlier picture. --overwrite replaces it.")


def check_plot(path: Path) -> None:
    """Fails before the work is done, if no plot could be made of it."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.UsageError("--plot must name a .png, .svg or .pdf file.")
    if not importlib.util.find_spec("matplotlib"):
        raise click.UsageError("--plot needs matplotlib: install bestmove[plot].")


def write_output(path: Path | None, contents: bytes) -> None:
    if path is None or str(path) == "-":
        click.echo(contents, nl=False)
        return
    with writing(path):
        path.write_bytes(contents)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise Error(f"Cannot write {path}: {fault.strerror}.") from None


def _is_open_as(path: Path, file: OpenFile) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(file.fileno()))
    except OSError:  # A stream in memory has no descriptor.
        return False
