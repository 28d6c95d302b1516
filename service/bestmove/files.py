"""Writing files that no crash can leave half written."""

import os
from pathlib import Path

from bestmove.errors import InvalidRequestError


def write_whole(path: Path, contents: bytes) -> None:
    """Writes all of the file, or leaves it as it was. A link stays a link."""
    target = os.path.realpath(path)
    partial = Path(f"{target}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise InvalidRequestError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if os.path.lexists(partial):
            partial.unlink()
