"""Sorts a job's default fields by the rows that they can apply to."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bestmove.batch.guest import guest_for
from bestmove.batch.rows import FIELDS, TREE_SOURCES, AnyRequest, Defaults, read_fields
from bestmove.errors import Error, InvalidRequestError, UnknownFieldError
from bestmove.games.catalog import find_game
from bestmove.games.requests import ReviewRequest, SearchRequest
from bestmove.reading import validation
from bestmove.trees.requests import TreeRequest

SUBJECTS = TREE_SOURCES | {"position", "moves"}
"""The fields that say what to search. They have no defaults."""

_OF_ONE_GAME = ("options", "search_moves")


def sort_defaults(
    game: Any, fields: Mapping[str, Any], *, from_text: bool, review: bool
) -> Defaults:
    """A field goes to each kind of row that takes its value. Raises if neither kind does."""
    guest = guest_for(game)
    listed = None if game is None else guest.name if guest else find_game(game).info.name
    defaults = Defaults(listed, review=review, guest=guest)
    for name, value in fields.items():
        if name in _OF_ONE_GAME and game is None:
            raise InvalidRequestError(f'A default for "{name}" needs a default game.', name)
        checked = _check(name, value, from_text, review)
        if "trees" in checked:
            group = defaults.for_leaves if name == "branching" else defaults.for_trees
            group[name] = checked["trees"]
        if "positions" in checked:
            group = defaults.for_game if name in _OF_ONE_GAME else defaults.for_positions
            group[name] = checked["positions"]
    return defaults


def _check(name: str, value: object, from_text: bool, review: bool) -> dict[str, Any]:
    """The value as "positions" and "trees" read it, for those of them that can."""
    kinds: dict[str, type[AnyRequest]] = {"positions": SearchRequest, "trees": TreeRequest}
    if review:
        kinds = {"positions": ReviewRequest}
    fields = ReviewRequest.__struct_fields__ if review else FIELDS
    known = [field for field in fields if field not in SUBJECTS]
    if name not in known:
        owner = "A review has" if review else "There is"
        advice = validation.suggest(name, known)
        raise UnknownFieldError(f'{owner} no default called "{name}". {advice}', name)
    checked: dict[str, Any] = {}
    complaints: dict[str, str] = {}
    for rows, kind in kinds.items():
        if name in kind.__struct_fields__:
            try:
                request = read_fields({name: value}, kind, from_text)
                checked[rows] = _as_json(getattr(request, name))
            except Error as error:
                complaints.setdefault(error.detail, rows)
    if checked:
        return checked
    details = [f"For {rows}: {detail}" for detail, rows in complaints.items()]
    raise InvalidRequestError(" ".join(details if len(details) > 1 else complaints), name)


def _as_json(value: object) -> Any:
    """JSON has no infinity; requests write it as a string."""
    is_infinite = isinstance(value, float) and abs(value) == float("inf")
    return str(value) if is_infinite else msgspec.to_builtins(value)
