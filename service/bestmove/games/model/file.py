"""A model's file: a header, and then the model in MessagePack."""

import contextlib
import struct
import zlib
from pathlib import Path
from typing import Any

import msgspec

from bestmove.errors import DamagedDataError, InvalidRequestError
from bestmove.files import write_whole
from bestmove.games.model.model import Model

_MAGIC = b"bestmove model\n\0"
_VERSION = 1
_HEADER = struct.Struct("<16sII")
"""The magic, the format's version, and the CRC-32 of all that follows."""


def as_path(given: Any, field: str) -> Path:
    """A path that the system can look up, whether or not anything is there."""
    try:
        path = Path(given).expanduser()
        with contextlib.suppress(FileNotFoundError):
            path.stat()
    except (TypeError, ValueError, RuntimeError, OSError) as fault:
        raise InvalidRequestError(f'"{field}" must be a path: {fault}', field) from None
    return path


def header_of(path: Path) -> bytes | None:
    """None unless the file begins as a model does."""
    with contextlib.suppress(OSError, ValueError), path.open("rb") as file:
        if (header := file.read(_HEADER.size)).startswith(_MAGIC):
            return header
    return None


def read_model(path: Path, game: str) -> Model:
    """Refuses a file that is damaged, or that is for another game."""

    def damaged(why: str) -> DamagedDataError:
        return DamagedDataError(f"The file {path.name or path} {why}.", "model")

    try:
        with path.open("rb", buffering=0) as file:  # A buffer would copy the weights once more.
            magic, version, checksum = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size))
            if magic != _MAGIC:
                raise damaged("is not a model")
            contents = file.read()
    except OSError as error:
        raise damaged(f"cannot be read: {error.strerror}") from None
    if zlib.crc32(contents) != checksum:
        raise damaged("is cut short or altered. Copy or install it again")
    if version != _VERSION:
        raise damaged("is altered, or has a format that needs a later bestmove")
    try:
        model = msgspec.msgpack.decode(contents, type=Model)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise damaged(f"is not a valid model: {fault}") from None
    if model.game != game:
        raise InvalidRequestError(f"{path.name} is a model for {model.game}, not {game}.", "model")
    return model


def write_model(path: Path, model: Model) -> None:
    contents = msgspec.msgpack.encode(model)
    write_whole(path, _HEADER.pack(_MAGIC, _VERSION, zlib.crc32(contents)) + contents)
