"""Finds where an interrupted job left off."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.requests import read_row
from bestmove.batch.output.reviews import UNKNOWN_LINE, Records
from bestmove.batch.output.store import RELEASE, State, Store
from bestmove.batch.output.summary import Summary
from bestmove.batch.rows import Defaults
from bestmove.errors import Error
from bestmove.games.requests import GameRequest
from bestmove.games.run import set_up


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
            raise store.refusal(f"its row for line {verdict.line} is out of place, {_why(then)}")
        summary.add(verdict)
    return itertools.chain([ahead] if ahead else [], rows)


def with_games_checked(
    rows: Iterator[RawRow], store: Store, then: State, defaults: Defaults
) -> Iterator[RawRow]:
    """The same rows, each refused if the output has another game in its place.

    Annotated records have no `line`, so only this shows that a release split the input otherwise.
    """
    with Path(store.name).open("rb") as file:
        for text, raw in zip(Records().split(file), rows, strict=False):
            is_game = text.startswith(b"[") and b"\0" not in text
            if is_game and not _is_record_of(text.decode(errors="replace"), raw, defaults):
                raise store.refusal(f"it has another game for line {raw.line}, {_why(then)}")
            yield raw
    yield from rows


def _is_record_of(record: str, raw: RawRow, defaults: Defaults) -> bool:
    try:
        row = None if raw.problem else read_row(raw, defaults)[0]
        if not (row and row.game and isinstance(row.request, GameRequest)):
            return False
        stored = GameRequest(moves=record, options=row.request.options)
        return set_up(row.game, stored).notation() == set_up(row.game, row.request).notation()
    except Error:
        return False


def _why(then: State) -> str:
    if then.bestmove == RELEASE:
        return "so it has been edited"
    return f"so it has been edited, or bestmove {then.bestmove} read the input otherwise"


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
