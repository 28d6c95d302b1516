"""Cuts a file of records into games, and reads their tags. Each game's own rules read its moves."""

import io
import itertools
import re
from collections.abc import Iterable, Iterator

from bestmove.records.tokens import Token, tokenise

MAX_RECORD_CHARACTERS = 100_000
TAGGED_FORMATS = ("pgn", "pdn")
RECORD_FORMATS = (*TAGGED_FORMATS, "ggf", "psq")

Lines = Iterable[tuple[int, str]]
"""Numbered lines, with their line breaks."""

_GGF_START = re.compile(r"\(;(?=\s*(?:[A-Z]{1,2}\[|$))")
_PSQ_START = re.compile(r"^\s*piskvorky", re.IGNORECASE)
_RULE = re.compile(r"\s*([-=_*~+\N{EN DASH}—─═])(?:\1{2,}|(?: \1){2,})\s*\Z")
_RESULT = re.compile(r"(?<![^\s.})])(?:1-0|0-1|1/2-1/2|½-½|\*)[\s\x1a]*\Z")
_POINTS = re.compile(r"(?<![^\s.})])(?:2-0|0-2|1-1)\Z")
_FIRST_MOVE = re.compile(r"\s*1\.(?!\s*\.)")
_TITLE = re.compile(r"(?!.*\b1\.).*?[^\W\d]{4}", re.DOTALL)
_GGF_TAG = re.compile(r"(?<![A-Z])([A-Z]{2})\[((?:[^][\\]|\\.)*)\]")


class Record:
    """One game's text. Just enough of one that is too long is kept for it to be refused."""

    def __init__(self, line: int, known_format: str | None = None) -> None:
        self.line = line
        self.format = known_format
        """One of RECORD_FORMATS, if the record shows which."""
        self.text = ""
        self.tags: dict[str, str] = {}
        self.overruled: list[tuple[str, str]] = []
        """The tags whose names come again later."""

    def add(self, text: str) -> None:
        self.text += text[: MAX_RECORD_CHARACTERS + 1 - len(self.text)]

    def add_tag(self, name: str, value: str) -> None:
        if len(self.text) <= MAX_RECORD_CHARACTERS:
            if name in self.tags:
                self.overruled.append((name, self.tags[name]))
            self.tags[name] = value
        if name == "GameType" and re.match(r"[2-4]\d\b", value):  # PDN's numbered games.
            self.format = "pdn"


def starts_record(line: str) -> bool:
    """Whether a line opens a game with tags, in GGF, or from Gomocup."""
    return bool(_starts_with_tag(line) or _starts_ggf(line) or _PSQ_START.match(line))


def first_record(text: str) -> Record:
    """An empty one if `text` has none."""
    lines = io.StringIO(text.lstrip("\ufeff"), newline="")
    return next(split_records(enumerate(lines, 1)), Record(0))


def split_records(lines: Lines) -> Iterator[Record]:
    """The games in order. A title above the first is passed over, and nothing else is."""
    rest = iter(lines)
    head = []
    for number, line in itertools.islice(rest, 20):
        head.append((number, line))
        if starts_record(line):
            break
    opening = head[-1][1] if head else ""
    lines = itertools.chain(head, rest)
    records: Iterator[Record]
    if _starts_ggf(opening):
        records = map(_with_ggf_tags, _cut_before(_GGF_START, lines, "ggf"))
    elif _PSQ_START.match(opening):
        records = _cut_before(_PSQ_START, lines, "psq")
    else:
        records = iter(_TaggedGames(lines))
    if not starts_record(opening):
        return records
    return itertools.dropwhile(lambda r: r.line < head[-1][0] and _is_title(r), records)


def _is_title(record: Record) -> bool:
    return not record.tags and _TITLE.match(record.text) is not None


def _starts_with_tag(line: str) -> bool:
    return line.lstrip().startswith("[") and bool(next(tokenise(line.lstrip())).name)


def _starts_ggf(line: str) -> bool:
    return _GGF_START.match(line.lstrip(" \t0123456789")) is not None


def _cut_before(start: re.Pattern[str], lines: Lines, known_format: str) -> Iterator[Record]:
    record = None
    for number, line in lines:
        cuts = [0, *(found.start() for found in start.finditer(line)), len(line)]
        for index, (begin, end) in enumerate(itertools.pairwise(cuts)):
            if index and record:
                yield record
            if index or (not record and line[begin:end].strip(" \t\r\n0123456789")):
                record = Record(number, known_format)
            if record:
                record.add(line[begin:end])
    if record:
        yield record


def _with_ggf_tags(record: Record) -> Record:
    """GGS starts each line with the number of games on it, which lands after the game before."""
    game, end, after = record.text.rpartition(";)")
    if not after.strip(" \t\r\n\x1a0123456789"):
        record.text = game + end
    for name, value in _GGF_TAG.findall(record.text):
        if name != "BO":
            record.add_tag(name, re.sub(r"\\(.)", r"\1", " ".join(value.split())))
    return record


class _TaggedGames:
    """Games in PGN's form. A fault in one game never spoils the next."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._previous = ""
        self._start()

    def _start(self) -> None:
        self._record = Record(0)
        self._has_tags = self._has_moves = self._has_ended = self._in_comment = False
        self._variations = 0

    def __iter__(self) -> Iterator[Record]:
        for number, line in self._lines:
            if self._in_comment and self._is_between_games(line):
                yield from self._finish()
            if self._in_comment or self._variations:
                yield from self._read(number, line)
            elif not _RULE.match(line):
                yield from self._read(number, f"%{line}" if line.startswith(("#", "//")) else line)
            elif self._has_moves:
                yield from self._finish()
            self._previous = line
        yield from self._finish()

    def _is_between_games(self, line: str) -> bool:
        """A comment may quote a tag, but one that runs into a game's header was never closed."""
        is_after_gap = not self._previous.strip() or _RESULT.search(self._previous)
        return bool(is_after_gap and _starts_with_tag(line))

    def _read(self, number: int, line: str) -> Iterator[Record]:
        reopened = "{" if self._in_comment else ""
        for index, token in enumerate(tokenise(reopened + line)):
            if token.kind != "note" and token.text.replace("\x1a", "").strip():
                if self._starts_game(token, starts_line=index == 0):
                    yield from self._finish()
                if not (self._has_tags or self._has_moves or self._in_comment):
                    self._record.line = number
                self._note(token)
            if self._record.line and (token.kind != "note" or self._has_tags or self._has_moves):
                self._record.add(token.text if index else token.text.removeprefix(reopened))

    def _starts_game(self, token: Token, starts_line: bool) -> bool:
        if token.kind == "tag":
            tags = self._record.tags
            is_apart = not self._previous.strip() and token.name in tags
            return self._has_moves or (is_apart and tags != {token.name: token.value})
        if not (starts_line and token.kind == "moves" and self._has_moves) or self._variations:
            return False
        return self._has_ended or (not self._has_tags and bool(_FIRST_MOVE.match(token.text)))

    def _note(self, token: Token) -> None:
        if token.kind == "tag":
            self._has_tags = True
            if token.name:
                self._record.add_tag(token.name, token.value)
        elif token.kind == "comment":
            self._in_comment = not token.is_closed
        elif token.kind in ("open", "close"):
            self._has_moves = True
            self._variations = max(0, self._variations + (1 if token.kind == "open" else -1))
        elif not self._variations:
            self._has_moves, end = True, token.text.rstrip()[-10:]
            # Points look like some games' moves, and a game with tags ends at the next tag anyway.
            has_points = not self._has_tags and _POINTS.search(end)
            self._has_ended = bool(has_points or _RESULT.search(end))

    def _finish(self) -> Iterator[Record]:
        if self._has_tags or self._has_moves or self._in_comment:
            yield self._record
        self._start()
