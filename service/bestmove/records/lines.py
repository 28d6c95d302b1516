"""A game's moves with all that is written around them: read from a record, and written as one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bestmove._core import games as core
from bestmove.errors import Error

LINE_LENGTH = 79
DEEPEST_VARIATION = 100

_NULL_MOVES = {"--", "Z0"}
_PLAIN_MOVE = re.compile(r"(?!(1-0|0-1|1/2|1/2-1/2)$)\w+([-=/:]\w+)*[+#]?")
_BEFORE_TAG = re.compile(r'(?<!\s)\s++(?=\[\w+\s*")')


@dataclass
class Ply:
    mover: str
    text: str
    nags: list[str] = field(default_factory=list)
    notes: list["str | Line"] = field(default_factory=list)
    """Comments in their braces, and variations. One that has a null move stays text."""


@dataclass
class Line:
    plies: list[Ply] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """Those before the first move."""


def read_words(position: core.Position, text: str) -> core.Record:
    """Reads a part of a record that has tags."""
    return position.read_record(f'[Event "?"] {text}')


def play_line(
    position: core.Position,
    played: int,
    moves: Iterable[str],
    notes: Iterable[tuple[int, str]] = (),
    depth: int = 0,
) -> Line:
    """The line that follows the first `played` plies of `position`, which keeps only those."""
    line, ends = Line(), [0]
    position.take_back_to(played)
    for move in moves:
        line.plies += (Ply(*ply) for ply in position.transcribe(move))
        ends.append(len(line.plies))
    # A variation takes back the moves after it, so the last comes first.
    for before, note in reversed(list(notes)):
        end = ends[min(before, len(ends) - 1)]
        if end == 0 and depth and line.plies and note.startswith("$"):
            end = 1  # Strict readers want a NAG after its move.
        if end == 0:
            line.comments.insert(0, _comment(note))
        elif note.startswith("$"):
            line.plies[end - 1].nags.insert(0, note)
        elif note.startswith("("):
            line.plies[end - 1].notes.insert(0, _variation(position, played + end - 1, note, depth))
        else:
            line.plies[end - 1].notes.insert(0, _comment(note))
    return line


def _variation(position: core.Position, played: int, text: str, depth: int) -> str | Line:
    """Brackets that hold no legal moves, such as a remark or a slip, become a comment."""
    try:
        record = read_words(position, text[1:-1])
        if depth == DEEPEST_VARIATION or not _NULL_MOVES.isdisjoint(record.moves):
            return "\n".join(filter(str.strip, text.splitlines()))
        result = [(len(record.moves), f"{{{record.result}}}")] if record.result else []
        line = play_line(position, played, record.moves, record.notes + result, depth + 1)
    except Error:
        return _comment(text)
    return line if line.plies else _comment(text)


def _comment(note: str) -> str:
    """A note of any kind, in braces. Nothing in it may end the comment, or look like a header."""
    text = note[1:-1] if note[0] == "{" else note[1:].strip() if note[0] in ";%" else note
    text = re.sub(r"[\0-\x08\x0b-\x1f]", " ", re.sub(r"\r\n?", "\n", text))
    if "}" in text:
        text = text.replace("{", "(").replace("}", ")")
    return f"{{{_BEFORE_TAG.sub(' ', text)}}}"


@dataclass(frozen=True)
class Numbering:
    """ "12." is for the first side's moves and "12..." for the other's, however many each makes.

    A roll of dice has the number of the move before it.
    """

    first_side: str
    repeats: bool = True
    """Whether a reply has its number after a comment or a variation, as it has in PGN."""

    def count(self, number: int, movers: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Each move's number, and how it is written."""
        last = self.first_side
        for mover in movers:
            number += mover == self.first_side != last
            last = last if mover == "chance" else mover
            yield number, f"{number}." if mover == self.first_side else f"{number}..."


def write_line(line: Line, number: int, numbering: Numbering) -> list[str]:
    """The parts between which a line of text may end."""
    parts, follows_first = [*line.comments], False
    numbers = numbering.count(number, (ply.mover for ply in line.plies))
    for ply, (own, label) in zip(line.plies, numbers, strict=True):
        is_first = ply.mover == numbering.first_side
        if not _PLAIN_MOVE.fullmatch(ply.text):
            move = label + " <" + re.sub(r"([>\\])", r"\\\1", ply.text) + ">"
        else:
            move = ply.text if follows_first and not is_first else f"{label} {ply.text}"
        parts.append(" ".join([move, *ply.nags]))
        for note in ply.notes:
            inner = [note] if isinstance(note, str) else write_line(note, own, numbering)
            if isinstance(note, Line):
                inner[0] = f"({inner[0]}"
                inner[-1] += ")"
            parts += inner
        follows_first = is_first and not (ply.notes and numbering.repeats)
    return parts


def wrap(parts: Iterable[str]) -> str:
    """Unlike textwrap, this leaves each part whole, so a comment keeps its own spaces and lines."""
    lines: list[str] = []
    for part in parts:
        first, *more = part.split("\n")
        if lines and len(lines[-1]) + 1 + len(first) <= LINE_LENGTH:
            lines[-1] += f" {first}"
        else:
            lines.append(first)
        lines += more
    return "\n".join(lines)
