"""The text of a file, however an editor saved it."""

import json

from bestmove.errors import MalformedBodyError


def decode_file(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a BOM; failing those, Windows-1252."""
    encoding = json.detect_encoding(content)
    for attempt in [encoding, "cp1252"] if encoding == "utf-8" else [encoding]:
        try:
            text = content.decode(attempt)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text
    raise MalformedBodyError("The file is not text. Save it as plain text in UTF-8.")
