"""Machine code in the user's cache folder. One that is damaged or read-only only costs time."""

import contextlib
import hashlib
from pathlib import Path

import platformdirs

from bestmove.errors import Error
from bestmove.files import write_whole

_MOST_FILES = 200
_CHECKSUM = hashlib.sha256().digest_size
_UNUSABLE = OSError, Error, RuntimeError
"""The last is for a user with no home folder."""


def read(key: str) -> bytes | None:
    with contextlib.suppress(*_UNUSABLE):
        stored = (_folder() / key).read_bytes()
        if stored[:_CHECKSUM] == _checksum(key, stored[_CHECKSUM:]):
            return stored[_CHECKSUM:]
    return None


def write(key: str, contents: bytes) -> None:
    with contextlib.suppress(*_UNUSABLE):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(_folder() / key, _checksum(key, contents) + contents)
        files = sorted(_folder().iterdir(), key=lambda path: path.stat().st_mtime)
        for oldest in files[:-_MOST_FILES]:
            oldest.unlink()


def _folder() -> Path:
    return platformdirs.user_cache_path("bestmove") / "compiled"


def _checksum(key: str, contents: bytes) -> bytes:
    return hashlib.sha256(key.encode() + contents).digest()
