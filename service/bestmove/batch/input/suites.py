"""The formats of test suites: EPD and OBF."""

import re
from collections.abc import Iterator

import msgspec

from bestmove.batch.expectations import Expected
from bestmove.batch.input.cells import expected_moves, read_score
from bestmove.batch.input.lines import read_each_line
from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.source import Source
from bestmove.errors import InvalidPositionError, InvalidRequestError

EPD_START = re.compile(r"(?:[\w]{1,8}/){7}\w{1,8}\s+[wb]\s", re.IGNORECASE)
OBF_START = re.compile(r"[-XO.*]{64}\s+[XO*]", re.IGNORECASE)

_EPD = re.compile(r"((?:[^\s;]++\s*+){1,4})(\d++(?:\s++\d++)?(?![^\s;]))?(.*)", re.DOTALL)
_OPERATION = re.compile(r'([^\s;]++)((?:"[^"]*+"|[^;])*+)')
_MATE = re.compile(r"#?([-+]?\d{1,6})")
_SCORE = re.compile(r"[-+]?\d{1,9}")
_SCORED_MOVE = re.compile(r"([a-h][1-8]|pa|ps|pass)\s*:\s*(.*)", re.IGNORECASE)
_PASSES = ("pa", "ps")


def read_epd(source: Source) -> Iterator[RawRow]:
    return read_each_line(source, _read_epd_line)


def read_obf(source: Source) -> Iterator[RawRow]:
    return read_each_line(source, _read_obf_line)


def _read_epd_line(number: int, text: str) -> RawRow:
    """Four fields, one or both of a FEN's counters, then operations such as `bm Qg6;`."""
    if not (found := _EPD.match(text)):
        raise InvalidPositionError("The line does not start with a position.", "position")
    operations = _read_operations(found[3])
    row_id = operations.pop("id", None)
    counters = found[2] or ""
    if not counters and ("hmvc" in operations or "fmvn" in operations):
        counters = f"{operations.pop('hmvc', 0)} {operations.pop('fmvn', 1)}"
    content = {"id": row_id, "position": " ".join(f"{found[1]} {counters}".split())}
    raw = RawRow(number, msgspec.json.encode(content))
    try:
        raw.expected = _take_expected(operations)
    except InvalidRequestError as error:
        raw.problem = error.to_dict()
    return raw.passing(operations)


def _read_operations(text: str) -> dict[str, str]:
    operations: dict[str, str] = {}
    for code, operands in _OPERATION.findall(text):
        name = code.lower() if code.lower() in ("id", "bm", "am", "dm") else code
        value = operands.strip()
        value = value[1:-1] if re.fullmatch(r'"[^"]*"', value) else value
        operations[name] = f"{operations[name]} {value}" if name in operations else value
    return operations


def _take_expected(operations: dict[str, str]) -> Expected | None:
    """Removes the operations that state an answer. `bm #3` is a common way to write `dm 3`."""
    best = expected_moves(operations.pop("bm", ""))
    avoid = expected_moves(operations.pop("am", ""))
    expected = Expected(best_moves=[m for m in best if m[0] != "#"], avoid_moves=avoid)
    for mate in [m for m in best if m[0] == "#"] + operations.pop("dm", "").split():
        if not (found := _MATE.fullmatch(mate)):
            raise InvalidRequestError(f'A mate is a number of moves, not "{mate[:40]}".')
        moves = int(found[1])
        expected.outcome = "win" if moves > 0 else "loss"
        expected.plies_to_end = 2 * moves - 1 if moves > 0 else -2 * moves
    for score in [name for name in operations if _SCORE.fullmatch(name) and not operations[name]]:
        expected.value = int(score)
        del operations[score]
    return None if expected == Expected() else expected


def _read_obf_line(number: int, text: str) -> RawRow:
    """The board and the mover, then moves with their scores, such as `G8:+18;`, or one score."""
    position, *notes = (part.strip() for part in text.partition("%")[0].split(";"))
    if not (words := position.split()):
        raise InvalidPositionError("The line does not start with a board.", "position")
    if len(words) == 3 and read_score(words[2]) is not None:
        position, notes = " ".join(words[:2]), [words[2], *notes]
    scores: list[tuple[float, str | None]] = []
    comments = []
    for note in filter(None, notes):
        move, written = found.groups() if (found := _SCORED_MOVE.fullmatch(note)) else (None, note)
        if (score := read_score(written)) is not None:
            scores.append((score, move and move.lower()))
        elif move or re.fullmatch(r"\w{1,3}\s*:\s*[-+]?\d+", note):
            raise InvalidRequestError(f'"{note[:40]}" is not a move with its score, as G8:+18 is.')
        else:
            comments.append(note)
    raw = RawRow(number, msgspec.json.encode({"position": position}))
    if scores:
        value = max(score for score, _ in scores)
        best = [move for score, move in scores if move and score == value]
        raw.expected = Expected(value, ["pass" if move in _PASSES else move for move in best])
    return raw.passing({"comment": "; ".join(comments)} if comments else {})
