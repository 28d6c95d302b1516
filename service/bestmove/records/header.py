"""The tags above a record, as PGN's export format wants them."""

import re
import unicodedata
from collections.abc import Mapping

import msgspec

from bestmove.records.splitting import Record

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
_RULING = ("FEN", "SetUp", "Variant", "GameType", "Options")
"""The tags that decide how the moves are read."""
_SPELLINGS = {name.lower(): name for name in (*ROSTER, "Result", "ECO", *_RULING)}
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]00:00:00)?")


class Header:
    """A record's tags and a table's columns. A name that is taken gets a number after it."""

    def __init__(self, record: Record, columns: Mapping[str, object]) -> None:
        self.tags: dict[str, str] = {}
        for name, value in [*record.tags.items(), *record.overruled]:
            self._add(_tag_name(name), value)
        for side, name in (("Black", "PB"), ("White", "PW")):
            if record.format == "ggf" and name in record.tags:
                self._add(side, record.tags[name])
        for title, cell in columns.items():
            if cell not in (None, "", record.tags.get(title)):
                text = cell if isinstance(cell, str) else msgspec.json.encode(cell).decode()
                name = _tag_name(title)
                if name == "Date" and _ISO_DATE.fullmatch(text):
                    text = text[:10].replace("-", ".")
                self._add(f"Original{name}" if name in _RULING else name, text)

    def correct(self, name: str, value: str) -> None:
        """What the tag said before is kept beside it."""
        if self.tags.get(name, "").strip() not in (value, "", "?", "*"):
            self._add(f"Original{name}", self.tags[name])
        self.tags[name] = value

    def __str__(self) -> str:
        tags = ROSTER | {"Result": "*"} | dict(sorted(self.tags.items()))
        return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())

    def _add(self, name: str, value: str) -> None:
        free, count = name, 1
        while self.tags.setdefault(free, value) != value:
            count += 1
            free = f"{name}{count}"


def _tag_name(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = re.sub(r"\W+", "_", letters).strip("_") or "Tag"
    return _SPELLINGS.get(name.lower(), name)


def _escaped(value: str) -> str:
    return re.sub(r'(["\\])', r"\\\1", re.sub(r"[\0-\x1f\x7f]+", " ", value))
