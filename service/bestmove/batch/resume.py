"""Finds where an interrupted job left off."""

import itertools
from collections.abc import Iterator
from typing import Any

import msgspec

from bestmove.batch.input.raw import RawRow
from bestmove.batch.output.reviews import UNKNOWN_LINE
from bestmove.batch.output.store import State, Store
from bestmove.batch.output.summary import Summary


def read_same_job(store: Store, now: State) -> State:
    """The stored state, if its job gives the same rows as the one that is asked for `now`."""
    then = store.read_state()
    if changes := list(_changes(then, now)):
        raise store.refusal("; ".join(changes))
    return then


def skip_answered(
    rows: Iterator[RawRow], store: Store, then: State, summary: Summary
) -> Iterator[RawRow]:
    """The rows that the output lacks. Those that it has are added to `summary`."""
    # Version 1 has rows for the lines that start with %, which are now comments.
    has_comments = then.version == 1 and then.input_format in ("obf", "epd", "lines")
    ahead = next(rows, None)
    for verdict in store.recover(then):
        if ahead is not None and verdict.line in (ahead.line, UNKNOWN_LINE):
            verdict.line, ahead = ahead.line, next(rows, None)
        elif not (
            has_comments
            and summary.last_line < verdict.line
            and (ahead is None or verdict.line < ahead.line)
        ):
            raise store.refusal(
                f"its row for line {verdict.line} is out of place, so it has been edited"
            )
        summary.add(verdict)
    return itertools.chain([ahead] if ahead else [], rows)


def _changes(then: State, now: State) -> Iterator[str]:
    if then.input_sha256 != now.input_sha256:
        yield "the input has changed" if then.input_sha256 else "its input was a pipe"
    before, after = _flags(then), _flags(now)
    for name in before | after:
        was, is_now = before.get(name), after.get(name)
        if was != is_now:
            yield f"the setting {name} has changed from {_show(was)} to {_show(is_now)}"


def _flags(state: State) -> dict[str, Any]:
    return {
        "--format": state.input_format,
        "--output-format": state.output.__struct_config__.tag,
        "--game": state.game,
        "--review": state.review,
        "--each-move": state.each_move,
        "--column": state.columns or None,
        "--extra": state.extra or None,
        "BESTMOVE_TABLE_MB": state.table_mb,
        **{f"--{name.replace('_', '-')}": value for name, value in state.defaults.items()},
    }


def _show(value: object) -> str:
    return "none" if value is None else msgspec.json.encode(value).decode()
