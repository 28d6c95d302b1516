"""Output rows as the rows of a table, in which nested fields have dotted names."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from bestmove.batch.rows import Defaults, Output
from bestmove.games.answers import MoveValue, PlayerReview, ReviewedMove
from bestmove.games.catalog import find_game, list_games

# fmt: off
_SEARCH = (
    "best_move", "best_move_name", "value", "bound", "outcome", "exact",
    "plies_to_end", "pv", "to_move", "position_after", "stop", "seed",
    "comparisons.with_pruning", "comparisons.without_pruning",
    "stats.nodes", "stats.cutoffs", "stats.table_hits", "stats.depth", "stats.time_ms",
    "win_chance", "best_move_text", "pv_text", "stats.lookups", "draw_chance",
)
# fmt: on
_EXPECTATION = ("expected", "met")
_ERROR = ("error.code", "error.field", "error.detail")
_IMPLIED_BY_CODE = ("error.title", "error.status")
_SHARED_BY_MOVES = ("to_move", "best_move")
_GROUPS = ("comparisons", "stats", "error", "extra", "players")


def answer_columns(defaults: Defaults, each_move: bool) -> tuple[str, ...]:
    """The columns of a job's rows, but for those under `extra`."""
    if not defaults.review:
        own = (*_SHARED_BY_MOVES, *MoveValue.__struct_fields__) if each_move else _SEARCH
        return ("line", "id", *own, *_EXPECTATION, *_ERROR, "more")
    if each_move:
        own = tuple(name for name in ReviewedMove.__struct_fields__ if name != "comparisons")
        return ("line", "id", *own, "comparisons.with_pruning", *_ERROR, "more")
    games = [defaults.guest or find_game(defaults.game).info] if defaults.game else list_games()
    names = dict.fromkeys(side for game in games for side in game.sides)
    may_have_dice = defaults.guest or any(find_game(game.name).custom for game in games)
    fields = [field for field in PlayerReview.__struct_fields__ if may_have_dice or field != "luck"]
    players = [f"players.{name}.{field}" for name in names for field in fields]
    return ("line", "id", *players, "moves", *_ERROR, "more")


def by_move(output: Output) -> Iterator[Output]:
    """A row for each move that an output row lists. One that lists none stays as it is."""
    if not output.get("moves"):
        yield output
        return
    before = {name: output[name] for name in ("line", "id", *_SHARED_BY_MOVES) if name in output}
    after = {name: output[name] for name in (*_EXPECTATION, "extra") if name in output}
    yield from (before | move | after for move in output["moves"])


def to_cells(output: Output, columns: tuple[str, ...]) -> dict[str, Any]:
    """What has no column of its own goes under `more`."""
    fields = dict(output)
    for group in _GROUPS:
        for name, value in fields.pop(group, {}).items():
            if group == "players":
                fields |= {f"players.{name}.{field}": part for field, part in value.items()}
            else:
                fields[f"{group}.{name}"] = value
    cells = {column: fields.pop(column, None) for column in columns}
    rest = {k: v for k, v in fields.items() if v is not None and k not in _IMPLIED_BY_CODE}
    return cells | {"more": rest or None}


def from_cells(cells: Mapping[str, Any]) -> Output:
    """The fields that a summary needs. Raises ValueError if the cells are damaged."""
    output = {name: value for name, value in cells.items() if value not in (None, "")}
    output["line"] = int(output.get("line", ""))
    if "expected" in output:
        output["expected"] = msgspec.json.decode(output["expected"])
        output["met"] = output.get("met") in (True, "true")
    if "error.code" in output:
        output["error"] = {"detail": output.get("error.detail", "")}
    return output
