"""What a job says at its end."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Literal

import msgspec

from bestmove.batch.rows import Output

MOST_LISTED = {"failed": 20, "missed": 100}
LONGEST_NOTE = 300


class Verdict(msgspec.Struct, array_like=True, gc=False):
    """How a row went. `note` is what the summary says about an error or a miss."""

    line: int
    kind: Literal["answered", "met", "missed", "failed"]
    was_expected: bool = False
    note: str = ""


def judge(output: Output) -> Verdict:
    """The verdict on an output row, whether it is new or has been read back."""
    line, was_expected = output["line"], "expected" in output
    if "error" in output:
        return Verdict(line, "failed", was_expected, describe_failure(output))
    if not was_expected:
        return Verdict(line, "answered")
    if output["met"]:
        return Verdict(line, "met", was_expected)
    return Verdict(line, "missed", was_expected, _note(output, _describe_miss(output)))


def describe_failure(output: Output) -> str:
    return _note(output, output["error"]["detail"])


def printable(text: str) -> str:
    """The text with escapes for whatever a terminal would obey."""
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def _describe_miss(output: Output) -> str:
    def show(name: str, value: object) -> str:
        return f"{name} {' '.join(value) if isinstance(value, list) else value}"

    wanted = ", ".join(show(name, value) for name, value in output["expected"].items())
    names = ("best_move", "value", "outcome", "plies_to_end")
    got = ", ".join(show(name, output[name]) for name in names if output.get(name) is not None)
    return f"expected {wanted}; got {got}"


def _note(output: Output, text: str) -> str:
    """One short line that is safe to print on a terminal."""
    label = "" if output.get("id") is None else f" ({str(output['id'])[:60]})"
    note = f"line {output['line']}{label}: {text}"
    return printable(note if len(note) <= LONGEST_NOTE else note[:LONGEST_NOTE] + "...")


class Summary:
    """Counts every row, and keeps the first errors and misses."""

    def __init__(self, setting_columns: list[str]) -> None:
        self._setting_columns = setting_columns
        self.rows = 0
        self.last_line = 0
        self._expected = 0
        self._counts: Counter[str] = Counter()
        self._notes: dict[str, list[str]] = {kind: [] for kind in MOST_LISTED}

    def add(self, verdict: Verdict) -> None:
        self.rows += 1
        self.last_line = verdict.line
        self._expected += verdict.was_expected
        self._counts[verdict.kind] += 1
        if verdict.note and self._counts[verdict.kind] <= MOST_LISTED[verdict.kind]:
            self._notes[verdict.kind].append(verdict.note)

    @property
    def is_clean(self) -> bool:
        """Whether every row was answered, and every expected answer met."""
        return not (self._counts["failed"] or self._counts["missed"])

    def lines(self) -> Iterator[str]:
        failed = self._counts["failed"]
        rows = "1 row" if self.rows == 1 else f"{self.rows:,} rows"
        yield f"{rows}: {self.rows - failed:,} answered, {failed:,} failed."
        yield from self._listed("failed")
        if self._expected:
            yield f"Expected answers met: {self._counts['met']:,} of {self._expected:,}."
            yield from self._listed("missed")
        if self._setting_columns:
            titles = printable(", ".join(f'"{title}"' for title in self._setting_columns))
            yield f"Columns that changed the search: {titles}. --extra NAME leaves one alone."

    def _listed(self, kind: str) -> Iterator[str]:
        yield from (f"  {note}" for note in self._notes[kind])
        if more := self._counts[kind] - len(self._notes[kind]):
            yield f"  and {more:,} more, which are in the output"
