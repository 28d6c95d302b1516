"""A job's input as text, whatever its compression, encoding and line endings."""

import gzip
import hashlib
import io
import itertools
import os
import re
import stat
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bestmove.batch.errors import JobError
from bestmove.errors import MalformedBodyError, TooLargeError
from bestmove.reading.text import as_text, encoding_of

STANDARD_INPUT = "-"
MAX_ROW_CHARACTERS = 2**27
PIECE_CHARACTERS = 2**16
HEAD_PIECES = 1000

TOO_LONG = TooLargeError(f"A row may have at most {MAX_ROW_CHARACTERS:,} characters.")

_GZIP = b"\x1f\x8b"
_PARQUET = b"PAR1"
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_TEXT = {
    b"ARROW1": "an Arrow or Feather file. Save it as Parquet",
    b"SQLite format": "a database. Export its table as CSV or Parquet",
    b"%PDF-": "a PDF document. Copy its text into a file",
    b"PK\x03\x04": "a workbook or a zip archive. Save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "a workbook. Save it as CSV",
    b"BZh91AY": "compressed with bzip2. Unpack it, or use gzip",
    b"\xfd7zXZ": "compressed with xz. Unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "compressed with zstd. Unpack it, or use gzip",
}


class Line(NamedTuple):
    """`text` keeps its line break, and is None if the line is too long to hold."""

    number: int
    text: str | None


class BrokenInputError(MalformedBodyError):
    """Compressed input ends early, or is damaged, at `line`."""

    line = 0


class Source:
    """Text to be read once. Bytes that are not UTF-8 come as lone surrogates: see `as_text`."""

    def __init__(self, name: str) -> None:
        self.name = "Standard input" if name == STANDARD_INPUT else name
        self.suffix = Path(name.lower().removesuffix(".gz")).suffix
        try:
            self._file = os.fdopen(os.dup(0), "rb") if name == STANDARD_INPUT else _open(name)
            self.status = os.fstat(self._file.fileno())
            self.is_file = stat.S_ISREG(self.status.st_mode)
            self._start = self._file.tell() if self.is_file else 0
            self.is_parquet = False
            self._text = self._decode()
        except (OSError, EOFError, zlib.error) as fault:
            raise self._unreadable(fault) from None
        self._head: list[str] = []
        self._rest = self._read_pieces()
        self._fault: Exception | None = None
        if not self.is_parquet and _CONTROLS.search(next(self.head(), "")):
            self.close()
            raise JobError(
                f"{self.name} is a binary file of a kind that bestmove does not read: its first "
                "line has control characters. Export it as text, such as CSV or PGN, or as Parquet."
            )

    def close(self) -> None:
        self._file.close()

    def fileno(self) -> int:
        return self._file.fileno()

    def digest(self) -> str | None:
        """The SHA-256 of the bytes as they are stored. A pipe has none."""
        if not self.is_file:
            return None
        digest, offset = hashlib.sha256(), self._start
        while block := os.pread(self._file.fileno(), 1 << 20, offset):
            digest.update(block)
            offset += len(block)
        return digest.hexdigest()

    def as_parquet(self) -> BinaryIO:
        """Parquet is read from its end, so it must be a plain file."""
        if not self.is_file or isinstance(self._text.buffer, gzip.GzipFile):
            raise JobError("Parquet must be read from a file, not from a pipe or through gzip.")
        return self._file

    def head(self) -> Iterator[str]:
        """The beginnings of the first lines, read only as far as needed and not used up."""
        starts_line = True
        for index in range(HEAD_PIECES):
            if index == len(self._head):
                if (piece := next(self._rest, None)) is None:
                    return
                self._head.append(piece)
            if starts_line:
                yield as_text(self._head[index])
            starts_line = _ends_line(self._head[index])

    def pieces(self) -> Iterator[tuple[int, str]]:
        """The text in short pieces, none of which spans two lines, with their line numbers."""
        number, previous = 1, ""
        for piece in itertools.chain(self._head, self._rest):
            if not (piece == "\n" and previous.endswith("\r")):  # A CRLF cut in two.
                yield number, piece
                number += _ends_line(piece)
            previous = piece
        if isinstance(self._fault, EOFError | zlib.error | gzip.BadGzipFile):
            error = BrokenInputError(f"The input cannot be read from here on: {self._fault}.")
            error.line = number
            raise error
        if self._fault is not None:
            raise self._unreadable(self._fault)

    def lines(self) -> Iterator[Line]:
        text = Gathered()
        for number, piece in self.pieces():
            if not _ends_line(piece):
                text.add(piece)
            elif text.is_empty:
                yield Line(number, piece)
            else:
                text.add(piece)
                yield Line(number, text.take())
        if not text.is_empty:
            yield Line(number, text.take())

    def _read_pieces(self) -> Iterator[str]:
        try:
            while piece := self._text.readline(PIECE_CHARACTERS):
                yield piece
        except (OSError, EOFError, zlib.error, UnicodeError) as fault:
            self._fault = fault

    def _decode(self) -> io.TextIOWrapper:
        is_gzip = self._file.peek(2).startswith(_GZIP)
        stream = gzip.GzipFile(fileobj=self._file) if is_gzip else self._file
        start = stream.peek(1)  # and all else that one read gives
        for magic, what in _NOT_TEXT.items():
            if start.startswith(magic):
                raise JobError(f"{self.name} is {what}.")
        self.is_parquet = start.startswith(_PARQUET) and 0 in start
        encoding = encoding_of(start)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        return io.TextIOWrapper(stream, encoding, errors, newline="")

    def _unreadable(self, fault: Exception) -> JobError:
        reason = getattr(fault, "strerror", None) or fault
        return JobError(f"{self.name} cannot be read: {reason}.")


class Gathered:
    """A row's text, put together from pieces. Past the limit, it is counted and not kept."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0

    @property
    def is_empty(self) -> bool:
        return self._length == 0

    def add(self, piece: str) -> None:
        self._length += len(piece)
        if self._length <= MAX_ROW_CHARACTERS:
            self._pieces.append(piece)

    def take(self) -> str | None:
        """The text so far, or none if it is too long. Starts afresh."""
        text = "".join(self._pieces) if self._length <= MAX_ROW_CHARACTERS else None
        self._pieces, self._length = [], 0
        return text


def _open(name: str) -> io.BufferedReader:
    return Path(name).open("rb")


def _ends_line(piece: str) -> bool:
    return piece.endswith(("\n", "\r"))
